// Dead code removal, second half: copies the needed instructions out, types the flexible ones and links the markers.
import { FormLayout, Op, Type } from "../opcodes.ts";
import { type Form, isFloat, makeForm, typeOf } from "../ops/form.ts";
import { Field, Layout, NONE, type Value } from "../program/layout.ts";
import { Program } from "../program/program.ts";
import type { Builder } from "./builder.ts";
import { Demand } from "./demands.ts";
import type { List } from "./list.ts";
import { Slab } from "./slab.ts";
import { SummaryCollector } from "./summary.ts";
import { TRAITS, Trait } from "./traits.ts";

const slab = /* @__PURE__ */ new Slab();

export function compact(code: Builder, retype = true): Program {
  const { storage } = code;
  if (storage.moved.length < code.end) storage.moved = new Int32Array(storage.demands.length);
  const output = slab.lend(code.end << Layout.RecordShift);
  return new Compaction(code, storage.demands, storage.moved, output, retype).run();
}

class Compaction {
  private end = 1;
  private readonly lists: List;
  private readonly summary: SummaryCollector;
  /** For each open construct, its first and its latest marker in the output. */
  private readonly markers: List;
  /** Where in `lists` the operands are that come from later in a loop. */
  private readonly backEdges: List;

  constructor(
    private readonly code: Builder,
    private readonly demands: Uint8Array,
    private readonly moved: Int32Array,
    private readonly output: Int32Array,
    private readonly retype: boolean,
  ) {
    this.summary = new SummaryCollector(code);
    this.lists = code.storage.outputLists.clear();
    this.markers = code.storage.pending.clear();
    this.backEdges = code.storage.backEdges.clear();
  }

  run(): Program {
    const { code, demands, moved, lists, backEdges } = this;
    for (let index = 0; index < code.constants.length; index++) {
      const constant = code.constants.items[index];
      if (demands[constant] === Demand.None) continue;
      this.put(constant, code.form(constant), code.highWord(constant), NONE, NONE, code.word(constant));
    }
    const start = this.end as Value;
    this.copyInstructions();
    for (let index = 0; index < backEdges.length; index++) {
      const at = backEdges.items[index];
      lists.items[at] = moved[lists.items[at]];
    }
    slab.keep(this.end << Layout.RecordShift);
    const { info, resources } = code;
    return new Program(
      this.output,
      lists.toArray(),
      this.end,
      start,
      info,
      this.summary.finish(),
      resources.dependencies,
    );
  }

  private copyInstructions(): void {
    const { code, demands, moved, summary } = this;
    const { words, end } = code;
    for (let value = 1 as Value; value < end; value++) {
      const at = value << Layout.RecordShift;
      let form = words[at] as Form;
      const op: Op = form & FormLayout.OpMask;
      const traits = TRAITS[op];
      if (traits & Trait.Marker) this.copyMarker(value, op);
      else if (demands[value] === Demand.None || op < Op.Copy) continue;
      else if (op === Op.Copy) moved[value] = moved[words[at | Field.A]];
      else {
        let immediate = words[at | Field.Immediate];
        if (traits & Trait.Flexible && this.retype) form = this.typed(value, form);
        if (traits & Trait.Interface) immediate = summary.noteImmediate(value, form, immediate) | 0;
        summary.noteForm(form);
        if (traits & Trait.List) this.copyList(value, form, immediate);
        else {
          const a = moved[words[at | Field.A]];
          this.put(value, form, a, moved[words[at | Field.B]], moved[words[at | Field.C]], immediate);
        }
      }
    }
  }

  private copyList(value: Value, form: Form, immediate: number): void {
    const { code, moved, lists } = this;
    const length = code.listLength(value);
    for (let position = 0; position < length; position++) {
      const operand = code.listed(value, position);
      if (operand >= value) this.backEdges.push(lists.length);
      lists.push(operand >= value ? operand : moved[operand]);
    }
    this.put(value, form, lists.length - length, length, NONE, immediate);
  }

  /** A host may flush whatever is typed as a float, so bits that anyone reads as an integer are kept as one. */
  private typed(value: Value, form: Form): Form {
    const type = typeOf(form);
    if (type === Type.Bool || (this.demands[value] !== Demand.Float && !this.mergesFloats(value))) return form;
    return makeForm(form & FormLayout.OpMask, type === Type.I64 ? Type.F64 : Type.F32, form & FormLayout.ModeMask);
  }

  /** Whether a select or phi chooses among results of float ops, and perhaps zero. */
  private mergesFloats(value: Value): boolean {
    const { code } = this;
    const op = code.op(value);
    if (op !== Op.Select && op !== Op.Phi) return false;
    const count = op === Op.Select ? 2 : code.listLength(value);
    let floats = false;
    for (let position = 0; position < count; position++) {
      const operand = op === Op.Phi ? code.listed(value, position) : (code.field(value, Field.B + position) as Value);
      if (operand === NONE || operand === code.zero) continue;
      const type = operand < value ? this.movedType(operand) : code.type(operand);
      if (!isFloat(type) || type === Type.F16) return false;
      floats = true;
    }
    return floats;
  }

  private movedType(value: Value): Type {
    return typeOf(this.output[this.moved[value] << Layout.RecordShift] as Form);
  }

  private copyMarker(value: Value, op: Op): void {
    const { code, markers, output, lists } = this;
    const opens = op === Op.If || op === Op.Loop || op === Op.Switch;
    if (this.demands[opens ? value : code.field(value, Field.Scope)] === Demand.None) return;
    if (opens) {
      markers.push(this.end);
      markers.push(this.end);
      this.summary.noteForm(code.form(value));
      this.put(value, code.form(value), this.moved[code.a(value)], NONE, NONE, 0);
      return;
    }
    const first = markers.items[markers.length - 2];
    const latest = markers.items[markers.length - 1];
    const emptyElse = op === Op.EndIf && latest !== first && latest === this.end - 1;
    // Dropping an empty else leaves the `If` linked to the right place.
    if (emptyElse) this.end--;
    else output[(latest << Layout.RecordShift) | Field.Immediate] = this.end;
    if (op === Op.Else || op === Op.Case) markers.items[markers.length - 1] = this.end;
    else markers.length -= 2;
    const listStart = op === Op.Case ? lists.length : 0;
    for (let position = 0; position < code.listLength(value); position++) lists.push(code.listed(value, position));
    this.put(value, code.form(value), listStart, code.b(value), NONE, first);
  }

  private put(value: Value, form: Form, a: number, b: number, c: number, immediate: number): void {
    const { output } = this;
    const at = this.end << Layout.RecordShift;
    this.moved[value] = this.end++;
    output[at] = form | 0;
    output[at | Field.A] = a | 0;
    output[at | Field.B] = b | 0;
    output[at | Field.C] = c | 0;
    output[at | Field.Immediate] = immediate | 0;
    output[at | Field.Address] = this.code.guestAddress(value);
  }
}

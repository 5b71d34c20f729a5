// Loads, stores and atomics. One that may leave its buffer calls a function that checks, so that it stays an expression.
import { type Form, makeForm, typeOf, type Value } from "@shaderlift/ir";
import { isNativeAccess, Memo, possibleBits } from "@shaderlift/ir/backend";
import { AtomicOp, Mask, Op, Space, Type } from "@shaderlift/ir/opcodes";
import { accessorOf, atomicShape, Setting } from "./accessors.ts";
import type { Memories, Memory } from "./buffers.ts";
import { unsignedLiteral } from "./literals.ts";
import { Level } from "./notes.ts";
import { withoutSpace } from "./routines.ts";
import { COMPONENTS, Shape, scalarOf } from "./shape.ts";
import { ASSIGNMENT, code, EMPTY, fill, listed, type Pattern, pattern, type Text, textOf } from "./text.ts";
import type { Writer } from "./writer.ts";

/** By component: a word of an array of rows. */
const WORDS = COMPONENTS.map((component) => pattern(`$a[#b]${component}`));
const ELEMENT = pattern("$a[$b]");
const ELEMENT_AFTER = pattern("$a[$c + ($b)]");
const IN_WORDS = pattern("$a >> 2u");
const SUM_IN_WORDS = pattern("($a) >> 2u");
const DISPLACED = pattern("$a + #bu");
const FIXED_INDEX = pattern("#au");
const OFFSET_IN_WORDS = pattern("offset >> 2u");

export class Access {
  /** By `Setting`, and then by form. */
  private readonly accessors = new Memo(
    (setting: number) => new Memo((form: Form) => accessorOf(this.w.syntax, form, setting)),
  );
  /** By op: an atomic load or store of the word `$a`, with the data `$b`. */
  private readonly atomicMoves = new Memo((op: Op) =>
    pattern(op === Op.Load ? this.w.syntax.atomicLoad("$a") : this.w.syntax.atomicStore("$a", "$b")),
  );
  private readonly atomics = new Memo((form: Form) => pattern(this.w.syntax.atomic(form, "$a", "$b", "$c")));

  constructor(
    private readonly w: Writer,
    private readonly memories: Memories,
  ) {}

  loadConstant(value: Value, form: Form): void {
    const { w, memories } = this;
    const { program } = w;
    const memory = memories.buffers[program.buffer(value)];
    const { uniformBytes, element } = memory;
    const offset = (program.fixedOffset(value) & ~3) >>> 0;
    if (uniformBytes === 0) this.load(value, form);
    else if (program.a(value) >= program.start) {
      w.define(
        value,
        element,
        this.call(memory, onElements(Op.LoadConstant, memory), Setting.Checked, this.offset(value)),
      );
    } else if (offset >= uniformBytes) w.define(value, Shape.U32, unsignedLiteral(0));
    else if (memory.fields) this.loadField(value, memory, offset);
    else w.define(value, element, fill(WORDS[(offset >> 2) & 3], memory.arrayText, offset >> 4));
  }

  bufferSize(value: Value): void {
    const { w } = this;
    const { uniformBytes, length } = this.memories.buffers[w.program.immediate(value)];
    if (uniformBytes > 0) w.define(value, Shape.U32, unsignedLiteral(uniformBytes));
    else w.define(value, Shape.U32, code`${length} * 4u`, Level.Product);
  }

  load(value: Value, form: Form): void {
    const { w } = this;
    const memory = this.memories.of(value);
    if (memory.checked) {
      w.define(value, memory.element, this.call(memory, onElements(Op.Load, memory), 0, this.offset(value)));
      return;
    }
    const word = place(memory, this.index(value));
    w.define(value, memory.element, isAtomic(memory, form) ? fill(this.atomicMoves.get(Op.Load), word) : word);
  }

  store(value: Value, form: Form): void {
    const { w } = this;
    if (form & Mask.StoreSize) return void w.statement(value, this.emulate(value, form));
    const memory = this.memories.of(value);
    const address = w.program.a(value);
    const data = w.settled(w.program.b(value), memory.element);
    const text = memory.checked
      ? this.call(memory, onElements(Op.Store, memory), 0, w.settled(address, Shape.U32), data)
      : fill(
          isAtomic(memory, form) ? this.atomicMoves.get(Op.Store) : ASSIGNMENT,
          place(memory, this.index(value, true)),
          data,
        );
    w.statement(value, text);
  }

  atomic(value: Value, form: Form): void {
    const { w } = this;
    const { program } = w;
    const shape = atomicShape(form);
    if (!isNativeAccess(form, w.profile)) return w.define(value, shape, this.emulate(value, form));
    const memory = this.memories.of(value);
    const operation: AtomicOp = form & Mask.AtomicOp;
    const swaps = operation === AtomicOp.CompareSwap;
    const data = w.settled(program.b(value), shape);
    const comparand = swaps ? w.settled(program.c(value), shape) : EMPTY;
    if (!memory.checked && shape === Shape.U32 && !(swaps && w.syntax.swapBody)) {
      const target = place(memory, this.index(value, true));
      return w.define(value, shape, fill(this.atomics.get(form), target, data, comparand));
    }
    const orders = operation === AtomicOp.Min || operation === AtomicOp.Max;
    const kind = makeForm(Op.Atomic, typeOf(form), operation | (orders ? form & Mask.Sign : 0));
    const offset = w.settled(program.a(value), Shape.U32);
    w.define(value, shape, this.call(memory, kind, 0, offset, swaps ? listed([data, comparand]) : data));
  }

  /** An atomic or a narrow store that the host lacks. */
  private emulate(value: Value, form: Form): Text {
    const { w } = this;
    const memory = this.memories.of(value);
    const shape = atomicShape(form);
    const data = w.settled(w.program.b(value), shape);
    this.define(memory, makeForm(Op.Atomic, shape === Shape.U32 ? Type.I32 : Type.I64, AtomicOp.CompareSwap), 0);
    const together = w.mustStayTogether();
    w.votes ||= together;
    const setting = Setting.Emulated | (together ? Setting.Together : 0);
    return this.call(memory, withoutSpace(form), setting, w.settled(w.program.a(value), Shape.U32), data);
  }

  private call(memory: Memory, form: Form, setting: number, offset: Text, data = EMPTY): Text {
    return fill(this.define(memory, form, setting), memory.nameText, offset, data);
  }

  /** Gives the memory an accessor unless it has it, and gives the pattern of a call. */
  private define(memory: Memory, form: Form, setting: number): Pattern {
    const known = memory.accessorForms.indexOf(form);
    if (known >= 0) return memory.accessorCalls[known];
    const { w } = this;
    const helper = w.program.info.stage === "fragment" ? Setting.MayBeHelper : 0;
    const own = (memory.checked ? Setting.Checked : 0) | (memory.atomic ? Setting.Atomic : 0);
    const { definition, call } = this.accessors.get(setting | own | helper).get(form);
    const length = memory.uniformBytes > 0 ? unsignedLiteral(memory.uniformBytes) : textOf(memory.length);
    w.functions.own.push(fill(definition, memory.nameText, length, place(memory, fill(OFFSET_IN_WORDS))));
    memory.accessorForms.push(form);
    memory.accessorCalls.push(call);
    return call;
  }

  private loadField(value: Value, { fieldAt, base }: Memory, offset: number): void {
    const field = fieldAt?.get(offset);
    if (!field) throw new Error("a constant has no field");
    const word = (offset - field.offset) >> 2;
    const name = code`${base}${field.name}${field.rows === 1 && field.shape > Shape.Lane ? COMPONENTS[word] : ""}`;
    this.w.define(value, scalarOf(field.shape), field.rows > 1 ? fill(WORDS[word & 3], name, word >> 2) : name);
  }

  /** The byte address of a load. */
  private offset(load: Value): Text {
    const { w } = this;
    const { program } = w;
    const address = program.a(load);
    const bytes = program.displacement(load);
    if (bytes === 0) return w.word(address);
    if (address < program.start) return unsignedLiteral(program.fixedOffset(load));
    return fill(DISPLACED, w.read(address, Shape.U32, Level.Sum), bytes);
  }

  /** The address of an access as an index of words. */
  private index(access: Value, settled = false): Text {
    const { w } = this;
    const { program } = w;
    const address = program.a(access);
    if (address < program.start) return fill(FIXED_INDEX, program.fixedOffset(access) >>> 2);
    if (program.displacement(access) !== 0) return fill(SUM_IN_WORDS, this.offset(access));
    const count = w.isInlined(address) && program.op(address) === Op.Shl ? program.b(address) : address;
    const scaled =
      count < program.start && program.word(count) === 2 && possibleBits(program, program.a(address)) >>> 30 === 0;
    const source = scaled ? program.a(address) : address;
    const loosest = scaled ? Level.Choice : Level.Unary;
    const text = settled ? w.settled(source, Shape.U32, loosest) : w.read(source, Shape.U32, loosest);
    return scaled ? text : fill(IN_WORDS, text);
  }
}

function onElements(op: Op, { element }: Memory): Form {
  return makeForm(op, element === Shape.F32 ? Type.F32 : Type.I32);
}

/** Shared memory cannot be declared volatile. */
function isAtomic({ atomic }: Memory, form: Form): boolean {
  return atomic || ((form & Mask.Coherence) !== 0 && (form & Mask.Space) === Space.Shared);
}

function place(memory: Memory, index: Text): Text {
  const { arrayText, base } = memory;
  return base ? fill(ELEMENT_AFTER, arrayText, index, memory.baseText) : fill(ELEMENT, arrayText, index);
}

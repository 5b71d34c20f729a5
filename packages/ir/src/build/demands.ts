// Dead code removal, first half: one backward sweep finds which values are needed, and as what type.
import { FormLayout, Op, Type } from "../opcodes.ts";
import { type Form, isFloat, makeForm } from "../ops/form.ts";
import { Operand } from "../ops/info.ts";
import { operandType } from "../ops/queries.ts";
import { OPS } from "../ops/table.ts";
import { Field, Layout, type Value } from "../program/layout.ts";
import type { List } from "./list.ts";
import { TRAITS, Trait } from "./traits.ts";
import type { Writer } from "./writer.ts";

/** What a value's users want of it. */
export enum Demand {
  None = 0,
  Integer = 1,
  Float = 2,
  Either = 3,
  /** In the operand table alone: whatever is wanted of the user. */
  Inherited = 4,
}

/** For each op and source type, the demand on its three operands, in four bits each. */
const OPERAND_DEMANDS = new Uint16Array(256 << 3);

for (const [key, { operands, flexible, sources, types }] of Object.entries(OPS)) {
  const op: Op = Number(key);
  for (const source of sources ?? types) {
    const form = makeForm(op, sources ? types[0] : source, 0, source);
    operands.forEach((operand, position) => {
      const demand = flexible && operand === Operand.Own ? Demand.Inherited : demandOf(operandType(form, position));
      OPERAND_DEMANDS[(op << 3) | source] |= demand << (4 * position);
    });
  }
}

function demandOf(type: Type): Demand {
  return isFloat(type) && type !== Type.F16 ? Demand.Float : Demand.Integer;
}

/** The demands on an instruction's operands, in four bits each, given that on its result. */
function operandDemands(form: Form, own: Demand): number {
  const wanted =
    OPERAND_DEMANDS[((form & FormLayout.OpMask) << 3) | ((form >> FormLayout.SourceShift) & FormLayout.TypeMask)];
  const inheriting = (wanted >> 2) & 0x111;
  return wanted | (inheriting * own);
}

/** Fills `code.storage.demands`. */
export function markDemands(code: Writer): void {
  new Sweep(code, resetDemands(code, Demand.None)).run();
}

/** Keeps every instruction, used or not. */
export function demandAll(code: Writer): void {
  resetDemands(code, Demand.Either);
}

function resetDemands({ storage, end }: Writer, demand: Demand): Uint8Array {
  if (storage.demands.length < end) storage.demands = new Uint8Array(storage.words.length >> Layout.RecordShift);
  return storage.demands.fill(demand, 0, end);
}

class Sweep {
  private cursor = 0;
  /** Values that the sweep had passed when a loop phi asked more of them. */
  private readonly revisit: List;

  constructor(
    private readonly code: Writer,
    private readonly demands: Uint8Array,
  ) {
    this.revisit = code.storage.pending.clear();
  }

  run(): void {
    const { demands, revisit } = this;
    const { words, end } = this.code;
    for (let value = (end - 1) as Value; value > 0; value--) {
      const form = words[value << Layout.RecordShift] as Form;
      const traits = TRAITS[form & FormLayout.OpMask];
      if (!(traits & Trait.Impure)) {
        // The commonest case. Its operands lie ahead of the sweep, so none needs another visit.
        const own = demands[value];
        const at = value << Layout.RecordShift;
        if (own === Demand.None || (form & FormLayout.OpMask) === Op.Const) continue;
        const wanted = operandDemands(form, own);
        demands[words[at | Field.A]] |= wanted & Demand.Either;
        demands[words[at | Field.B]] |= (wanted >> 4) & Demand.Either;
        demands[words[at | Field.C]] |= (wanted >> 8) & Demand.Either;
        continue;
      }
      // A loop stays even if nothing uses it, for it may never end.
      if (traits & Trait.Writes || (form & FormLayout.OpMask) === Op.Loop) demands[value] |= Demand.Integer;
      if (demands[value] === Demand.None) continue;
      this.cursor = value;
      this.visit(value);
      while (revisit.length > 0) this.visit(revisit.pop() as Value);
    }
  }

  private visit(value: Value): void {
    const { code } = this;
    const form = code.form(value);
    const traits = TRAITS[form & FormLayout.OpMask];
    if (traits & Trait.Impure) this.demand(code.field(value, Field.Scope) as Value, Demand.Integer);
    if (traits & Trait.List) {
      this.visitList(value, form);
      return;
    }
    for (let field = Field.A, wanted = operandDemands(form, this.demands[value]); wanted !== 0; field++, wanted >>= 4) {
      this.demand(code.field(value, field) as Value, wanted & Demand.Either);
    }
  }

  private visitList(value: Value, form: Form): void {
    const { code } = this;
    const op = code.op(value);
    if (op === Op.Case) return;
    for (let position = 0; position < code.listLength(value); position++) {
      const operand = code.listed(value, position);
      if (operand) this.demand(operand, op === Op.Phi ? this.demands[value] : demandOf(operandType(form, position)));
    }
  }

  private demand(value: Value, demand: Demand): void {
    const before = this.demands[value];
    this.demands[value] = before | demand;
    if (value >= this.cursor && (before | demand) !== before) this.revisit.push(value);
  }
}

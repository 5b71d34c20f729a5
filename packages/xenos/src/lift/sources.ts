import { NONE, type Value } from "@shaderlift/ir";
import { Compare } from "@shaderlift/ir/opcodes";
import { AluField, RegisterSource, SOURCES } from "../isa/fields.ts";
import { relativeFieldOf, scalarRegister, swizzled } from "../isa/instruction.ts";
import { FLUSH } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";

/** One source of the ALU instruction at hand. Each method puts at least the lanes under a mask into `lanes`. */
export class Source {
  readonly lanes: Value[] = [NONE, NONE, NONE, NONE];
  private readonly fields: (typeof SOURCES)[number];

  constructor(
    private readonly t: Machine,
    private readonly position: number,
  ) {
    this.fields = SOURCES[position];
  }

  read(mask: number): void {
    const { t, fields } = this;
    if (!t.i.has(fields.isRegister)) {
      this.readConstant(mask);
      return;
    }
    const source = t.i.get(fields.number);
    const index = t.indexIf((source & RegisterSource.Relative) !== 0);
    t.registers.readLanes(source & RegisterSource.Number, index, t.i.get(fields.swizzle), mask, this.lanes);
    this.modify((source & RegisterSource.Absolute) !== 0, mask);
  }

  readConstant(mask: number): void {
    const { t, fields, lanes } = this;
    const { i, constants } = t;
    const number = i.get(fields.number);
    const swizzle = i.get(fields.swizzle);
    let index = t.b.zero;
    if (i.has(relativeFieldOf(i, this.position))) {
      index = i.has(AluField.AddsA0) ? t.get(Hidden.AddressRegister) : t.loopIndex;
    }
    for (let lane = 0; lane < 4; lane++) {
      if (mask & (1 << lane)) lanes[lane] = constants.float(number, swizzled(swizzle, lane), index);
    }
    this.modify(i.has(AluField.AbsoluteConstants), mask);
  }

  /** The register of `mulsc` and its kin, which has the constant's swizzle and modifiers. */
  readScalarRegister(mask: number): void {
    const { b, i, registers } = this.t;
    registers.readLanes(scalarRegister(i), b.zero, i.get(this.fields.swizzle), mask, this.lanes);
    this.modify(i.has(AluField.AbsoluteConstants), mask);
  }

  /** For the address of a memory export, where knowing a constant to be zero shows which stream is meant. */
  foldZeros(mask: number): void {
    const { b, i, constants } = this.t;
    const { lanes } = this;
    for (let lane = 0; lane < 4 && !i.has(this.fields.isRegister); lane++) {
      if (!(mask & (1 << lane))) continue;
      if (constants.fold(b.fcompare(Compare.Eq, lanes[lane], b.zero, FLUSH)) === b.true) lanes[lane] = b.zero;
    }
  }

  private modify(absolute: boolean, mask: number): void {
    const { lanes } = this;
    const { b, i } = this.t;
    const negate = i.has(this.fields.negate);
    for (let lane = 0; lane < 4 && (absolute || negate); lane++) {
      if (!(mask & (1 << lane))) continue;
      if (absolute) lanes[lane] = b.fabs(lanes[lane]);
      if (negate) lanes[lane] = b.fneg(lanes[lane]);
    }
  }
}

import type { Value } from "@shaderlift/ir";
import { Compare } from "@shaderlift/ir/opcodes";
import { AluField, RegisterSource, SOURCES } from "../isa/fields.ts";
import { type Instruction, relativeFieldOf, swizzled } from "../isa/instruction.ts";
import { FLUSH } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";

/** One source of the ALU instruction at hand. */
export class Source {
  private isRegister = false;
  private number = 0;
  private swizzle = 0;
  private absolute = false;
  private negate = false;
  private index: Value;
  /** In the address of a memory export, where knowing a constant to be zero shows which stream is meant. */
  foldsZeros = false;

  constructor(
    private readonly t: Machine,
    private readonly position: number,
  ) {
    this.index = t.b.zero;
  }

  decode(i: Instruction): this {
    const fields = SOURCES[this.position];
    if (!i.has(fields.isRegister)) return this.decodeConstant(i);
    const source = i.get(fields.number);
    this.isRegister = true;
    this.number = source & RegisterSource.Number;
    this.swizzle = i.get(fields.swizzle);
    this.absolute = (source & RegisterSource.Absolute) !== 0;
    this.negate = i.has(fields.negate);
    this.index = this.t.indexIf((source & RegisterSource.Relative) !== 0);
    return this;
  }

  decodeConstant(i: Instruction): this {
    const { t } = this;
    const fields = SOURCES[this.position];
    this.isRegister = false;
    this.number = i.get(fields.number);
    this.swizzle = i.get(fields.swizzle);
    this.absolute = i.has(AluField.AbsoluteConstants);
    this.negate = i.has(fields.negate);
    if (!i.has(relativeFieldOf(i, this.position))) this.index = t.b.zero;
    else this.index = i.has(AluField.AddsA0) ? t.get(Hidden.AddressRegister) : t.loopIndex;
    return this;
  }

  /** Turns to a plain register, with the same swizzle and modifiers. */
  useRegister(number: number): this {
    this.isRegister = true;
    this.number = number;
    this.index = this.t.b.zero;
    return this;
  }

  lane(lane: number): Value {
    const { b, registers } = this.t;
    const component = swizzled(this.swizzle, lane);
    const plain = this.isRegister ? registers.read(this.number, component, this.index) : this.constant(component);
    const sized = this.absolute ? b.fabs(plain) : plain;
    return this.negate ? b.fneg(sized) : sized;
  }

  private constant(component: number): Value {
    const { b, constants } = this.t;
    const value = constants.relativeFloat(this.number, component, this.index);
    return this.foldsZeros && constants.fold(b.fcompare(Compare.Eq, value, b.zero, FLUSH)) === b.true ? b.zero : value;
  }
}

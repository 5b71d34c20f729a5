import { type Builder, NONE, type Value, type Variable } from "@shaderlift/ir";
import { Compare, Sign, type Type } from "@shaderlift/ir/opcodes";
import { Condition } from "../isa/index.ts";

/** The bits of the condition code, as P2R and R2P number them. */
export enum Flag {
  Zero,
  Sign,
  Carry,
  Overflow,
  Count,
}

/** The condition code. After an integer operation only its operands are kept, and a flag is built when it is read. */
export class Flags {
  /** The variable of `Flag.Zero`. The others follow. */
  readonly first: Variable;
  /** What the flags describe, or `NONE` if the variables are up to date. */
  private result = NONE;
  /** In a sum: one addend, the other, whether that was inverted, and the carry in. Else `augend` is `NONE`. */
  private augend = NONE;
  private addend = NONE;
  private inverted = false;
  private carryIn = NONE;
  /** Whether the lower words of a wider result were zero. */
  private zeroBelow = NONE;

  constructor(private readonly b: Builder) {
    this.first = b.variable(b.false, Flag.Count);
  }

  /** Zero and sign follow the result, and the other two are clear. `extended` continues a wider result. */
  setResult(result: Value, extended = false): void {
    this.zeroBelow = extended ? this.get(Flag.Zero) : this.b.true;
    this.result = result;
    this.augend = NONE;
  }

  /** Follows `setResult` where the result is `augend + (inverted ? ~addend : addend) + carryIn`. */
  setSum(augend: Value, addend: Value, inverted: boolean, carryIn: Value): void {
    this.augend = augend;
    this.addend = addend;
    this.inverted = inverted;
    this.carryIn = carryIn;
  }

  /** A NaN sets both zero and sign. */
  setFloat(result: Value, type: Type): void {
    const { b } = this;
    const zero = b.constant(type, 0);
    const isZero = b.fcompare(Compare.EqU, result, zero, 0, type);
    this.setAll(isZero, b.fcompare(Compare.LtU, result, zero, 0, type), b.false, b.false);
  }

  setAll(zero: Value, sign: Value, carry: Value, overflow: Value): void {
    this.result = NONE;
    this.set(Flag.Zero, zero);
    this.set(Flag.Sign, sign);
    this.set(Flag.Carry, carry);
    this.set(Flag.Overflow, overflow);
  }

  set(flag: Flag, value: Value): void {
    this.settle();
    this.b.write((this.first + flag) as Variable, value);
  }

  /** Brings the variables up to date, as they must be wherever control flow parts or meets. */
  settle(): void {
    if (this.result === NONE) return;
    this.setAll(this.get(Flag.Zero), this.get(Flag.Sign), this.get(Flag.Carry), this.get(Flag.Overflow));
  }

  /** For the end of the invocation, when nothing can read the flags. */
  discard(): void {
    this.result = NONE;
  }

  get(flag: Flag): Value {
    const { b, result, augend } = this;
    if (result === NONE) return b.read((this.first + flag) as Variable);
    if (flag === Flag.Zero) return b.and(b.equal(result, b.zero), this.zeroBelow);
    if (flag === Flag.Sign) return isNegative(b, result);
    if (augend === NONE) return b.false;
    if (flag === Flag.Carry) return carryOut(b, result, augend, this.carryIn);
    const addend = this.inverted ? b.not(this.addend) : this.addend;
    return isNegative(b, b.and(b.xor(augend, result), b.xor(addend, result)));
  }

  test(condition: Condition): Value {
    const { b } = this;
    switch (condition) {
      case Condition.T:
      // The clipper's verdict lets a shader skip work on primitives that it rejects. "Mixed" is always allowed.
      case Condition.CSM_MX:
      case Condition.FCSM_MX:
        return b.true;
      case Condition.CSM_TA:
      case Condition.CSM_TR:
      case Condition.FCSM_TA:
      case Condition.FCSM_TR:
        return b.false;
      case Condition.EQU:
        return this.get(Flag.Zero);
      case Condition.SFT:
        return this.get(Flag.Sign);
      case Condition.HS:
        return this.get(Flag.Carry);
      case Condition.OFT:
        return this.get(Flag.Overflow);
      case Condition.LT:
        return b.xor(b.and(this.get(Flag.Sign), b.not(this.get(Flag.Zero))), this.get(Flag.Overflow));
      case Condition.EQ:
        return b.and(b.not(this.get(Flag.Sign)), this.get(Flag.Zero));
      case Condition.LE:
        return b.xor(this.get(Flag.Sign), b.or(this.get(Flag.Zero), this.get(Flag.Overflow)));
      case Condition.NAN:
        return b.and(this.get(Flag.Sign), this.get(Flag.Zero));
      case Condition.LTU:
        return b.xor(this.get(Flag.Sign), this.get(Flag.Overflow));
      case Condition.LEU:
        return b.or(this.test(Condition.LTU), this.get(Flag.Zero));
      case Condition.HI:
        return b.and(this.get(Flag.Carry), b.not(this.get(Flag.Zero)));
      case Condition.RLE:
        return b.or(this.get(Flag.Sign), this.get(Flag.Zero));
      default:
        return b.not(this.test(opposite(condition)));
    }
  }
}

/** Within each group of conditions, opposites are numbered from its two ends. */
function opposite(condition: Condition): Condition {
  if (condition <= Condition.T) return Condition.T - condition;
  return condition === Condition.RGT ? Condition.RLE : Condition.OFF + Condition.OFT - condition;
}

export function isNegative(b: Builder, value: Value): Value {
  return b.icompare(Compare.Lt, value, b.zero, Sign.Signed);
}

/** The carry out of `sum = augend + anything + carryIn`. */
export function carryOut(b: Builder, sum: Value, augend: Value, carryIn: Value): Value {
  if (carryIn === b.true) return b.icompare(Compare.Le, sum, augend);
  const wrapped = b.icompare(Compare.Lt, sum, augend);
  return carryIn === b.false ? wrapped : b.select(carryIn, b.icompare(Compare.Le, sum, augend), wrapped);
}

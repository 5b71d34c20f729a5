import type { Builder } from "../../build/builder.ts";
import { lowMask } from "../../build/known-bits.ts";
import { Compare, Denormals, Op, Rounding, Type } from "../../opcodes.ts";
import { bitsType } from "../../ops/form.ts";
import type { Value } from "../../program/layout.ts";
import { extend, isBelow, isNegative, isZero } from "../integers.ts";

/** Builds integer code on the bits of one float type, which no host flushes or rounds. */
export class FloatBits {
  /** The integer type that holds the bits. */
  readonly holder: Type;
  readonly width: number;
  readonly fractionBits: number;
  readonly bias: number;
  /** The exponent field of infinity and NaN. */
  readonly maxField: number;
  /** The smallest denormal is two to the power of this. */
  readonly unitExponent: number;

  constructor(
    readonly b: Builder,
    readonly type: Type,
  ) {
    this.holder = bitsType(type);
    this.width = type === Type.F16 ? 16 : type === Type.F32 ? 32 : 64;
    this.fractionBits = type === Type.F16 ? 10 : type === Type.F32 ? 23 : 52;
    this.maxField = lowMask(this.width - this.fractionBits - 1);
    this.bias = this.maxField >> 1;
    this.unitExponent = 1 - this.bias - this.fractionBits;
  }

  /** A small integer that is not negative. */
  small(value: number): Value {
    return this.b.constant(this.holder, value);
  }

  lowBits(count: number): Value {
    return this.b.constant(this.holder, lowMask(count), count > 32 ? lowMask(count - 32) : 0);
  }

  /** The float with this exponent field and no fraction. One past `maxField` is the sign bit. */
  withField(field: number): Value {
    const { b, fractionBits } = this;
    return this.type === Type.F64
      ? b.constant(Type.I64, 0, field << (fractionBits - 32))
      : b.int(field << fractionBits);
  }

  powerOfTwo(exponent: number): Value {
    return this.withField(exponent + this.bias);
  }

  get signBit(): Value {
    return this.withField(this.maxField + 1);
  }

  get infinity(): Value {
    return this.withField(this.maxField);
  }

  get smallestNormal(): Value {
    return this.withField(1);
  }

  sign(x: Value): Value {
    return this.b.and(x, this.signBit);
  }

  magnitude(x: Value): Value {
    return this.b.and(x, this.lowBits(this.width - 1));
  }

  isNegative(x: Value): Value {
    return this.type === Type.F16 ? this.b.not(isZero(this.b, this.sign(x))) : isNegative(this.b, x);
  }

  withSign(magnitude: Value, negative: Value): Value {
    return this.b.or(magnitude, this.b.select(negative, this.signBit, this.small(0)));
  }

  /** Zero or denormal. */
  isTiny(x: Value): Value {
    return isBelow(this.b, this.magnitude(x), this.smallestNormal);
  }

  isZero(x: Value): Value {
    return isZero(this.b, this.magnitude(x));
  }

  isDenormal(x: Value): Value {
    return isBelow(this.b, this.b.isub(this.magnitude(x), this.small(1)), this.lowBits(this.fractionBits));
  }

  isFinite(x: Value): Value {
    return isBelow(this.b, this.magnitude(x), this.infinity);
  }

  isNan(x: Value): Value {
    return isBelow(this.b, this.infinity, this.magnitude(x));
  }

  /** A denormal becomes the zero of its sign. */
  flush(x: Value): Value {
    return this.flushIfBelow(x, x, this.smallestNormal);
  }

  /** Gives the zero of x's sign if another number is smaller than a normal limit. GPUs take the absolute value for free. */
  flushIfBelow(x: Value, other: Value, limit: Value): Value {
    const { b } = this;
    const tiny =
      this.type === Type.F32
        ? b.fcompare(Compare.Lt, b.fabs(other), limit, Denormals.Any)
        : isBelow(b, this.magnitude(other), limit);
    return b.select(tiny, this.sign(x), x);
  }

  /** A denormal becomes a small normal number of its sign, for ops that care only that it is not zero. */
  standIn(x: Value): Value {
    return this.b.select(this.isDenormal(x), this.b.or(x, this.smallestNormal), x);
  }

  /** A tiny number's magnitude, counted in smallest denormals, as a float of any type. */
  units(x: Value, type: Type): Value {
    return this.b.intToFloat(this.magnitude(x), Rounding.Nearest, type);
  }

  /** A word moved into the exponent field. */
  toField(word: Value): Value {
    return this.b.shl(extend(this.b, word, this.holder), this.b.int(this.fractionBits));
  }
}

/** Whether a directed rounding moves an inexact number of this sign away from zero. */
export function roundsAway(b: Builder, rounding: Rounding, negative: Value): Value {
  return rounding === Rounding.Zero ? b.false : rounding === Rounding.Down ? negative : b.not(negative);
}

/** `FNeg` or `FAbs` in integers. */
export function changeSign(f: FloatBits, op: Op, x: Value): Value {
  return op === Op.FAbs ? f.magnitude(x) : f.b.xor(f.b.and(x, f.lowBits(f.width)), f.signBit);
}

import { Compare, Denormals, Mask, Op, Rounding, Sign, Slot, Type } from "../opcodes.ts";
import { f64Bits } from "../ops/bits.ts";
import { FloatFormat } from "../ops/float-format.ts";
import { makeForm } from "../ops/form.ts";
import type { Value } from "../program/layout.ts";
import { FlowBuilder } from "./flow-builder.ts";

/**
 * The builder's layer of named arithmetic. Integer ops are as wide as their first operand.
 * A float op's `mode` is a `Rounding` joined with a `Denormals`; it ignores the part that it has no use for.
 */
export class ArithmeticBuilder extends FlowBuilder {
  iadd(a: Value, b: Value): Value {
    return this.pure(makeForm(Op.IAdd, this.bitsTypeOf(a)), a, b);
  }

  isub(a: Value, b: Value): Value {
    return this.pure(makeForm(Op.ISub, this.bitsTypeOf(a)), a, b);
  }

  ineg(a: Value): Value {
    return this.isub(this.constant(this.type(a), 0), a);
  }

  imul(a: Value, b: Value): Value {
    return this.pure(makeForm(Op.IMul, this.bitsTypeOf(a)), a, b);
  }

  mulHigh(a: Value, b: Value, sign = Sign.Unsigned): Value {
    return this.pure(makeForm(Op.MulHigh, Type.I32, sign), a, b);
  }

  udiv(a: Value, divisor: number): Value {
    return this.pure(makeForm(Op.UDiv, Type.I32), a, this.int(divisor));
  }

  /** Both shifts take their count modulo the width. */
  shl(a: Value, count: Value): Value {
    return this.shift(Op.Shl, a, count, Sign.Unsigned);
  }

  shr(a: Value, count: Value, sign = Sign.Unsigned): Value {
    return this.shift(Op.Shr, a, count, sign);
  }

  private shift(op: Op, a: Value, count: Value, sign: Sign): Value {
    const type = this.bitsTypeOf(a);
    const mask = type === Type.I64 ? 63 : 31;
    const inRange = this.isConstant(count) && (this.word(count) & ~mask) === 0;
    return this.pure(makeForm(op, type, sign), a, inRange ? count : this.and(count, this.int(mask)));
  }

  imin(a: Value, b: Value, sign = Sign.Unsigned): Value {
    return this.pure(makeForm(Op.IMin, this.bitsTypeOf(a), sign), a, b);
  }

  imax(a: Value, b: Value, sign = Sign.Unsigned): Value {
    return this.pure(makeForm(Op.IMax, this.bitsTypeOf(a), sign), a, b);
  }

  icompare(comparison: Compare, a: Value, b: Value, sign = Sign.Unsigned): Value {
    const ordered: Compare = comparison & Compare.Ordered;
    if (ordered === Compare.Never || ordered === Compare.Ordered) return this.bool(ordered === Compare.Ordered);
    const mode = ordered === Compare.Eq || ordered === Compare.Ne ? ordered : ordered | sign;
    return this.pure(makeForm(Op.ICompare, Type.Bool, mode, this.bitsTypeOf(a)), a, b);
  }

  equal(a: Value, b: Value): Value {
    return this.icompare(Compare.Eq, a, b);
  }

  notEqual(a: Value, b: Value): Value {
    return this.icompare(Compare.Ne, a, b);
  }

  /** Offset plus count must be at most 32. */
  bitExtract(a: Value, offset: Value, count: Value, sign = Sign.Unsigned): Value {
    return this.pure(makeForm(Op.BitExtract, Type.I32, sign), a, offset, count);
  }

  /** A field at a fixed place. */
  bitField(a: Value, offset: number, count: number, sign = Sign.Unsigned): Value {
    return this.bitExtract(a, this.int(offset), this.int(count), sign);
  }

  /** The bits of `whenSet` under `mask`, and those of `whenClear` elsewhere. */
  bitSelect(mask: Value, whenSet: Value, whenClear: Value): Value {
    return this.or(this.and(whenSet, mask), this.and(whenClear, this.not(mask)));
  }

  bitCount(a: Value): Value {
    return this.pure(makeForm(Op.BitCount, Type.I32), a);
  }

  bitReverse(a: Value): Value {
    return this.pure(makeForm(Op.BitReverse, Type.I32), a);
  }

  /** `distance` is 8 to swap the bytes of each half, 16 to swap the halves, 24 for both and 0 for neither. */
  swapBytes(a: Value, distance: Value): Value {
    return distance === this.zero ? a : this.pure(makeForm(Op.SwapBytes, Type.I32), a, distance);
  }

  findMsb(a: Value): Value {
    return this.pure(makeForm(Op.FindMsb, Type.I32), a);
  }

  pack(low: Value, high: Value): Value {
    return this.pure(makeForm(Op.Pack, Type.I64), low, high);
  }

  low(a: Value): Value {
    return this.pure(makeForm(Op.Low, Type.I32), a);
  }

  high(a: Value): Value {
    return this.pure(makeForm(Op.High, Type.I32), a);
  }

  /** The nearest float of any type. */
  floatOf(type: Type, value: number): Value {
    if (type === Type.F32) return this.float(value);
    return this.fromBits(type, type === Type.F64 ? f64Bits(value) : new FloatFormat(type, 0).write(value));
  }

  fadd(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FAdd, type, mode), a, b);
  }

  fsub(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FSub, type, mode), a, b);
  }

  fmul(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FMul, type, mode), a, b);
  }

  fma(a: Value, b: Value, c: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.Fma, type, mode), a, b, c);
  }

  fmin(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FMin, type, mode & Mask.Denormals), a, b);
  }

  fmax(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FMax, type, mode & Mask.Denormals), a, b);
  }

  fneg(a: Value, type = Type.F32): Value {
    return this.pure(makeForm(Op.FNeg, type), a);
  }

  fabs(a: Value, type = Type.F32): Value {
    return this.pure(makeForm(Op.FAbs, type), a);
  }

  fsaturate(a: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FSaturate, type, mode & Mask.Denormals), a);
  }

  fround(a: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FRound, type, mode), a);
  }

  fract(a: Value, mode = 0): Value {
    return this.pure(makeForm(Op.Fract, Type.F32, mode & Mask.Denormals), a);
  }

  degamma(a: Value, mode = 0): Value {
    return this.pure(makeForm(Op.Degamma, Type.F32, mode & Mask.Denormals), a);
  }

  fcompare(comparison: Compare, a: Value, b: Value, mode = 0, type = Type.F32): Value {
    if (comparison === Compare.Never || comparison === Compare.Always) return this.bool(comparison === Compare.Always);
    return this.pure(makeForm(Op.FCompare, Type.Bool, comparison | (mode & Mask.Denormals), type), a, b);
  }

  fdiv(a: Value, b: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(Op.FDiv, type, mode & Mask.Denormals), a, b);
  }

  /** A square root, reciprocal square root, exponential, logarithm, sine or cosine. */
  fmath(op: Op.Sqrt | Op.Rsq | Op.Exp2 | Op.Log2 | Op.Sin | Op.Cos, a: Value, mode = 0, type = Type.F32): Value {
    return this.pure(makeForm(op, type, mode & Mask.Denormals), a);
  }

  /** The two types must differ. */
  fconvert(to: Type, from: Type, a: Value, mode = 0): Value {
    return this.pure(makeForm(Op.FConvert, to, to > from ? mode & Mask.Denormals : mode, from), a);
  }

  /** `mode` is a `Sign` joined with a `Rounding`. */
  intToFloat(a: Value, mode = 0, type = Type.F32): Value {
    const source = this.bitsTypeOf(a);
    const exact = type === Type.F64 && source === Type.I32;
    return this.pure(makeForm(Op.IntToFloat, type, mode & (exact ? Mask.Sign : Mask.Sign | Mask.Rounding), source), a);
  }

  /** Rounds as `mode` says and saturates; NaN gives 0. `mode` also holds the `Sign`. */
  floatToInt(a: Value, mode: number = Rounding.Zero, from = Type.F32, to = Type.I32): Value {
    if (from === Type.F16) return this.floatToInt(this.fconvert(Type.F32, from, a), mode, Type.F32, to);
    const sign = mode & Mask.Sign;
    const rounding = mode & (Mask.Rounding | Mask.Denormals);
    const rounded = (mode & Mask.Rounding) === Rounding.Zero ? a : this.fround(a, rounding, from);
    const isPixel = from === Type.F32 && this.op(a) === Op.Input && (this.immediate(a) & ~1) === Slot.FragCoord;
    // A pixel's position is a small number, above -1 even in a flipped target's helper invocations.
    if (isPixel && rounded === a) return this.pure(makeForm(Op.FloatToInt, to, sign, from), rounded);
    const limit = (to === Type.I64 ? 2 ** 64 : 2 ** 32) / (sign ? 2 : 1);
    const floored = this.fmax(rounded, this.floatOf(from, sign ? -limit : 0), Denormals.Any, from);
    // Mesa 26 would cancel the conversion against one from an integer, and so skip the rounding of that.
    const inRange =
      this.op(a) === Op.IntToFloat ? this.fmin(floored, this.floatOf(from, limit), Denormals.Any, from) : floored;
    const whole = this.pure(makeForm(Op.FloatToInt, to, sign, from), inRange);
    // Where only the low word is used, NVIDIA's Vulkan driver would convert to 32 bits, which saturates.
    const converted = to === Type.I64 && !sign ? this.imin(whole, this.constant(to, -2, -1)) : whole;
    const top = sign ? 0x7fff_ffff : -1;
    const largest = to === Type.I64 ? this.constant(to, -1, top) : this.int(top);
    const tooLarge = this.fcompare(Compare.Ge, rounded, this.floatOf(from, limit), Denormals.Any, from);
    const saturated = this.select(tooLarge, largest, converted);
    if (!sign) return saturated;
    return this.select(
      this.fcompare(Compare.Eq, rounded, rounded, Denormals.Any, from),
      saturated,
      this.constant(to, 0),
    );
  }
}

// The steps around the Newton iterations of an IEEE division.
import type { Value } from "@shaderlift/ir";
import { Compare, Mask, Sign, Type } from "@shaderlift/ir/opcodes";
import { Operand } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { exponentField, layoutOf, powerOfTwo, topWord, withTopWord } from "./float-parts.ts";
import { setCarry, withinExec } from "./integer.ts";

/** The power of two that operands are scaled by. */
const stepOf = (type: Type): number => (type === Type.F64 ? 128 : 64);
const mantissaBits = (type: Type): number => (type === Type.F64 ? 53 : 23);

/** Scales `x`, which is one of the two others, so that no step meets a denormal. The mask says that only one was scaled. */
export function divideScale(t: Machine, x: Value, divisor: Value, dividend: Value, type: Type): Value {
  const { b } = t;
  const { bias } = layoutOf(type);
  const mode = t.mode.of(type);
  const atLeast = (value: Value, limit: number): Value => b.icompare(Compare.Ge, value, b.int(limit), Sign.Signed);
  const is = (value: Value): Value => (x === value ? b.true : b.equal(x, value));
  const below = exponentField(b, divisor, type);
  const above = exponentField(b, dividend, type);
  const gap = b.isub(above, below);
  const hugeQuotient = atLeast(gap, (3 * (bias + 1)) / 4);
  const tinyDivisor = b.equal(below, b.zero);
  const hugeDivisor = atLeast(below, 2 * bias - 1);
  const tinyQuotient = b.not(atLeast(gap, 2 - bias));
  const up = b.int(stepOf(type));
  const only = (condition: Value, power: Value): Value => b.select(condition, power, b.zero);
  const forHugeDivisor = only(b.or(b.not(tinyQuotient), is(divisor)), b.ineg(up));
  const forOthers = only(b.select(tinyQuotient, is(dividend), b.not(atLeast(above, mantissaBits(type) + 1))), up);
  const power = b.select(
    hugeQuotient,
    only(is(divisor), up),
    b.select(tinyDivisor, up, b.select(hugeDivisor, forHugeDivisor, forOthers)),
  );
  const zero = b.constant(type, 0);
  const hasZero = b.or(
    b.fcompare(Compare.Eq, divisor, zero, mode, type),
    b.fcompare(Compare.Eq, dividend, zero, mode, type),
  );
  setCarry(t, b.and(b.not(hasZero), b.or(hugeQuotient, tinyQuotient)));
  return b.select(hasZero, b.floatOf(type, Number.NaN), b.fmul(x, powerOfTwo(b, power, type), mode, type));
}

/** A fused multiply and add, which undoes the scaling in the lanes of VCC. */
export function divideFmas(t: Machine, x: Value, y: Value, z: Value, type: Type): Value {
  const { b } = t;
  const mode = t.mode.of(type);
  const large = b.icompare(Compare.Gt, exponentField(b, z, type), b.int(layoutOf(type).bias));
  const power = b.select(
    withinExec(t, t.mask(Operand.Vcc)),
    b.select(large, b.int(stepOf(type)), b.int(-stepOf(type))),
    b.zero,
  );
  // The operands may be denormal in any mode.
  return b.fmul(b.fma(x, y, z, mode & Mask.Rounding, type), powerOfTwo(b, power, type), mode, type);
}

/** Gives the quotient its sign, and the results for zeros, infinities and NaNs. */
export function divideFixup(t: Machine, quotient: Value, divisor: Value, dividend: Value, type: Type): Value {
  const { b } = t;
  const mode = t.mode.of(type);
  const zero = b.constant(type, 0);
  const infinity = b.floatOf(type, Number.POSITIVE_INFINITY);
  const is = (value: Value, size: Value): Value => b.fcompare(Compare.Eq, b.fabs(value, type), size, mode, type);
  const gap = b.isub(exponentField(b, dividend, type), exponentField(b, divisor, type));
  const infinite = b.or(is(divisor, zero), is(dividend, infinity));
  const vanishes = b.or(is(divisor, infinity), is(dividend, zero));
  const underflows = b.icompare(Compare.Lt, gap, b.int(type === Type.F64 ? -1075 : -150), Sign.Signed);
  const finite = b.select(b.fcompare(Compare.Eq, quotient, quotient, mode, type), b.fabs(quotient, type), infinity);
  const size = b.select(infinite, infinity, b.select(b.or(vanishes, underflows), zero, finite));
  const sign = b.and(b.xor(topWord(b, divisor), topWord(b, dividend)), b.int(1 << 31));
  const invalid = b.or(b.fcompare(Compare.Unordered, divisor, dividend, mode, type), b.and(infinite, vanishes));
  return b.select(invalid, b.floatOf(type, Number.NaN), withTopWord(b, size, b.or(topWord(b, size), sign)));
}

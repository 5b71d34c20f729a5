// The multiplication of Direct3D 9, in which a zero factor gives +0 even against an infinity or a NaN.
import type { Builder } from "../build/builder.ts";
import { Compare, Denormals, Mask, Op, Type } from "../opcodes.ts";
import { makeForm } from "../ops/form.ts";
import type { Value } from "../program/layout.ts";

enum Bits {
  Exponent = 0x7f80_0000,
  Magnitude = 0x7fff_ffff,
}

/** Whether either factor is zero. Under `Denormals.Flush` a denormal counts as one. */
export function hasZeroFactor(b: Builder, x: Value, y: Value, mode: number, type = Type.F32): Value {
  return b.or(b.fcompare(Compare.Eq, x, b.zero, mode, type), b.fcompare(Compare.Eq, y, b.zero, mode, type));
}

/** `x × y` in f32, or +0 if either is zero. */
export function zeroProduct(b: Builder, x: Value, y: Value, mode: number): Value {
  if (x === y) return b.fmul(x, x, mode);
  return isZero(b, x, mode) || isZero(b, y, mode) ? b.zero : b.pure(makeForm(Op.Mul0, Type.F32, mode), x, y);
}

/** That product, rounded, plus `z`. */
export function zeroProductSum(b: Builder, x: Value, y: Value, z: Value, mode: number): Value {
  if (x === y || isZero(b, x, mode) || isZero(b, y, mode)) return b.fadd(zeroProduct(b, x, y, mode), z, mode);
  // Against an ordinary number, the rule changes only the sign of a zero, which such a term hides.
  const hidesSign = isOrdinary(b, z) || (z === b.zero && (mode & Mask.Rounding) === 0);
  if (hidesSign && (isOrdinary(b, x) || isOrdinary(b, y))) return b.fadd(b.fmul(x, y, mode), z, mode);
  return b.pure(makeForm(Op.Mad0, Type.F32, mode), x, y, z);
}

function isZero(b: Builder, value: Value, mode: number): boolean {
  return b.isConstant(value) && (b.word(value) & (mode & Denormals.Flush ? Bits.Exponent : Bits.Magnitude)) === 0;
}

/** Whether it is a constant that is finite, and neither zero nor denormal. */
function isOrdinary(b: Builder, value: Value): boolean {
  const exponent: Bits = b.isConstant(value) ? b.word(value) & Bits.Exponent : Bits.Exponent;
  return exponent !== Bits.Exponent && exponent > 0;
}

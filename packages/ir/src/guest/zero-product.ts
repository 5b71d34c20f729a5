// The multiplication of Direct3D 9, in which a zero factor gives +0 even against an infinity or a NaN.
import type { Builder } from "../build/builder.ts";
import { Compare, Op, Type } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";

const EXPONENT = 0x7f80_0000;

/** Whether either factor is zero. Under `Denormals.Flush` a denormal counts as one. */
export function hasZeroFactor(b: Builder, x: Value, y: Value, mode: number, type = Type.F32): Value {
  return b.or(b.fcompare(Compare.Eq, x, b.zero, mode, type), b.fcompare(Compare.Eq, y, b.zero, mode, type));
}

/** `x × y` in f32, or +0 if either is zero. */
export function zeroProduct(b: Builder, x: Value, y: Value, mode: number): Value {
  if (x === y) return b.fmul(x, x, mode);
  return guarded(b, hasZeroFactor(b, x, y, mode), x, y, mode);
}

/** The same with either sign of zero, for a term of a sum that cannot be -0. Finite factors then need no test. */
export function zeroProductTerm(b: Builder, x: Value, y: Value, mode: number): Value {
  if (x === y) return b.fmul(x, x, mode);
  const xVanishes = isSurelyFinite(b, y) ? b.false : b.fcompare(Compare.Eq, x, b.zero, mode);
  const yVanishes = isSurelyFinite(b, x) ? b.false : b.fcompare(Compare.Eq, y, b.zero, mode);
  return guarded(b, b.or(xVanishes, yVanishes), x, y, mode);
}

function guarded(b: Builder, vanishes: Value, x: Value, y: Value, mode: number): Value {
  if (vanishes === b.true) return b.zero;
  const product = b.fmul(x, y, mode);
  return vanishes === b.false ? product : b.select(vanishes, b.zero, product);
}

function isSurelyFinite(b: Builder, value: Value): boolean {
  switch (b.op(value)) {
    case Op.Const:
      return isFiniteConstant(b, value);
    case Op.FSaturate:
    case Op.IntToFloat:
      return b.type(value) === Type.F32;
    case Op.FNeg:
    case Op.FAbs:
      return b.type(value) === Type.F32 && isSurelyFinite(b, b.a(value));
    case Op.Select:
      return isFiniteConstant(b, b.b(value)) && isFiniteConstant(b, b.c(value));
    default:
      return false;
  }
}

function isFiniteConstant(b: Builder, value: Value): boolean {
  return b.isConstant(value) && (b.word(value) & EXPONENT) !== EXPONENT;
}

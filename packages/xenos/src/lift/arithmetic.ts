// Shader Model 3's rules, which the vector and the scalar unit share.
import { type Builder, makeForm, type Value } from "@shaderlift/ir";
import { Compare, Denormals, Op, Rounding, Sign, Type } from "@shaderlift/ir/opcodes";
import { Hidden, type Machine } from "./machine.ts";

export const FLUSH = Denormals.Flush;

/** Only "not equal" holds for a NaN. */
export function compare(b: Builder, comparison: Compare, x: Value, y: Value): Value {
  if (b.isConstant(y)) {
    // Truth values travel as 1.0 and 0.0.
    if (b.op(x) === Op.Select && b.isConstant(b.b(x)) && b.isConstant(b.c(x))) {
      return b.select(b.a(x), b.fcompare(comparison, b.b(x), y, FLUSH), b.fcompare(comparison, b.c(x), y, FLUSH));
    }
    // This is how the compiler makes zero, out of any register.
    const isNegatedSize = b.op(x) === Op.FNeg && b.op(b.a(x)) === Op.FAbs;
    if (comparison === Compare.Gt && y === b.zero && isNegatedSize) return b.false;
  }
  return b.fcompare(comparison, x, y, FLUSH);
}

export function asNumber(t: Machine, condition: Value): Value {
  return t.b.select(condition, t.one, t.b.zero);
}

/** With equal operands, this is the machine's move. */
export function maximum(b: Builder, x: Value, y: Value): Value {
  return x === y ? x : b.select(b.fcompare(Compare.Ge, x, y, FLUSH), x, y);
}

export function minimum(b: Builder, x: Value, y: Value): Value {
  return x === y ? x : b.select(b.fcompare(Compare.Lt, x, y, FLUSH), x, y);
}

export function floor(b: Builder, x: Value): Value {
  return b.fround(x, Rounding.Down | FLUSH);
}

/** Truncates a float that is known to fit. */
export function toInteger(b: Builder, x: Value): Value {
  return b.pure(makeForm(Op.FloatToInt, Type.I32, Sign.Signed, Type.F32), x);
}

/** NaN gives the lower bound. */
export function clamp(b: Builder, x: Value, lowest: Value, highest: Value): Value {
  return b.fmin(b.fmax(x, lowest, FLUSH), highest, FLUSH);
}

/** 2 to the power of a small integer. */
export function powerOfTwo(b: Builder, exponent: Value): Value {
  return b.shl(b.iadd(exponent, b.int(127)), b.int(23));
}

export function setAddressRegister(t: Machine, x: Value, rounds: boolean): void {
  const { b } = t;
  const clamped = clamp(b, x, b.float(-256), b.float(255));
  t.set(Hidden.AddressRegister, toInteger(b, floor(b, rounds ? b.fadd(clamped, b.float(0.5), FLUSH) : clamped)));
}

/** Discards the pixel if the condition holds. A vertex has nothing to discard. */
export function kill(t: Machine, condition: Value): Value {
  const { b } = t;
  if (t.isPixelShader) {
    b.beginIf(condition);
    b.demote();
    b.endIf();
  }
  return asNumber(t, condition);
}

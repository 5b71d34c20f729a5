// f32 and f64 ops that keep denormals, on a host that may flush them.
import { Compare, Denormals, Mask, Op, Rounding, Sign, Type } from "../../opcodes.ts";
import { type Form, makeForm, opOf } from "../../ops/form.ts";
import type { Value } from "../../program/layout.ts";
import { isBelow } from "../integers.ts";
import { withDenormals } from "./denormal-mode.ts";
import type { FloatBits } from "./float-bits.ts";

/** Whether flushing may have changed the host's result of an add, multiply, fused multiply-add or division. */
export function mayHaveFlushed(f: FloatBits, op: Op, x: Value, y: Value, result: Value, anyDenormal: Value): Value {
  const { b } = f;
  if (op === Op.FAdd) {
    // Beside a larger operand a denormal is lost in rounding, and no sum is denormal. The limit is one bit, for the or.
    const limit = f.withField(f.type === Type.F32 ? 32 : 64);
    return isBelow(b, b.isub(f.magnitude(b.or(x, y)), f.small(1)), b.isub(limit, f.small(1)));
  }
  const trulyZero = op === Op.FDiv ? f.isZero(x) : b.or(f.isZero(x), f.isZero(y));
  return b.or(anyDenormal, b.and(f.isZero(result), b.not(trulyZero)));
}

/** Any op that never rounds a denormal, or that is approximate and has one operand. */
export function keepDenormals(f: FloatBits, form: Form, x: Value, y: Value): Value {
  const { b } = f;
  const native = withDenormals(form, Denormals.Any);
  switch (opOf(form)) {
    case Op.FMin:
    case Op.FMax: {
      const wins = opOf(form) === Op.FMin ? Compare.Lt : Compare.Gt;
      const first = b.and(b.icompare(wins, rank(f, x), rank(f, y), Sign.Signed), b.not(f.isNan(x)));
      return b.select(b.or(first, f.isNan(y)), x, y);
    }
    case Op.FCompare: {
      const exact = b.icompare(form & Mask.Compare, signedUnits(f, x), signedUnits(f, y), Sign.Signed);
      return b.select(b.and(f.isTiny(x), f.isTiny(y)), exact, b.pure(native, x, y));
    }
    case Op.FSaturate: {
      // Negative values do not reach the host either: lavapipe 26.2 can make -0 of them.
      const isLow = b.icompare(Compare.Lt, x, f.smallestNormal, Sign.Signed);
      return b.select(isLow, b.imax(x, f.small(0), Sign.Signed), b.pure(native, x));
    }
    case Op.FRound:
      return b.pure(native, seesDenormals(form) ? f.standIn(x) : x);
    case Op.Sin:
      return b.select(f.isTiny(x), x, b.pure(native, x));
    case Op.Exp2: {
      const tiny = b.fcompare(Compare.Lt, x, b.float(1 - f.bias), Denormals.Any);
      const power = b.pure(native, b.select(tiny, b.fadd(x, b.float(-f.unitExponent), Denormals.Any), x));
      return b.select(
        tiny,
        b.pure(makeForm(Op.FloatToInt, Type.I32, 0, Type.F32), b.fround(power, Denormals.Any)),
        power,
      );
    }
    case Op.Cos:
      return b.pure(native, x);
    default:
      return scaled(f, native, x);
  }
}

/** Whether a denormal operand can give another result than a zero would. */
export function seesDenormals(form: Form): boolean {
  const op = opOf(form);
  const rounding: Rounding = form & Mask.Rounding;
  if (op === Op.FRound) return rounding === Rounding.Up || rounding === Rounding.Down;
  return op !== Op.Cos && op !== Op.Exp2;
}

/** A root or a logarithm. A denormal is scaled up by an even power of two, and the result scaled back. */
function scaled(f: FloatBits, native: Form, x: Value): Value {
  const { b, type } = f;
  const tiny = f.isTiny(x);
  const odd = f.unitExponent & 1;
  const exponent = odd - f.unitExponent;
  const raised = b.fmul(f.units(x, type), f.powerOfTwo(odd), Denormals.Any, type);
  const result = b.pure(native, b.select(tiny, b.or(raised, f.sign(x)), x));
  if (opOf(native) === Op.Log2) return b.fsub(result, b.select(tiny, b.float(exponent), b.zero), Denormals.Any);
  const factor = f.powerOfTwo(opOf(native) === Op.Rsq ? exponent / 2 : -exponent / 2);
  return b.fmul(result, b.select(tiny, factor, f.powerOfTwo(0)), Denormals.Any, type);
}

/** A signed integer that orders as the float does, with -0 below +0. */
function rank(f: FloatBits, x: Value): Value {
  const { b } = f;
  return b.xor(x, b.shr(b.shr(x, b.int(f.width - 1), Sign.Signed), b.int(1)));
}

/** The same, with both zeros equal. */
function signedUnits(f: FloatBits, x: Value): Value {
  return f.b.select(f.isNegative(x), f.b.ineg(f.magnitude(x)), x);
}

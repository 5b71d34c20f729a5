// Exact arithmetic in the next wider type, which holds any product and never sees a denormal of its own.
import { Compare, Denormals, Mask, Op, Rounding } from "../../opcodes.ts";
import type { Value } from "../../program/layout.ts";
import { oneIf } from "../integers.ts";
import type { FloatBits } from "./float-bits.ts";

/** An add, multiply or fused multiply-add of widened operands, such that narrowing the result rounds only once. */
export function wideArithmetic(wide: FloatBits, op: Op, mode: number, x: Value, y: Value, z: Value): Value {
  const { b, type } = wide;
  const rounding: Rounding = mode & Mask.Rounding;
  // Rounding one add twice to nearest is harmless with more than twice the precision.
  if (op === Op.FAdd && rounding === Rounding.Nearest) return b.fadd(x, y, Denormals.Any, type);
  if (op === Op.FAdd) return sumToOdd(wide, x, y, rounding);
  const product = b.fmul(x, y, Denormals.Any, type);
  return op === Op.FMul ? product : sumToOdd(wide, product, z, rounding);
}

/**
 * An inexact sum takes the neighbour whose last bit is set, so it never looks like a tie or an exact value.
 * The method is Boldo and Melquiond's "Emulation of FMA and correctly rounded sums", with Knuth's error term.
 */
function sumToOdd(wide: FloatBits, x: Value, y: Value, rounding: Rounding): Value {
  const { b, type } = wide;
  const sum = b.fadd(x, y, Denormals.Any, type);
  const fromY = b.fsub(sum, x, Denormals.Any, type);
  const errorInX = b.fsub(x, b.fsub(sum, fromY, Denormals.Any, type), Denormals.Any, type);
  const error = b.fadd(errorInX, b.fsub(y, fromY, Denormals.Any, type), Denormals.Any, type);
  const truncated = b.isub(sum, oneIf(b, wide.isNegative(b.xor(sum, error)), wide.holder));
  // The error is NaN where the sum is not finite.
  const inexact = b.fcompare(Compare.Ne, error, wide.small(0), Denormals.Any, type);
  const odd = b.select(inexact, b.or(truncated, wide.small(1)), sum);
  return rounding === Rounding.Down ? b.select(wide.isZero(sum), wide.sign(b.or(x, y)), odd) : odd;
}

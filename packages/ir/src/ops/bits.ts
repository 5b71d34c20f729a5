import type { Form } from "./form.ts";

/** A value at run time: 0 or 1 for a boolean, a signed 32-bit number for a word, an unsigned BigInt for 64 bits. */
export type Bits = number | bigint;

/** Computes a pure op. Operands that the op does not take are ignored. */
export type Evaluator = (a: Bits, b: Bits, c: Bits) => Bits;

/** Gives the evaluator for one form of an op. */
export type Semantics = (form: Form) => Evaluator;

const scratch = new DataView(new ArrayBuffer(8));

/** The word that holds `value` rounded to the nearest f32. */
export function f32Bits(value: number): number {
  scratch.setFloat32(0, value);
  return scratch.getInt32(0);
}

/** The number that an f32's bits stand for. */
export function f32Value(bits: number): number {
  scratch.setInt32(0, bits);
  return scratch.getFloat32(0);
}

/** A number's bits as an f64, unsigned. */
export function f64Bits(value: number): bigint {
  scratch.setFloat64(0, value);
  return scratch.getBigUint64(0);
}

/** The number that an f64's bits stand for. */
export function f64Value(bits: bigint): number {
  scratch.setBigUint64(0, bits);
  return scratch.getFloat64(0);
}

/**
 * Rounds `nearest + error` to the neighbouring double whose last bit is set, unless it is exact. Rounding that to a
 * narrower format then gives what one rounding would (Boldo and Melquiond, 2008).
 */
export function roundToOdd(nearest: number, error: number): number {
  scratch.setFloat64(0, nearest);
  if (error === 0 || scratch.getUint8(7) & 1) return nearest;
  const low = scratch.getUint32(4) + (error > 0 === nearest > 0 ? 1 : -1);
  if (low < 0) scratch.setUint32(0, scratch.getUint32(0) - 1);
  scratch.setUint32(4, low);
  return scratch.getFloat64(0);
}

/** The power of two at or just below the magnitude of a normal double. */
export function leadingPower(value: number): number {
  scratch.setFloat64(0, value);
  scratch.setInt32(0, scratch.getInt32(0) & 0x7ff0_0000);
  scratch.setInt32(4, 0);
  return scratch.getFloat64(0);
}

/** The value of the f16 in the low half of `bits`. */
export function f16Value(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (fraction + 0x400) * 2 ** (exponent - 25);
}

/** Two words as 64 unsigned bits. */
export function joinWords(low: number, high: number): bigint {
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** Bits 0 to 31, signed. */
export function lowWord(bits: bigint): number {
  return Number(BigInt.asIntN(32, bits));
}

/** Bits 32 to 63, signed. */
export function highWord(bits: bigint): number {
  return lowWord(bits >> 32n);
}

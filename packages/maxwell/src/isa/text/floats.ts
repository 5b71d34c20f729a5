// Float immediates, spelled as nvdisasm spells them. An f64 is held as its high word, since the low one is always 0.

import { FloatFormat, highWord, joinWords, lowWord } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";

export type FloatName = "f16" | "f32" | "f64";

export const FLOAT_PATTERN = "[-+]?(?:INF|[QS]NAN|(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:E[-+]?\\d+)?)";

const SIGN = { f16: 0x8000, f32: 2 ** 31, f64: 2 ** 31 };
const QUIET_NAN = { f16: 0x7e00, f32: 0x7fc00000, f64: 0x7ff80000 };
const SIGNALLING_NAN = { f16: 0x7d00, f32: 0x7fa00000, f64: 0x7ff40000 };
const F64_QUIET_BIT = 0x80000;

const codecs: Partial<Record<FloatName, FloatFormat>> = {};

function codec(format: FloatName): FloatFormat {
  codecs[format] ??= new FloatFormat(format === "f16" ? Type.F16 : format === "f32" ? Type.F32 : Type.F64, 0);
  return codecs[format];
}

function numberOf(bits: number, format: FloatName): number {
  return codec(format).read(format === "f64" ? joinWords(0, bits) : bits);
}

function bitsOf(number: number, format: FloatName): number | undefined {
  const bits = codec(format).write(number);
  if (typeof bits === "number") return bits >>> 0;
  return lowWord(bits) === 0 ? highWord(bits) >>> 0 : undefined;
}

/** Like `toExponential`, but a tie goes to the even digit, as in C. */
function exponential(magnitude: number, decimals: number): [mantissa: string, exponent: number] {
  // oxlint-disable-next-line number-arg-out-of-range -- the limit has been 100 since ES2018
  const exact = magnitude.toExponential(100);
  const tieDown = /^[02468]50*e/.test(exact.slice(decimals + 1));
  const [mantissa, exponent] = (tieDown ? exact : magnitude.toExponential(decimals)).split("e");
  return [mantissa.slice(0, decimals + 2), Number(exponent)];
}

function withExponent(mantissa: string, exponent: number): string {
  return `${mantissa}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** C's `%.20e` from a billion up, and `%.20g` below. */
function decimal(magnitude: number): string {
  if (magnitude >= 1e9) return withExponent(...exponential(magnitude, 20));
  // With at most fifteen digits, the shortest spelling is the exact one.
  if (Number.isInteger(magnitude * 64)) return String(magnitude);
  const [mantissa, exponent] = exponential(magnitude, 19);
  const trimmed = (text: string): string => text.replace(/\.?0*$/, "");
  if (exponent < -4) return withExponent(trimmed(mantissa), exponent);
  const digits = "0".repeat(Math.max(-exponent, 0)) + mantissa.replace(".", "");
  const point = Math.max(exponent, 0) + 1;
  return digits.slice(0, point) + trimmed(`.${digits.slice(point)}`);
}

export function printFloat(bits: number, format: FloatName): string {
  const number = numberOf(bits, format);
  const negative = bits >= SIGN[format];
  const sign = negative ? "-" : "+";
  if (Number.isNaN(number)) return `${sign}${format === "f64" && !(bits & F64_QUIET_BIT) ? "SNAN" : "QNAN"} `;
  if (!Number.isFinite(number)) return `${sign}INF `;
  if (Object.is(number, -0)) return "-0.0 ";
  return (negative ? "-" : "") + decimal(Math.abs(number));
}

/** The bits of the nearest value to upper-case text that matches `FLOAT_PATTERN`, unless it is out of reach. */
export function parseFloatBits(text: string, format: FloatName): number | undefined {
  const sign = text.startsWith("-") ? SIGN[format] : 0;
  const magnitude = text.replace(/^[-+]/, "");
  if (magnitude === "QNAN") return sign + QUIET_NAN[format];
  if (magnitude === "SNAN") return sign + SIGNALLING_NAN[format];
  const bits = bitsOf(magnitude === "INF" ? Number.POSITIVE_INFINITY : Number(magnitude), format);
  if (bits === undefined || Number.isFinite(numberOf(bits, format)) === (magnitude === "INF")) return undefined;
  return sign + bits;
}

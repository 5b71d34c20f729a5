import { Mask, Rounding, Type } from "../opcodes.ts";
import { type Bits, roundToOdd, type Semantics } from "./bits.ts";
import { FloatFormat, TO_INTEGRAL, toExact } from "./float-format.ts";
import { sourceOf, typeOf } from "./form.ts";
import { holds, integerReader } from "./integer-semantics.ts";

/** An op whose result is that of `compute` on doubles, rounded to the result's type. */
function onDoubles(compute: (a: number, b: number) => number): Semantics {
  return (form) => {
    const source = new FloatFormat(sourceOf(form), form);
    const result = new FloatFormat(typeOf(form), form);
    if (compute.length === 1) return (a) => result.write(compute(source.read(a), 0));
    return (a, b) => result.write(compute(source.read(a), source.read(b)));
  };
}

/** `a × b + c` with one rounding. */
function fused(format: FloatFormat, a: number, b: number, c: number): Bits {
  if (!Number.isFinite(a) || !Number.isFinite(b)) return format.write(a * b + c);
  if (!Number.isFinite(c)) return format.write(c);
  if (format.type !== Type.F64) {
    // Products of narrow floats are exact in a double, and Knuth's two-sum gives what the sum loses.
    const product = a * b;
    const sum = product + c;
    const added = sum - product;
    const lost = product - (sum - added) + (c - added);
    return sum === 0 ? cancelled(format, a, b, c) : format.write(roundToOdd(sum, lost));
  }
  const [x, y, z] = [toExact(a), toExact(b), toExact(c)];
  const exponent = Math.min(x.exponent + y.exponent, z.exponent);
  const mantissa =
    ((x.mantissa * y.mantissa) << BigInt(x.exponent + y.exponent - exponent)) +
    (z.mantissa << BigInt(z.exponent - exponent));
  return mantissa === 0n ? cancelled(format, a, b, c) : format.writeExact({ mantissa, exponent });
}

/** A sum that cancels is +0, but -0 when rounding down. */
function cancelled(format: FloatFormat, a: number, b: number, c: number): Bits {
  return format.write(format.rounding === Rounding.Down ? -(-a * b - c) : a * b + c);
}

/**
 * Rounding twice to nearest is harmless for one add or multiply. So only the directed modes need `fused`, and doubles
 * that flush, which JavaScript would round as denormals.
 */
function arithmetic(
  nearest: (a: number, b: number) => number,
  directed: (format: FloatFormat, a: number, b: number) => Bits,
): Semantics {
  return (form) => {
    const format = new FloatFormat(typeOf(form), form);
    const isOnDoubles = format.rounding === Rounding.Nearest && !(format.type === Type.F64 && format.flushes);
    if (isOnDoubles) return onDoubles(nearest)(form);
    return (a, b) => directed(format, format.read(a), format.read(b));
  };
}

export const add = arithmetic(
  (a, b) => a + b,
  (format, a, b) => fused(format, a, 1, b),
);
export const subtract = arithmetic(
  (a, b) => a - b,
  (format, a, b) => fused(format, a, 1, -b),
);
export const multiply = arithmetic(
  (a, b) => a * b,
  (format, a, b) => (a === 0 || b === 0 ? format.write(a * b) : fused(format, a, b, 0)),
);

export const zeroProduct: Semantics = (form) => {
  const format = new FloatFormat(Type.F32, form);
  const product = multiply(form);
  return (a, b) => (format.read(a) === 0 || format.read(b) === 0 ? 0 : product(a, b, 0));
};

export const zeroProductSum: Semantics = (form) => {
  const product = zeroProduct(form);
  const sum = add(form);
  return (a, b, c) => sum(product(a, b, 0), c, 0);
};

export const fma: Semantics = (form) => {
  const format = new FloatFormat(typeOf(form), form);
  return (a, b, c) => fused(format, format.read(a), format.read(b), format.read(c));
};

export const minimum = onDoubles((a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b)));
export const maximum = onDoubles((a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.max(a, b)));
export const saturate = onDoubles((a) => (a > 0 ? Math.min(a, 1) : 0));
export const fraction = onDoubles((a) => a - Math.floor(a));
export const convert = onDoubles((a) => a);
export const divide = onDoubles((a, b) => a / b);
export const sqrt = onDoubles(Math.sqrt);
export const rsq = onDoubles((a) => 1 / Math.sqrt(a));
export const exp2 = onDoubles((a) => 2 ** a);
export const log2 = onDoubles(Math.log2);
export const sin = onDoubles(Math.sin);
export const cos = onDoubles(Math.cos);

/** The curve's pieces after the first: the 8-bit code where each starts, its slope in 10-bit steps, and its intercept. */
export const GAMMA_PIECES = [
  [64, 2, -64],
  [96, 4, -256],
  [192, 8, -1024],
] as const;

export const degamma = onDoubles((a) => {
  const { fround } = Math;
  const code = a > 0 ? Math.min(a, 1) : 0;
  const [, slope, intercept] = GAMMA_PIECES.findLast(([start]) => code >= fround(start / 255)) ?? [0, 1, 0];
  const steps = fround(fround(code * 255) * slope + intercept);
  return fround(steps + Math.floor((steps * slope) / 1024)) * fround(1 / 1023);
});

export const negate: Semantics = (form) => {
  if (typeOf(form) === Type.F64) return (a) => (a as bigint) ^ (1n << 63n);
  return typeOf(form) === Type.F16 ? (a) => ((a as number) ^ 0x8000) & 0xffff : (a) => (a as number) ^ (1 << 31);
};

export const absolute: Semantics = (form) => {
  if (typeOf(form) === Type.F64) return (a) => BigInt.asUintN(63, a as bigint);
  return typeOf(form) === Type.F16 ? (a) => (a as number) & 0x7fff : (a) => (a as number) & 0x7fff_ffff;
};

export const round: Semantics = (form) => onDoubles(TO_INTEGRAL[(form & Mask.Rounding) as Rounding])(form);

export const compare: Semantics = (form) => {
  const format = new FloatFormat(sourceOf(form), form);
  return (a, b) => holds(form, format.read(a), format.read(b));
};

export const toInteger: Semantics = (form) => {
  const format = new FloatFormat(sourceOf(form), 0);
  if (typeOf(form) === Type.I32) return (a) => format.read(a) | 0;
  return (a) => {
    const value = format.read(a);
    return Number.isFinite(value) ? BigInt.asUintN(64, BigInt(Math.trunc(value))) : 0n;
  };
};

export const fromInteger: Semantics = (form) => {
  const format = new FloatFormat(typeOf(form), form);
  const read = integerReader(form);
  if (sourceOf(form) === Type.I32) return (a) => format.write(read(a) as number);
  return (a) => format.writeExact({ mantissa: read(a) as bigint, exponent: 0 });
};

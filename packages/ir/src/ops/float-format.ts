// Reading and correctly rounding IEEE 754 values of each width, in each rounding mode.
import { Denormals, Mask, Rounding, Type } from "../opcodes.ts";
import { type Bits, f16Value, f32Bits, f32Value, f64Bits, f64Value, leadingPower } from "./bits.ts";

/** The finite number `mantissa × 2^exponent`, with no rounding. */
export interface Exact {
  readonly mantissa: bigint;
  readonly exponent: number;
}

interface Format {
  /** Significant bits, the hidden one included. */
  readonly precision: number;
  readonly minExponent: number;
  readonly largest: number;
  decode(bits: Bits): number;
  /** `value` must be representable. */
  encode(value: number): Bits;
}

const HALF: Format = { precision: 11, minExponent: -14, largest: 65504, decode: f16Value, encode: encodeHalf };
const SINGLE: Format = {
  precision: 24,
  minExponent: -126,
  largest: 2 ** 128 - 2 ** 104,
  decode: f32Value,
  encode: (value) => (Number.isNaN(value) ? 0x7fff_ffff : f32Bits(value)),
};
const DOUBLE: Format = {
  precision: 53,
  minExponent: -1022,
  largest: Number.MAX_VALUE,
  decode: f64Value,
  encode: (value) => (Number.isNaN(value) ? 0x7fff_ffff_ffff_ffffn : f64Bits(value)),
};

function encodeHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7fff;
  const sign = (f32Bits(value) >>> 16) & 0x8000;
  const magnitude = Math.abs(value);
  if (magnitude < 2 ** -14) return sign | (magnitude * 2 ** 24);
  return sign | Math.min((f32Bits(magnitude) >> 13) - (112 << 10), 0x7c00);
}

/** The nearest integer, with ties to the even one. */
export function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

export const TO_INTEGRAL: Record<Rounding, (value: number) => number> = {
  [Rounding.Nearest]: roundToEven,
  [Rounding.Down]: Math.floor,
  [Rounding.Up]: Math.ceil,
  [Rounding.Zero]: Math.trunc,
};

export function toExact(finite: number): Exact {
  const bits = f64Bits(Math.abs(finite));
  const biased = Number(bits >> 52n);
  const magnitude = BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n);
  return { mantissa: finite < 0 ? -magnitude : magnitude, exponent: Math.max(biased, 1) - 1075 };
}

/** One float type under one rounding and denormal mode. A result is rounded to all of its bits before it is flushed. */
export class FloatFormat {
  readonly rounding: Rounding;
  private readonly format: Format;
  private readonly smallestNormal: number;
  /** Magnitudes below this become zero. */
  private readonly flushBelow: number;

  constructor(
    readonly type: Type,
    mode: number,
  ) {
    this.format = type === Type.F16 ? HALF : type === Type.F64 ? DOUBLE : SINGLE;
    this.rounding = mode & Mask.Rounding;
    this.smallestNormal = 2 ** this.format.minExponent;
    this.flushBelow = (mode & Mask.Denormals) === Denormals.Flush ? this.smallestNormal : 0;
  }

  get flushes(): boolean {
    return this.flushBelow > 0;
  }

  read(bits: Bits): number {
    return this.flush(this.format.decode(bits));
  }

  /** Rounds a double to this format. */
  write(value: number): Bits {
    if (this.type === Type.F64 || value === 0 || !Number.isFinite(value)) return this.encode(value);
    const isTiny = Math.abs(value) < this.flushBelow;
    if (this.type === Type.F32 && this.rounding === Rounding.Nearest && !isTiny) return this.encode(Math.fround(value));
    const finest = isTiny ? this.smallestNormal / 2 : this.smallestNormal;
    const unit = Math.max(leadingPower(value), finest) / (1 << (this.format.precision - 1));
    return this.encodeRounded(Math.abs(TO_INTEGRAL[this.rounding](value / unit)) * unit, value < 0);
  }

  writeExact({ mantissa, exponent }: Exact): Bits {
    const { precision, minExponent } = this.format;
    const negative = mantissa < 0n;
    const magnitude = negative ? -mantissa : mantissa;
    const leading = exponent + magnitude.toString(2).length - 1;
    const isTiny = this.flushes && leading < minExponent;
    const unit = Math.max((isTiny ? leading : Math.max(leading, minExponent)) - precision + 1, exponent);
    const dropped = BigInt(unit - exponent);
    const kept = magnitude >> dropped;
    const rest = magnitude - (kept << dropped);
    const nearest = this.rounding === Rounding.Nearest;
    const up = nearest ? 2n * rest + (kept & 1n) > 1n << dropped : this.roundsAway(negative) && rest > 0n;
    const rounded = up ? kept + 1n : kept;
    if (isTiny) return this.encodeRounded(rounded >> BigInt(minExponent - unit) ? this.smallestNormal : 0, negative);
    return this.encodeRounded(Number(rounded) * 2 ** unit, negative);
  }

  private roundsAway(negative: boolean): boolean {
    return this.rounding === (negative ? Rounding.Down : Rounding.Up);
  }

  /** `magnitude` has this format's precision, but may be too large for it. */
  private encodeRounded(magnitude: number, negative: boolean): Bits {
    const { largest } = this.format;
    const overflows = this.rounding === Rounding.Nearest || this.roundsAway(negative);
    const limited = magnitude <= largest ? magnitude : overflows ? Number.POSITIVE_INFINITY : largest;
    return this.encode(negative ? -limited : limited);
  }

  private encode(value: number): Bits {
    return this.format.encode(this.flush(value));
  }

  private flush(value: number): number {
    if (value === 0 || !(Math.abs(value) < this.flushBelow)) return value;
    return value < 0 ? -0 : 0;
  }
}

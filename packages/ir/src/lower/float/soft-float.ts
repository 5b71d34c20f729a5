// Exact f32 and f64 arithmetic in integer instructions alone, for any rounding and with or without denormals.
// A "limb" is an integer as wide as the float. Sums are formed in two limbs, which hold a whole product.
import type { Builder } from "../../build/builder.ts";
import { Compare, Denormals, Mask, Rounding, Sign } from "../../opcodes.ts";
import type { Value } from "../../program/layout.ts";
import { highestBit, isBelow, isNegative, isZero, lowestWord, oneIf, productHigh, shiftSticky } from "../integers.ts";
import { type FloatBits, roundsAway } from "./float-bits.ts";

/** Bits left free at the top of a term: one for a product of two or more, one for a carry, one for a sign. */
const HEADROOM = 3;
/** Zero's exponent. It stays below every other when it is multiplied by the largest number. */
const ZERO_EXPONENT = -8192;

interface Limbs {
  readonly high: Value;
  readonly low: Value;
}

/** A finite number. The exponent is biased, and is that of the bit below the headroom. */
interface Term extends Limbs {
  readonly negative: Value;
  readonly exponent: Value;
}

export class SoftFloat {
  private readonly b: Builder;
  private readonly rounding: Rounding;
  private readonly denormals: Denormals;

  constructor(
    private readonly f: FloatBits,
    mode: number,
  ) {
    this.b = f.b;
    this.rounding = mode & Mask.Rounding;
    this.denormals = mode & Mask.Denormals;
  }

  add(x: Value, y: Value): Value {
    const { b, f } = this;
    const finite = b.and(f.isFinite(x), f.isFinite(y));
    return b.select(finite, this.sum(this.unpack(x), this.unpack(y)), b.fadd(x, y, Denormals.Any, f.type));
  }

  multiply(x: Value, y: Value): Value {
    const { b, f } = this;
    const product = this.product(x, y);
    const finite = b.and(f.isFinite(x), f.isFinite(y));
    return b.select(finite, this.round(product, product.negative), this.specialProduct(x, y));
  }

  fma(x: Value, y: Value, z: Value): Value {
    const { b, f } = this;
    const sum = b.select(f.isFinite(z), this.sum(this.product(x, y), this.unpack(z)), z);
    const special = b.fadd(this.specialProduct(x, y), z, Denormals.Any, f.type);
    return b.select(b.and(f.isFinite(x), f.isFinite(y)), sum, special);
  }

  /** As precise as the host's division of normal numbers, which it uses. */
  divide(x: Value, y: Value): Value {
    const { b, f } = this;
    const dividend = this.unpack(x);
    const divisor = this.unpack(y);
    const quotient = this.unpack(b.fdiv(this.mantissa(dividend), this.mantissa(divisor), Denormals.Any, f.type));
    const exponent = b.iadd(quotient.exponent, b.isub(dividend.exponent, divisor.exponent));
    const negative = b.xor(dividend.negative, divisor.negative);
    const ordinary = b.and(b.and(f.isFinite(x), f.isFinite(y)), b.not(b.or(f.isZero(x), f.isZero(y))));
    const rounded = this.round({ negative, exponent, high: quotient.high, low: quotient.low }, negative);
    return b.select(ordinary, rounded, b.fdiv(f.standIn(x), f.standIn(y), Denormals.Any, f.type));
  }

  /** How far a significand moves up to become a term's high limb. */
  private get alignment(): number {
    return this.f.width - this.f.fractionBits - 1 - HEADROOM;
  }

  /** A term's significand as a float from 1 up to 2. */
  private mantissa({ high }: Term): Value {
    const { b, f } = this;
    return b.iadd(b.shr(high, b.int(this.alignment)), f.withField(f.bias - 1));
  }

  /** The product where a factor is infinite or NaN. */
  private specialProduct(x: Value, y: Value): Value {
    const { b, f } = this;
    if (this.denormals === Denormals.Keep) return b.fmul(f.standIn(x), f.standIn(y), Denormals.Any, f.type);
    return b.fmul(f.flush(x), f.flush(y), Denormals.Any, f.type);
  }

  private unpack(x: Value): Term {
    const { b, f } = this;
    const tiny = f.isTiny(x);
    const fraction = b.and(x, f.lowBits(f.fractionBits));
    let exponent = lowestWord(b, b.shr(f.magnitude(x), b.int(f.fractionBits)));
    let significand = b.select(tiny, f.small(0), b.or(fraction, f.smallestNormal));
    let zero = tiny;
    if (this.denormals === Denormals.Keep) {
      const shift = b.isub(b.int(f.fractionBits), highestBit(b, fraction));
      exponent = b.select(tiny, b.isub(b.int(1), shift), exponent);
      significand = b.select(tiny, b.shl(fraction, shift), significand);
      zero = f.isZero(x);
    }
    return {
      negative: f.isNegative(x),
      exponent: b.select(zero, b.int(ZERO_EXPONENT), exponent),
      high: b.shl(significand, b.int(this.alignment)),
      low: f.small(0),
    };
  }

  private product(x: Value, y: Value): Term {
    const { b, f } = this;
    const first = this.unpack(x);
    const second = this.unpack(y);
    const left = b.shl(first.high, b.int(HEADROOM));
    const right = b.shl(second.high, b.int(1));
    return {
      negative: b.xor(first.negative, second.negative),
      exponent: b.isub(b.iadd(first.exponent, second.exponent), b.int(f.bias)),
      high: productHigh(b, left, right),
      low: b.imul(left, right),
    };
  }

  private sum(x: Term, y: Term): Value {
    const { b, f } = this;
    const swap = b.icompare(Compare.Lt, x.exponent, y.exponent, Sign.Signed);
    const exponent = b.imax(x.exponent, y.exponent, Sign.Signed);
    const distance = b.isub(exponent, b.imin(x.exponent, y.exponent, Sign.Signed));
    const larger = this.choose(swap, y, x);
    const smaller = this.negateIf(b.xor(x.negative, y.negative), this.shiftDown(this.choose(swap, x, y), distance));
    const low = b.iadd(larger.low, smaller.low);
    const high = b.iadd(b.iadd(larger.high, smaller.high), oneIf(b, isBelow(b, low, larger.low), f.holder));
    const flipped = isNegative(b, high);
    const size = this.negateIf(flipped, { high, low });
    const negative = b.xor(b.select(swap, y.negative, x.negative), flipped);
    const zeroIsNegative =
      this.rounding === Rounding.Down ? b.or(x.negative, y.negative) : b.and(x.negative, y.negative);
    return this.round({ negative, exponent, high: size.high, low: size.low }, zeroIsNegative);
  }

  private choose(condition: Value, x: Limbs, y: Limbs): Limbs {
    return { high: this.b.select(condition, x.high, y.high), low: this.b.select(condition, x.low, y.low) };
  }

  private negateIf(condition: Value, x: Limbs): Limbs {
    const { b } = this;
    const high = b.iadd(b.not(x.high), oneIf(b, isZero(b, x.low), this.f.holder));
    return this.choose(condition, { high, low: b.ineg(x.low) }, x);
  }

  /** Bits that fall off the end leave the lowest one set. */
  private shiftDown({ high, low }: Limbs, distance: Value): Limbs {
    const { b, f } = this;
    const count = b.imin(distance, b.int(2 * f.width - 1));
    const near = isBelow(b, count, b.int(f.width));
    const upper = b.select(near, high, f.small(0));
    const lower = b.select(near, low, b.or(high, oneIf(b, b.not(isZero(b, low)), f.holder)));
    const crossing = b.shl(b.shl(upper, b.int(1)), b.not(count));
    return { high: b.shr(upper, count), low: b.or(shiftSticky(b, lower, b.and(count, b.int(f.width - 1))), crossing) };
  }

  private round({ negative, exponent, high, low }: Term, zeroIsNegative: Value): Value {
    const { b, f } = this;
    const short = isZero(b, high);
    const top = b.select(short, low, high);
    const rest = b.select(short, f.small(0), low);
    const leading = highestBit(b, top);
    const shift = b.not(leading);
    const sticky = oneIf(b, b.not(isZero(b, b.shl(rest, shift))), f.holder);
    const significand = b.or(b.or(b.shl(top, shift), b.shr(b.shr(rest, b.int(1)), leading)), sticky);
    const offset = b.select(short, b.int(HEADROOM + 1 - 2 * f.width), b.int(HEADROOM + 1 - f.width));
    const magnitude = this.encode(negative, b.iadd(b.iadd(exponent, leading), offset), significand);
    const zero = isZero(b, top);
    return f.withSign(b.select(zero, f.small(0), magnitude), b.select(zero, zeroIsNegative, negative));
  }

  /** The significand's top bit is set, and has the exponent. */
  private encode(negative: Value, exponent: Value, significand: Value): Value {
    const { b, f, rounding } = this;
    const flushes = this.denormals === Denormals.Flush;
    const field = flushes ? exponent : b.imax(exponent, b.int(1), Sign.Signed);
    // Two bits stay below the last place: the half, and whether anything is below that.
    const dropped = b.iadd(b.isub(field, exponent), b.int(f.width - f.fractionBits - 3));
    const kept = shiftSticky(b, significand, b.imin(dropped, b.int(f.width - 1)));
    const nearest = rounding === Rounding.Nearest;
    const away = nearest ? b.true : roundsAway(b, rounding, negative);
    const increment = nearest
      ? b.iadd(b.and(b.shr(kept, b.int(2)), f.small(1)), f.small(1))
      : b.select(away, f.small(3), f.small(0));
    // The hidden bit, and any carry out of the fraction, add to the field.
    const base = f.toField(b.isub(b.imin(field, b.int(f.maxField)), b.int(1)));
    const bits = b.iadd(base, b.shr(b.iadd(kept, increment), b.int(2)));
    const limited = b.imin(bits, b.isub(f.infinity, oneIf(b, b.not(away), f.holder)));
    return flushes ? b.select(b.or(isNegative(b, exponent), f.isTiny(limited)), f.small(0), limited) : limited;
  }
}

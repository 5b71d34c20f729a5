// IEEE 754 from its definitions, in exact integers and with no float arithmetic: an oracle for the evaluators.

export type Direction = "nearest" | "down" | "up" | "zero";

/** A real number is held as a multiple of 2^-SCALE, which is fine enough for the product of any two doubles. */
export const SCALE = 2200n;

export class Ieee {
  readonly signBit: bigint;
  readonly infinity: bigint;
  private readonly bias: bigint;

  constructor(
    exponentBits: bigint,
    readonly fractionBits: bigint,
  ) {
    this.signBit = 1n << (exponentBits + fractionBits);
    this.infinity = ((1n << exponentBits) - 1n) << fractionBits;
    this.bias = (1n << (exponentBits - 1n)) - 1n;
  }

  get one(): bigint {
    return this.bias << this.fractionBits;
  }

  isNegative = (bits: bigint): boolean => bits >= this.signBit;
  isNaN = (bits: bigint): boolean => bits % this.signBit > this.infinity;
  isInfinite = (bits: bigint): boolean => bits % this.signBit === this.infinity;
  isZero = (bits: bigint): boolean => bits % this.signBit === 0n;
  withSign = (magnitude: bigint, negative: boolean): bigint => magnitude + (negative ? this.signBit : 0n);
  flush = (bits: bigint): bigint => (bits & this.infinity ? bits : bits & this.signBit);

  /** Infinity counts as the power of two that follows the largest number. */
  value(bits: bigint): bigint {
    const exponent = (bits % this.signBit) >> this.fractionBits;
    const fraction = bits % (1n << this.fractionBits);
    const significand = exponent ? fraction + (1n << this.fractionBits) : fraction;
    const magnitude = significand << (SCALE + (exponent || 1n) - this.bias - this.fractionBits);
    return this.isNegative(bits) ? -magnitude : magnitude;
  }

  /** Finds the two neighbours by bisection, since magnitudes ascend with their bits. */
  round(exact: bigint, direction: Direction, negative = exact < 0n): bigint {
    const magnitude = exact < 0n ? -exact : exact;
    let below = 0n;
    for (let step = this.signBit >> 1n; step > 0n; step >>= 1n) {
      if (below + step < this.infinity && this.value(below + step) <= magnitude) below += step;
    }
    const [under, over] = [magnitude - this.value(below), this.value(below + 1n) - magnitude];
    const nearer = over < under || (over === under && below % 2n === 1n);
    const away = direction === "nearest" ? nearer : under > 0n && direction === (negative ? "down" : "up");
    return this.withSign(away ? below + 1n : below, negative);
  }

  /** Twice a number has all of its bits where it matters, so that tells whether it rounds to less than a normal one. */
  roundOrFlush(exact: bigint, direction: Direction, negative = exact < 0n): bigint {
    const isTiny = this.round(2n * exact, direction, negative) % this.signBit < 2n << this.fractionBits;
    return isTiny ? this.withSign(0n, negative) : this.round(exact, direction, negative);
  }

  /** `a × b + c`, or `a × b` alone. Gives `undefined` for NaN. */
  fma(a: bigint, b: bigint, c: bigint | undefined, direction: Direction, flushes = false): bigint | undefined {
    const negative = this.isNegative(a) !== this.isNegative(b);
    const addend = c ?? this.withSign(0n, negative);
    if ([a, b, addend].some(this.isNaN)) return undefined;
    if ([a, b].some(this.isInfinite)) {
      const invalid = [a, b].some(this.isZero) || (this.isInfinite(addend) && this.isNegative(addend) !== negative);
      return invalid ? undefined : this.withSign(this.infinity, negative);
    }
    if (this.isInfinite(addend)) return addend;
    const sum = ((this.value(a) * this.value(b)) >> SCALE) + this.value(addend);
    if (sum !== 0n) return flushes ? this.roundOrFlush(sum, direction) : this.round(sum, direction);
    return this.withSign(0n, negative === this.isNegative(addend) ? negative : direction === "down");
  }
}

/** Rounds a real number to an integer. */
export function toWhole(exact: bigint, direction: Direction): bigint {
  const floor = exact >> SCALE;
  const twiceRest = 2n * (exact - (floor << SCALE));
  const nearer = twiceRest > 1n << SCALE || (twiceRest === 1n << SCALE && (floor & 1n) === 1n);
  const rises = direction === "up" || (direction === "zero" && exact < 0n);
  return (direction === "nearest" ? nearer : rises && twiceRest > 0n) ? floor + 1n : floor;
}

export const FORMATS: Readonly<Record<string, Ieee>> = {
  f16: new Ieee(5n, 10n),
  f32: new Ieee(8n, 23n),
  f64: new Ieee(11n, 52n),
};

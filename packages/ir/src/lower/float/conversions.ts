// Exact changes of width. Each takes the host's instruction as far as it is right, and mends the rest.
import { Compare, Denormals, Mask, Op, Rounding, Sign, Type } from "../../opcodes.ts";
import { makeForm } from "../../ops/form.ts";
import type { Value } from "../../program/layout.ts";
import { extend, highestBit, isBelow, isNegative, lowestWord, oneIf } from "../integers.ts";
import { type FloatBits, roundsAway } from "./float-bits.ts";
import { foldsHalves, keptRounded } from "./half-rounding.ts";
import type { HostFloats } from "./host-floats.ts";

export function widen(host: HostFloats, from: FloatBits, to: FloatBits, x: Value, denormals: Denormals): Value {
  const { b } = to;
  const native = host.has(from.type);
  if (host.isExact(makeForm(Op.FConvert, to.type, denormals, from.type)))
    return b.fconvert(to.type, from.type, x, denormals);
  const flushed = denormals !== Denormals.Keep;
  if (native && flushed) return b.fconvert(to.type, from.type, from.flush(x), Denormals.Any);
  const tiny = flushed
    ? to.small(0)
    : b.fmul(from.units(x, to.type), to.powerOfTwo(from.unitExponent), Denormals.Any, to.type);
  if (native) {
    const converted = b.fconvert(to.type, from.type, x, Denormals.Any);
    return b.select(from.isTiny(x), to.withSign(tiny, from.isNegative(x)), converted);
  }
  const aligned = b.shl(extend(b, from.magnitude(x), to.holder), b.int(to.fractionBits - from.fractionBits));
  const rebias = b.select(
    from.isFinite(x),
    to.withField(to.bias - from.bias),
    to.withField(to.maxField - from.maxField),
  );
  return to.withSign(b.select(from.isTiny(x), tiny, b.iadd(aligned, rebias)), from.isNegative(x));
}

export function narrow(host: HostFloats, from: FloatBits, to: FloatBits, x: Value, mode: number): Value {
  const { b } = to;
  const rounding: Rounding = mode & Mask.Rounding;
  const denormals: Denormals = mode & Mask.Denormals;
  let result = narrowToNearest(host, from, to, x, rounding === Rounding.Nearest && denormals !== Denormals.Keep);
  if (rounding !== Rounding.Nearest) {
    if (to.type === Type.F16 && foldsHalves(host.profile)) result = keptRounded(b, result);
    // A directed result is the nearest one or its neighbour, whose bits differ by one.
    // The sign goes first, since NVIDIA's Vulkan driver may flush a half whose double loses it.
    const back = widen(host, to, from, to.magnitude(result), Denormals.Keep);
    const exact = from.magnitude(x);
    const up = oneIf(b, isBelow(b, back, exact));
    const down = b.select(isBelow(b, exact, back), b.int(-1), b.zero);
    const step = b.select(roundsAway(b, rounding, from.isNegative(x)), up, down);
    result = b.iadd(result, b.select(from.isNan(x), b.zero, step));
  }
  return denormals === Denormals.Flush ? b.select(staysTiny(from, to, x, rounding), to.sign(result), result) : result;
}

/** Whether a number is below the narrower type's smallest normal one, even when rounded to that type's precision. */
function staysTiny(from: FloatBits, to: FloatBits, x: Value, rounding: Rounding): Value {
  const { b } = to;
  const dropped = from.fractionBits - to.fractionBits;
  const reach =
    rounding === Rounding.Nearest
      ? b.iadd(from.lowBits(dropped - 1), from.small(1))
      : b.select(roundsAway(b, rounding, from.isNegative(x)), from.lowBits(dropped), from.small(0));
  return isBelow(b, from.magnitude(x), b.isub(from.powerOfTwo(1 - to.bias), reach));
}

function narrowToNearest(host: HostFloats, from: FloatBits, to: FloatBits, x: Value, mayFlush: boolean): Value {
  const { b } = to;
  const native = host.has(to.type) && from.width === 2 * to.width;
  if (native && mayFlush) return b.fconvert(to.type, from.type, x, Denormals.Any);
  if (host.isExact(makeForm(Op.FConvert, to.type, Denormals.Keep, from.type))) return b.fconvert(to.type, from.type, x);
  const magnitude = from.magnitude(x);
  const normal = native ? b.fconvert(to.type, from.type, magnitude, Denormals.Any) : narrowNormal(from, to, x);
  // Next to a number whose last place is the smallest denormal, the host's own add rounds to that place.
  const anchor = from.powerOfTwo(to.unitExponent + from.fractionBits);
  const tiny = b.and(
    lowestWord(b, b.fadd(magnitude, anchor, Denormals.Any, from.type)),
    to.lowBits(to.fractionBits + 1),
  );
  const isTiny = isBelow(b, magnitude, from.powerOfTwo(1 - to.bias));
  return to.withSign(b.select(isTiny, tiny, normal), from.isNegative(x));
}

/** The magnitude of a result that is not denormal. */
function narrowNormal(from: FloatBits, to: FloatBits, x: Value): Value {
  const { b } = to;
  const dropped = from.fractionBits - to.fractionBits;
  const rebiased = b.isub(b.imin(from.magnitude(x), from.powerOfTwo(to.bias + 1)), from.withField(from.bias - to.bias));
  const odd = b.and(b.shr(rebiased, b.int(dropped)), from.small(1));
  const rounded = b.shr(b.iadd(b.iadd(rebiased, from.lowBits(dropped - 1)), odd), b.int(dropped));
  return b.select(from.isNan(x), to.lowBits(to.width - 1), lowestWord(b, rounded));
}

/** An integer to f32 or f64 under a directed rounding. The host converts only what it can without rounding. */
export function fromInteger(to: FloatBits, x: Value, mode: number): Value {
  const { b } = to;
  const negative = mode & Mask.Sign ? isNegative(b, x) : b.false;
  const magnitude = b.select(negative, b.ineg(x), x);
  const dropped = b.imax(b.isub(highestBit(b, magnitude), b.int(to.fractionBits)), b.zero, Sign.Signed);
  const truncated = b.shl(b.shr(magnitude, dropped), dropped);
  const up = b.and(roundsAway(b, mode & Mask.Rounding, negative), b.icompare(Compare.Ne, truncated, magnitude));
  return to.withSign(b.iadd(b.intToFloat(truncated, Rounding.Nearest, to.type), oneIf(b, up, to.holder)), negative);
}

// How numbers lie in guest memory: its endian modes and its kind of half float.
import type { Builder, Value } from "@shaderlift/ir";
import { packChannel, unpackChannel } from "@shaderlift/ir/frontend";
import { Compare } from "@shaderlift/ir/opcodes";
import { FLUSH } from "./arithmetic.ts";

/**
 * An endian mode moves each byte to the place whose number differs in some bits, its flip: none, 8in16, 8in32, 16in32,
 * 8in64 and 8in128 have 0, 1, 3, 2, 7 and 15.
 */
export function flipOf(b: Builder, mode: Value): Value {
  return b.bitExtract(b.int(0xf7_2310), b.shl(mode, b.int(2)), b.int(4));
}

/** Does what a flip does within a word. */
export function swapBytes(b: Builder, word: Value, flip: Value): Value {
  return b.swapBytes(word, b.shl(flip, b.int(3)));
}

// The guest's halves have no infinity or NaN: the top exponent is an ordinary one.
const TOP_EXPONENT = 0x7c00;
const EXPONENT_STEP = 0x400;
const LARGEST_HALF = 131008;

export function unpackHalf(b: Builder, word: Value, offset: number): Value {
  const half = b.bitField(word, offset, 16);
  const isTop = b.equal(b.and(half, b.int(TOP_EXPONENT)), b.int(TOP_EXPONENT));
  const value = unpackChannel(b, b.select(isTop, b.isub(half, b.int(EXPONENT_STEP)), half), 0, 16, "float");
  return b.select(isTop, b.fadd(value, value, FLUSH), value);
}

/** What is too large, and NaN, gets the largest size. */
export function packHalf(b: Builder, value: Value): Value {
  const size = b.fmin(b.fabs(value), b.float(LARGEST_HALF), FLUSH);
  const isLarge = b.fcompare(Compare.Ge, size, b.float(2 ** 15), FLUSH);
  const half = packChannel(b, b.select(isLarge, b.fmul(size, b.float(0.5), FLUSH), size), 16, "float");
  const sign = b.and(b.shr(value, b.int(16)), b.int(0x8000));
  return b.or(sign, b.iadd(half, b.select(isLarge, b.int(EXPONENT_STEP), b.zero)));
}

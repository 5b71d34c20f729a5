// Bit operations that scalar and vector instructions share. Values are words or 64 bits wide.
import type { Builder, Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { lowMask } from "@shaderlift/ir/frontend";
import { Compare, Op, Sign, Type } from "@shaderlift/ir/opcodes";
import { type Data, Kind, kindOf } from "../../isa/index.ts";

export const signOf = (type: Data): Sign => (kindOf(type) === Kind.Signed ? Sign.Signed : Sign.Unsigned);

const isWide = (b: Builder, value: Value): boolean => b.bitsTypeOf(value) === Type.I64;

export function oneIf(b: Builder, condition: Value): Value {
  return b.select(condition, b.int(1), b.zero);
}

export function isBelow(b: Builder, x: Value, y: Value): Value {
  return b.icompare(Compare.Lt, x, y);
}

export function isNegative(b: Builder, word: Value): Value {
  return b.icompare(Compare.Lt, word, b.zero, Sign.Signed);
}

export function countOnes(b: Builder, x: Value): Value {
  return isWide(b, x) ? b.iadd(b.bitCount(b.low(x)), b.bitCount(b.high(x))) : b.bitCount(x);
}

/** The index of the lowest set bit, or -1. */
export function lowestOne(b: Builder, x: Value): Value {
  if (!isWide(b, x)) return b.findMsb(b.and(x, b.ineg(x)));
  return b.imin(lowestOne(b, b.low(x)), b.or(lowestOne(b, b.high(x)), b.int(32)));
}

/** How many bits lie above the highest that is set, or that differs from the sign; -1 if there is none. */
export function leadingBits(b: Builder, x: Value, sign: Sign): Value {
  const wide = isWide(b, x);
  if (sign) return leadingBits(b, b.xor(x, b.shr(x, b.int(wide ? 63 : 31), sign)), Sign.Unsigned);
  if (!wide) return b.select(b.equal(x, b.zero), b.int(-1), b.xor(b.findMsb(x), b.int(31)));
  return b.imin(leadingBits(b, b.high(x), sign), b.or(leadingBits(b, b.low(x), sign), b.int(32)));
}

/** `count` ones from bit `offset` up. */
export function bitMask(b: Builder, type: Type, count: Value, offset: Value): Value {
  return b.shl(b.not(b.shl(b.constant(type, -1, type === Type.I64 ? -1 : 0), count)), offset);
}

/** A field that runs past the top is cut short there. */
export function extractField(b: Builder, x: Value, givenOffset: Value, givenCount: Value, sign: Sign): Value {
  const width = isWide(b, x) ? 64 : 32;
  const offset = b.and(givenOffset, b.int(width - 1));
  const count = b.imin(givenCount, b.isub(b.int(width), offset));
  if (width === 32) return b.bitExtract(x, offset, count, sign);
  const field = b.shr(b.shl(x, b.ineg(b.iadd(offset, count))), b.ineg(count), sign);
  return b.select(b.equal(count, b.zero), b.constant(Type.I64, 0), field);
}

/** Whether `x + y + carry` or `x - y - borrow` leaves a word. */
export function carryOut(b: Builder, x: Value, y: Value, carry: Value, subtracts: boolean): Value {
  const limit = subtracts ? x : b.not(x);
  return b.or(isBelow(b, limit, y), b.and(carry, b.equal(limit, y)));
}

export function joinHalves(b: Builder, low: Value, high: Value): Value {
  return b.or(b.and(low, b.int(0xffff)), b.shl(high, b.int(16)));
}

/** One half of a word, in the low half. It undoes `joinHalves`. */
export function halfOf(b: Builder, word: Value, half: number, sign = Sign.Unsigned): Value {
  const bits = 0xffff << (16 * half);
  let part = word;
  if (b.op(word) === Op.Or && !(possibleBits(b, b.b(word)) & bits)) part = b.a(word);
  else if (b.op(word) === Op.Or && !(possibleBits(b, b.a(word)) & bits)) part = b.b(word);
  const isRaised = half === 1 && b.op(part) === Op.Shl && b.b(part) === b.int(16);
  return isRaised ? b.bitField(b.a(part), 0, 16, sign) : b.bitField(part, 16 * half, 16, sign);
}

/** Clamps a word to the range of a narrower integer. */
export function saturate(b: Builder, x: Value, bits: number, sign: Sign): Value {
  if (!sign) return b.imin(x, b.int(lowMask(bits)));
  return b.imax(b.imin(x, b.int(lowMask(bits - 1)), sign), b.int(~lowMask(bits - 1)), sign);
}

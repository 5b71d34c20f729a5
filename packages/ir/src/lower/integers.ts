// Integer idioms that work on words and on 64-bit values alike.
import type { Builder } from "../build/builder.ts";
import { Compare, Sign, Type } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";

/** A word, zero-extended if `type` is 64 bits wide. */
export function extend(b: Builder, word: Value, type: Type): Value {
  return type === Type.I64 ? b.pack(word, b.zero) : word;
}

export function lowestWord(b: Builder, value: Value): Value {
  return b.bitsTypeOf(value) === Type.I64 ? b.low(value) : value;
}

/** 1 or 0. */
export function oneIf(b: Builder, condition: Value, type = Type.I32): Value {
  return b.select(condition, b.constant(type, 1), b.constant(type, 0));
}

export function isZero(b: Builder, value: Value): Value {
  return b.equal(value, b.constant(b.type(value), 0));
}

export function isNegative(b: Builder, value: Value): Value {
  return b.icompare(Compare.Lt, b.bitsTypeOf(value) === Type.I64 ? b.high(value) : value, b.zero, Sign.Signed);
}

export function isBelow(b: Builder, left: Value, right: Value): Value {
  return b.icompare(Compare.Lt, left, right);
}

/** The index of the highest set bit, or -1. */
export function highestBit(b: Builder, value: Value): Value {
  if (b.bitsTypeOf(value) === Type.I32) return b.findMsb(value);
  const high = b.high(value);
  return b.select(isZero(b, high), b.findMsb(b.low(value)), b.iadd(b.findMsb(high), b.int(32)));
}

/** The high half of an unsigned product. */
export function productHigh(b: Builder, left: Value, right: Value): Value {
  if (b.bitsTypeOf(left) === Type.I32) return b.mulHigh(left, right);
  const lowest = b.pack(b.mulHigh(b.low(left), b.low(right)), b.zero);
  const first = b.iadd(wideProduct(b, b.high(left), b.low(right)), lowest);
  const second = b.iadd(wideProduct(b, b.low(left), b.high(right)), b.pack(b.low(first), b.zero));
  const carries = b.iadd(b.pack(b.high(first), b.zero), b.pack(b.high(second), b.zero));
  return b.iadd(wideProduct(b, b.high(left), b.high(right)), carries);
}

function wideProduct(b: Builder, left: Value, right: Value): Value {
  return b.pack(b.imul(left, right), b.mulHigh(left, right));
}

/** Shifts right by less than the width, and sets the lowest bit if any that was set is lost. */
export function shiftSticky(b: Builder, value: Value, count: Value): Value {
  const shifted = b.shr(value, count);
  return b.or(shifted, oneIf(b, b.notEqual(b.shl(shifted, count), value), b.bitsTypeOf(value)));
}

// Shifts. A count is unsigned, and without .W one past the width shifts everything out.
import type { Builder, Value } from "@shaderlift/ir";
import { Compare, Sign } from "@shaderlift/ir/opcodes";
import { Field, FunnelType } from "../../isa/index.ts";
import { type Machine, refuse } from "../machine.ts";
import { signOf } from "./common.ts";

/** `inside` where the count is less than `width`, else `outside`. */
function within(b: Builder, count: Value, width: number, inside: Value, outside: Value): Value {
  if (b.isConstant(count)) return b.word(count) >>> 0 < width ? inside : outside;
  return b.select(b.icompare(Compare.Lt, count, b.int(width)), inside, outside);
}

export function clampedLeft(b: Builder, word: Value, count: Value): Value {
  return within(b, count, 32, b.shl(word, count), b.zero);
}

export function clampedRight(b: Builder, word: Value, count: Value, sign: Sign): Value {
  if (sign === Sign.Signed) return b.shr(word, b.imin(count, b.int(31)), sign);
  return within(b, count, 32, b.shr(word, count), b.zero);
}

/** The high word of `high:low << count`, with the count taken modulo 32. */
export function funnelLeft(b: Builder, low: Value, high: Value, count: Value): Value {
  if (!b.isConstant(count)) return b.or(b.shl(high, count), b.shr(b.shr(low, b.int(1)), b.not(count)));
  const places = b.word(count) & 31;
  return places === 0 ? high : b.or(b.shl(high, count), b.shr(low, b.int(32 - places)));
}

/** The low word of `high:low >> count`, with the count taken modulo 32. */
function funnelRight(b: Builder, low: Value, high: Value, count: Value): Value {
  if (!b.isConstant(count)) return b.or(b.shr(low, count), b.shl(b.shl(high, b.int(1)), b.not(count)));
  const places = b.word(count) & 31;
  return places === 0 ? low : funnelLeft(b, low, high, b.int(32 - places));
}

function refuseExtended(t: Machine): void {
  if (t.i.has(Field.Extended)) refuse("what .X does to a shift is not known");
}

export function shl(t: Machine): void {
  refuseExtended(t);
  const { b } = t;
  const word = t.operandA();
  t.setResultAndFlags(t.i.has(Field.Wrap) ? b.shl(word, t.operandB()) : clampedLeft(b, word, t.operandB()));
}

export function shr(t: Machine): void {
  refuseExtended(t);
  const { b, i } = t;
  const word = i.has(Field.Reverse) ? b.bitReverse(t.operandA()) : t.operandA();
  const count = t.operandB();
  t.setResultAndFlags(i.has(Field.Wrap) ? b.shr(word, count, signOf(t)) : clampedRight(b, word, count, signOf(t)));
}

/** Shifts the pair C:A. Left gives the high word; right gives the low word, or with .HI the high one. */
export function shf(t: Machine): void {
  refuseExtended(t);
  const { b, i } = t;
  const low = t.operandA();
  const high = t.operandC();
  const type: FunnelType = i.get(Field.Type);
  const narrow = type === FunnelType.Bits32;
  const count = i.has(Field.Wrap) ? b.and(t.operandB(), b.int(narrow ? 31 : 63)) : t.operandB();
  const sign = type === FunnelType.S64 ? Sign.Signed : Sign.Unsigned;
  let result: Value;
  if (!i.has(Field.ShiftRight)) {
    const far = narrow ? low : within(b, count, 64, b.shl(low, count), b.zero);
    result = within(b, count, 32, funnelLeft(b, low, high, count), far);
  } else if (i.has(Field.High)) result = clampedRight(b, high, count, sign);
  else {
    const fill = sign === Sign.Signed ? b.shr(high, b.int(31), sign) : b.zero;
    const far = narrow ? high : within(b, count, 64, b.shr(high, count, sign), fill);
    result = within(b, count, 32, funnelRight(b, low, high, count), far);
  }
  t.setResultAndFlags(result);
}

// What several instruction families share.
import type { Builder, Value } from "@shaderlift/ir";
import { lowMask } from "@shaderlift/ir/frontend";
import { type Compare, Denormals, FormLayout, Rounding, Sign, Slot } from "@shaderlift/ir/opcodes";
import { Field, Logic, PT } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";

export const ONE_F32 = 0x3f80_0000;

const ROUNDINGS = [Rounding.Nearest, Rounding.Down, Rounding.Up, Rounding.Zero];

export function roundingOf(t: Machine): Rounding {
  return ROUNDINGS[t.i.get(Field.Rounding)];
}

export function denormalsOf(t: Machine): Denormals {
  return t.i.has(Field.Denormals) ? Denormals.Flush : Denormals.Keep;
}

export function signOf(t: Machine, field: Field = Field.Signed): Sign {
  return t.i.has(field) ? Sign.Signed : Sign.Unsigned;
}

/** The guest numbers comparisons as the IR does. */
export function comparisonOf(t: Machine): Compare {
  return t.i.get(Field.Compare) << FormLayout.CompareShift;
}

export function logic(b: Builder, operation: Logic, x: Value, y: Value): Value {
  if (operation === Logic.And) return y === b.true ? x : b.and(x, y);
  if (operation === Logic.Or) return b.or(x, y);
  return operation === Logic.Xor ? b.xor(x, y) : y;
}

/** A comparison's outcome, joined with the instruction's predicate operand. */
export function combined(t: Machine, outcome: Value): Value {
  return logic(t.b, t.i.get(Field.Combine), outcome, t.pc());
}

/** The end of the SETP instructions. The second predicate takes `other`, which is mostly the opposite outcome. */
export function setPredicates(t: Machine, outcome: Value, other?: Value): void {
  const first = combined(t, outcome);
  const pd2 = t.i.get(Field.Pd2);
  if (pd2 !== PT) t.setPredicate(pd2, combined(t, other ?? t.b.not(outcome)));
  t.setPredicate(t.i.get(Field.Pd), first);
}

/** The end of the SET instructions. */
export function setBoolean(t: Machine, outcome: Value): void {
  const { b } = t;
  t.setResultAndFlags(b.select(combined(t, outcome), b.int(t.i.has(Field.BoolFloat) ? ONE_F32 : -1), b.zero));
}

/** 1 or 0. */
export function bit(b: Builder, condition: Value): Value {
  return b.select(condition, b.int(1), b.zero);
}

export function isBitSet(b: Builder, word: Value, mask: number): Value {
  return b.notEqual(b.and(word, b.int(mask)), b.zero);
}

export function half(b: Builder, word: Value, high: boolean, sign = Sign.Unsigned): Value {
  if (b.isConstant(word)) {
    const top = high ? b.word(word) : b.word(word) << 16;
    return b.int(sign === Sign.Signed ? top >> 16 : top >>> 16);
  }
  if (high) return b.shr(word, b.int(16), sign);
  return sign === Sign.Signed ? b.bitField(word, 0, 16, sign) : b.and(word, b.int(0xffff));
}

/** A byte of an operand that controls an instruction, and so is mostly a constant. */
export function controlByte(b: Builder, control: Value, index: number): Value {
  return b.isConstant(control) ? b.int((b.word(control) >> (8 * index)) & 255) : b.bitField(control, 8 * index, 8);
}

/** `word` with `count` bits at `offset` replaced by the low bits of `part`. */
export function insert(b: Builder, word: Value, part: Value, offset: number, count: number): Value {
  const mask = lowMask(count) << offset;
  return b.or(b.and(word, b.int(~mask)), b.and(b.shl(part, b.int(offset)), b.int(mask)));
}

export function laneIndex(b: Builder): Value {
  return b.input(Slot.LaneIndex);
}

/** 0 to 3: top left, top right, bottom left, bottom right. */
export function quadLane(b: Builder): Value {
  return b.and(laneIndex(b), b.int(3));
}

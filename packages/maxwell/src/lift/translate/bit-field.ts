// Bit fields, bit counts and byte permutations.
import type { Builder, Value } from "@shaderlift/ir";
import { Sign } from "@shaderlift/ir/opcodes";
import { Field, PermuteMode } from "../../isa/index.ts";
import { isNegative } from "../flags.ts";
import type { Machine } from "../machine.ts";
import { controlByte, insert, isBitSet, signOf } from "./common.ts";
import { clampedLeft } from "./shift.ts";

/** Operand B holds the field's offset in byte 0 and its length in byte 1. */
export function bfe(t: Machine): void {
  const { b } = t;
  const word = t.i.has(Field.Reverse) ? b.bitReverse(t.operandA()) : t.operandA();
  const control = t.operandB();
  const sign = signOf(t);
  let offset = controlByte(b, control, 0);
  let length = controlByte(b, control, 1);
  if (!b.isConstant(control) || b.word(offset) + b.word(length) > 32) {
    // Past the top, a signed word repeats its last bit.
    offset = b.imin(offset, b.int(sign === Sign.Signed ? 31 : 32));
    length = b.imin(length, b.isub(b.int(32), offset));
  }
  t.setResultAndFlags(b.bitExtract(word, offset, length, sign));
}

/** Inserts A into C. */
export function bfi(t: Machine): void {
  const { b } = t;
  const control = t.operandB();
  const offset = controlByte(b, control, 0);
  const length = controlByte(b, control, 1);
  if (b.isConstant(control) && b.word(offset) < 32) {
    t.setResultAndFlags(insert(b, t.operandC(), t.operandA(), b.word(offset), b.word(length)));
    return;
  }
  const mask = clampedLeft(b, b.not(clampedLeft(b, b.int(-1), length)), offset);
  t.setResultAndFlags(b.bitSelect(mask, b.shl(t.operandA(), offset), t.operandC()));
}

function invertible(t: Machine): Value {
  return t.i.has(Field.InvertB) ? t.b.not(t.operandB()) : t.operandB();
}

/** The highest bit that differs from the sign, or -1. */
export function flo(t: Machine): void {
  const { b, i } = t;
  const word = invertible(t);
  const index = b.findMsb(i.has(Field.Signed) ? b.xor(word, b.shr(word, b.int(31), Sign.Signed)) : word);
  t.setResultAndFlags(
    i.has(Field.ShiftAmount) ? b.select(isNegative(b, index), index, b.xor(index, b.int(31))) : index,
  );
}

export function popc(t: Machine): void {
  t.setResult(t.b.bitCount(invertible(t)));
}

/** The selectors that each mode has for the four values of operand B's low bits. */
const SELECTORS: Readonly<Record<Exclude<PermuteMode, PermuteMode.Index>, readonly number[]>> = {
  [PermuteMode.Forward4]: [0x3210, 0x4321, 0x5432, 0x6543],
  [PermuteMode.Backward4]: [0x5670, 0x6701, 0x7012, 0x0123],
  [PermuteMode.Replicate8]: [0x0000, 0x1111, 0x2222, 0x3333],
  [PermuteMode.ClampLeft]: [0x3210, 0x3211, 0x3222, 0x3333],
  [PermuteMode.ClampRight]: [0x0000, 0x1110, 0x2210, 0x3210],
  [PermuteMode.Replicate16]: [0x1010, 0x3232, 0x1010, 0x3232],
};

export function prmt(t: Machine): void {
  const { b } = t;
  const mode: PermuteMode = t.i.get(Field.Mode);
  let selector = t.operandB();
  if (mode !== PermuteMode.Index) {
    const choices = SELECTORS[mode];
    const firstTwo = b.int(choices[0] | (choices[1] << 16));
    const pair = b.select(isBitSet(b, selector, 2), b.int(choices[2] | (choices[3] << 16)), firstTwo);
    selector = b.and(b.shr(pair, b.shl(selector, b.int(4))), b.int(0x7777));
  }
  const low = t.operandA();
  const high = t.operandC();
  t.setResult(b.isConstant(selector) ? permute(b, low, high, b.word(selector)) : permuteBy(b, low, high, selector));
}

/** Each nibble of the selector names a byte of `high:low`, or with bit 3 that byte's sign. */
export function permute(b: Builder, low: Value, high: Value, selector: number): Value {
  let result = b.zero;
  for (let place = 0, done = 0; place < 4; place++) {
    if (done & (0xff << (8 * place))) continue;
    const nibble = (selector >> (4 * place)) & 15;
    const word = nibble & 4 ? high : low;
    let mask = 0xff << (8 * place);
    let moved: Value;
    if (nibble & 8) moved = b.bitField(word, 8 * (nibble & 3) + 7, 1, Sign.Signed);
    else {
      // Bytes that move as far go together.
      const distance = (nibble & 3) - place;
      for (let other = place + 1; other < 4 && other + distance < 4; other++) {
        if (((selector >> (4 * other)) & 15) === nibble + other - place) mask |= 0xff << (8 * other);
      }
      moved = distance < 0 ? b.shl(word, b.int(-8 * distance)) : b.shr(word, b.int(8 * distance));
    }
    done |= mask;
    result = b.or(result, b.and(moved, b.int(mask)));
  }
  return result;
}

function permuteBy(b: Builder, low: Value, high: Value, selector: Value): Value {
  let result = b.zero;
  for (let place = 0; place < 4; place++) {
    const word = b.select(isBitSet(b, selector, 4 << (4 * place)), high, low);
    const byte = b.bitExtract(word, b.shl(b.bitField(selector, 4 * place, 2), b.int(3)), b.int(8), Sign.Signed);
    const chosen = b.select(isBitSet(b, selector, 8 << (4 * place)), b.shr(byte, b.int(7), Sign.Signed), byte);
    result = b.or(result, b.shl(b.and(chosen, b.int(0xff)), b.int(8 * place)));
  }
  return result;
}

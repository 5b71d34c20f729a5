// Where it optimises hardest, NVIDIA's Vulkan driver gives zero for a 16-bit byte swap that is made of shifts and masks.
// So such a swap becomes the op, which the emitters spell another way.
import { Mask, Op, Type } from "../opcodes.ts";
import { type Form, makeForm, typeOf } from "../ops/form.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { ValueBuilder } from "./value-builder.ts";

/** A byte is four times its value plus its place in that, or this. */
const ZERO = 0;
const MIXED = -1;
const MAX_DEPTH = 4;

/** For an `Or`, `Xor` or `IAdd`. Gives `NONE` unless the low half of its result is that of a word, swapped. */
export function halfSwap(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (typeOf(form) !== Type.I32 || !movesBytes(code.op(a)) || !movesBytes(code.op(b))) return NONE;
  const low = joinedByte(code, a, b, 0, MAX_DEPTH);
  if ((low & 3) !== 1 || joinedByte(code, a, b, 1, MAX_DEPTH) !== low - 1) return NONE;
  const swapped = code.pure(makeForm(Op.SwapBytes, Type.I32), (low >> 2) as Value, code.int(8));
  const upper = code.int(0xffff_0000);
  return code.or(code.pure(form, code.and(a, upper), code.and(b, upper)), code.and(swapped, code.int(0xffff)));
}

function movesBytes(op: Op): boolean {
  return op === Op.And || op === Op.Or || op === Op.Shl || op === Op.Shr || op === Op.BitExtract;
}

function joinedByte(code: ValueBuilder, a: Value, b: Value, place: number, depth: number): number {
  const first = byteOf(code, a, place, depth);
  const second = byteOf(code, b, place, depth);
  return first === ZERO ? second : second === ZERO ? first : MIXED;
}

/** The earliest byte that one of a word is a copy of. */
function byteOf(code: ValueBuilder, word: Value, place: number, depth: number): number {
  const own = (word << 2) | place;
  const op = code.op(word);
  if (depth === 0 || !movesBytes(op)) return own;
  const source = code.a(word);
  if (!code.isConstant(code.b(word))) {
    const joined = op === Op.Or ? joinedByte(code, source, code.b(word), place, depth - 1) : MIXED;
    return joined === MIXED ? own : joined;
  }
  const constant = code.word(code.b(word));
  if (op === Op.And) {
    const mask = (constant >> (8 * place)) & 0xff;
    return mask === 0 ? ZERO : mask === 0xff ? byteOf(code, source, place, depth - 1) : own;
  }
  if (op === Op.Or || constant & 7) return own;
  const from = op === Op.Shl ? place - (constant >> 3) : place + (constant >> 3);
  if (op === Op.BitExtract && !code.isConstant(code.c(word))) return own;
  const bitsLeft = op === Op.BitExtract ? code.word(code.c(word)) - 8 * place : from >= 0 && from < 4 ? 8 : 0;
  if (bitsLeft >= 8) return byteOf(code, source, from, depth - 1);
  return bitsLeft > 0 || code.form(word) & Mask.Sign ? own : ZERO;
}

// The 32-bit multiplier.
import type { Value } from "@shaderlift/ir";
import { Sign } from "@shaderlift/ir/opcodes";
import { Field, ImadspSelect } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { sum } from "./add.ts";
import { bit, half, signOf } from "./common.ts";

/** The low or the high word of `x × y`. */
function product(t: Machine, x: Value, y: Value): Value {
  const { b, i } = t;
  if (!i.has(Field.High)) return b.imul(x, y);
  const signedX = i.has(Field.SignedA);
  if (signedX === i.has(Field.SignedB)) return b.mulHigh(x, y, signOf(t, Field.SignedA));
  // Read as unsigned, a negative factor is 2^32 too large.
  const excess = b.and(b.shr(signedX ? x : y, b.int(31), Sign.Signed), signedX ? y : x);
  return b.isub(b.mulHigh(x, y), excess);
}

export function imul(t: Machine): void {
  t.setResultAndFlags(product(t, t.operandA(), t.operandB()));
}

export function imad(t: Machine): void {
  const { b, i } = t;
  const x = t.operandA();
  const y = t.operandB();
  const negate = i.has(Field.NegA);
  let word = product(t, x, y);
  // Negating a whole product borrows from its high word.
  if (negate && i.has(Field.High) && !i.has(Field.NegC) && !i.has(Field.Extended)) {
    word = b.iadd(word, bit(b, b.notEqual(b.imul(x, y), b.zero)));
  }
  t.setResult(sum(t, word, t.operandC(), negate, i.has(Field.NegC)));
}

function narrowed(t: Machine, word: Value, select: ImadspSelect, sign: Sign): Value {
  if (select === ImadspSelect.Bits32) return word;
  if (select === ImadspSelect.Bits24) return t.b.bitField(word, 0, 24, sign);
  return half(t.b, word, select === ImadspSelect.High16, sign);
}

export function imadsp(t: Machine): void {
  const signA = signOf(t, Field.SignedA);
  const signB = signOf(t, Field.SignedB);
  const x = narrowed(t, t.operandA(), t.i.get(Field.SelectA), signA);
  const y = narrowed(t, t.operandB(), t.i.has(Field.SelectB) ? ImadspSelect.Low16 : ImadspSelect.Bits24, signB);
  const z = narrowed(t, t.operandC(), t.i.get(Field.SelectC), signA | signB);
  t.setResult(sum(t, t.b.imul(x, y), z, false, false));
}

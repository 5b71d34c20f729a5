import { Compare, Mask, Type } from "../opcodes.ts";
import { type Evaluator, highWord, joinWords, lowWord, type Semantics } from "./bits.ts";
import { type Form, sourceOf } from "./form.ts";

type OnWords = (a: number, b: number, c: number) => number;

function words(evaluate: OnWords): Semantics {
  return () => evaluate as Evaluator;
}

function wordsOrWide(onWords: OnWords, onWide: (a: bigint, b: bigint) => bigint): Semantics {
  return (form) =>
    sourceOf(form) === Type.I64 ? (a, b) => BigInt.asUintN(64, onWide(BigInt(a), BigInt(b))) : (onWords as Evaluator);
}

function bySign(unsigned: Semantics, signed: Semantics): Semantics {
  return (form) => (form & Mask.Sign ? signed : unsigned)(form);
}

/** Turns an operand's bits into the number that they stand for. */
export function integerReader(form: Form): (bits: number | bigint) => number | bigint {
  const signed = form & Mask.Sign;
  if (sourceOf(form) === Type.I64) return signed ? (bits) => BigInt.asIntN(64, bits as bigint) : (bits) => bits;
  return signed ? (bits) => bits : (bits) => (bits as number) >>> 0;
}

/** Whether `a` and `b` stand in one of the relations that the form's comparison accepts. */
export function holds(form: Form, a: number | bigint, b: number | bigint): number {
  const outcome = a < b ? Compare.Lt : a > b ? Compare.Gt : a === b ? Compare.Eq : Compare.Unordered;
  return form & outcome ? 1 : 0;
}

export const and = wordsOrWide(
  (a, b) => a & b,
  (a, b) => a & b,
);
export const or = wordsOrWide(
  (a, b) => a | b,
  (a, b) => a | b,
);
export const xor = wordsOrWide(
  (a, b) => a ^ b,
  (a, b) => a ^ b,
);
const complement = wordsOrWide(
  (a) => ~a,
  (a) => ~a,
);
export const not: Semantics = (form) => (sourceOf(form) === Type.Bool ? (a) => (a ? 0 : 1) : complement(form));
export const add = wordsOrWide(
  (a, b) => (a + b) | 0,
  (a, b) => a + b,
);
export const subtract = wordsOrWide(
  (a, b) => (a - b) | 0,
  (a, b) => a - b,
);
export const multiply = wordsOrWide(Math.imul, (a, b) => a * b);
export const divide = words((a, b) => ((a >>> 0) / (b >>> 0)) | 0);
export const shiftLeft = wordsOrWide(
  (a, b) => a << b,
  (a, b) => a << (b & 63n),
);
export const shiftRight = bySign(
  wordsOrWide(
    (a, b) => (a >>> b) | 0,
    (a, b) => a >> (b & 63n),
  ),
  wordsOrWide(
    (a, b) => a >> b,
    (a, b) => BigInt.asIntN(64, a) >> (b & 63n),
  ),
);

export const multiplyHigh: Semantics = (form) => {
  const read = integerReader(form);
  // The rounded product is off by far less than half of 2^32, and its low word is known exactly.
  return (a, b) => {
    const lowPart = Math.imul(a as number, b as number) >>> 0;
    return Math.round(((read(a) as number) * (read(b) as number) - lowPart) / 2 ** 32) | 0;
  };
};

export const minimum: Semantics = (form) => {
  const read = integerReader(form);
  return (a, b) => (read(a) < read(b) ? a : b);
};

export const maximum: Semantics = (form) => {
  const read = integerReader(form);
  return (a, b) => (read(a) > read(b) ? a : b);
};

export const compare: Semantics = (form) => {
  const read = integerReader(form);
  return (a, b) => holds(form, read(a), read(b));
};

export const bitExtract = bySign(
  words((a, offset, count) => (count === 0 ? 0 : ((a << (32 - offset - count)) >>> (32 - count)) | 0)),
  words((a, offset, count) => (count === 0 ? 0 : (a << (32 - offset - count)) >> (32 - count))),
);

export const bitCount = words((a) => {
  let count = 0;
  for (let rest = a; rest !== 0; rest &= rest - 1) count++;
  return count;
});

export const bitReverse = words((a) => {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((a >>> bit) & 1);
  return reversed;
});

export const swapBytes = words((a, b) => {
  let swapped = 0;
  for (let at = 0; at < 32; at += 8) swapped |= ((a >>> at) & 0xff) << (at ^ (b & 24));
  return swapped;
});

export const findMsb = words((a) => 31 - Math.clz32(a));
export const pack: Semantics = () => (a, b) => joinWords(a as number, b as number);
export const low: Semantics = () => (a) => lowWord(a as bigint);
export const high: Semantics = () => (a) => highWord(a as bigint);
export const select: Semantics = () => (condition, a, b) => (condition ? a : b);

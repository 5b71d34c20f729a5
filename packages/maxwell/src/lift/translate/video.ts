// Arithmetic on the bytes and halves of registers. It is exact, so where 32 bits might not hold a result it takes 64.
import type { Builder, Value } from "@shaderlift/ir";
import { Sign, Type } from "@shaderlift/ir/opcodes";
import { Field, Mnemonic, VideoMerge, VideoScale, VideoSelect } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { permute } from "./bit-field.ts";
import { bit, comparisonOf, insert, setPredicates, signOf } from "./common.ts";
import { saturate } from "./convert.ts";
import { clampedLeft, clampedRight } from "./shift.ts";

function widen(b: Builder, word: Value, sign: Sign): Value {
  return b.pack(word, sign === Sign.Signed ? b.shr(word, b.int(31), sign) : b.zero);
}

function part(b: Builder, word: Value, select: VideoSelect, sign: Sign, wide: boolean): Value {
  let value = word;
  if (select <= VideoSelect.Byte3) value = b.bitField(word, 8 * select, 8, sign);
  else if (select !== VideoSelect.Word) value = b.bitField(word, select === VideoSelect.Half1 ? 16 : 0, 16, sign);
  return wide ? widen(b, value, sign) : value;
}

function partA(t: Machine, wide: boolean): Value {
  return part(t.b, t.operandA(), t.i.get(Field.SelectA), signOf(t, Field.SignedA), wide);
}

function partB(t: Machine, wide: boolean): Value {
  return part(t.b, t.operandB(), t.i.get(Field.SelectB), signOf(t, Field.SignedB), wide);
}

function isUnsignedWord({ i }: Machine, select: Field, signed: Field): boolean {
  return i.get(select) === VideoSelect.Word && !i.has(signed);
}

/** How both operands can be compared as words, if they can. */
function commonSign(t: Machine): Sign | undefined {
  if (!t.i.has(Field.SignedA) && !t.i.has(Field.SignedB)) return Sign.Unsigned;
  const mixed = isUnsignedWord(t, Field.SelectA, Field.SignedA) || isUnsignedWord(t, Field.SelectB, Field.SignedB);
  return mixed ? undefined : Sign.Signed;
}

/** Limits a signed number of either width to an integer type. */
function limited(b: Builder, value: Value, sign: Sign, bits: number): Value {
  if (b.bitsTypeOf(value) !== Type.I64) return saturate(b, value, Sign.Signed, sign, bits);
  const most = 2 ** (sign === Sign.Signed ? bits - 1 : bits) - 1;
  const least = sign === Sign.Signed ? b.constant(Type.I64, ~most, -1) : b.constant(Type.I64, 0);
  return b.low(b.imin(b.imax(value, least, Sign.Signed), b.constant(Type.I64, most), Sign.Signed));
}

function lowWord(b: Builder, value: Value): Value {
  return b.bitsTypeOf(value) === Type.I64 ? b.low(value) : value;
}

/** Saturates a result and joins it with operand C. */
function finish(t: Machine, exact: Value, sign = signOf(t, Field.SignedDest)): void {
  const { b, i } = t;
  const merge: VideoMerge = i.get(Field.Merge);
  const bits = merge <= VideoMerge.LowHalf ? 16 : merge <= VideoMerge.Byte2 ? 8 : 32;
  const value = i.has(Field.Saturate) ? limited(b, exact, sign, bits) : lowWord(b, exact);
  const other = t.operandC();
  let result = value;
  if (bits < 32)
    result = insert(b, other, value, merge === VideoMerge.HighHalf || merge === VideoMerge.Byte2 ? 16 : 0, bits);
  else if (merge === VideoMerge.Accumulate) result = b.iadd(value, other);
  else if (merge === VideoMerge.Min) result = b.imin(value, other, sign);
  else if (merge === VideoMerge.Max) result = b.imax(value, other, sign);
  t.setResultAndFlags(result);
}

function saturatesWords({ i }: Machine): boolean {
  return (
    i.has(Field.Saturate) && (i.get(Field.SelectA) === VideoSelect.Word || i.get(Field.SelectB) === VideoSelect.Word)
  );
}

/** Negating both operands means adding one. */
function signedSum(b: Builder, x: Value, y: Value, negateX: boolean, negateY: boolean): Value {
  if (negateX !== negateY) return negateX ? b.isub(y, x) : b.isub(x, y);
  return b.iadd(b.iadd(x, y), b.constant(b.type(x), negateX ? 1 : 0));
}

export function vadd(t: Machine): void {
  const wide = saturatesWords(t);
  finish(t, signedSum(t.b, partA(t, wide), partB(t, wide), t.i.has(Field.NegA), t.i.has(Field.NegB)));
}

/** VABSDIFF and VMNMX. */
export function videoOrdered(t: Machine): void {
  const { b, i } = t;
  const common = saturatesWords(t) ? undefined : commonSign(t);
  const x = partA(t, common === undefined);
  const y = partB(t, common === undefined);
  const sign = common ?? Sign.Signed;
  if (i.mnemonic === Mnemonic.VABSDIFF) finish(t, b.isub(b.imax(x, y, sign), b.imin(x, y, sign)));
  else finish(t, i.has(Field.Maximum) ? b.imax(x, y, sign) : b.imin(x, y, sign));
}

function compareParts(t: Machine): Value {
  const common = commonSign(t);
  return t.b.icompare(
    comparisonOf(t),
    partA(t, common === undefined),
    partB(t, common === undefined),
    common ?? Sign.Signed,
  );
}

export function vset(t: Machine): void {
  finish(t, bit(t.b, compareParts(t)), signOf(t, Field.SignedA));
}

export function vsetp(t: Machine): void {
  setPredicates(t, compareParts(t));
}

/** VSHL and VSHR. The count stops at 32, or with .W wraps. */
export function videoShift(t: Machine): void {
  const { b, i } = t;
  const wide = i.has(Field.Saturate);
  const x = partA(t, wide);
  const sign = signOf(t, Field.SignedA);
  const count = i.has(Field.Wrap) ? b.and(partB(t, false), b.int(31)) : partB(t, false);
  if (i.mnemonic === Mnemonic.VSHR) {
    finish(t, wide ? b.shr(x, b.imin(count, b.int(32)), sign) : clampedRight(b, x, count, sign));
  } else if (!wide) finish(t, clampedLeft(b, x, count));
  else {
    const shifted = b.shl(x, b.imin(count, b.int(32)));
    // An unsigned word can reach the sign bit.
    finish(t, sign === Sign.Signed ? shifted : b.imin(shifted, b.constant(Type.I64, 0, 1)));
  }
}

export function vmad(t: Machine): void {
  const { b, i } = t;
  const scale: VideoScale = i.get(Field.Scale);
  const wide = scale !== VideoScale.None || i.has(Field.Saturate);
  const negates = i.has(Field.NegA) !== i.has(Field.NegC);
  const sign = negates ? Sign.Signed : signOf(t, Field.SignedA) | signOf(t, Field.SignedB);
  const addend = wide ? widen(b, t.operandC(), sign) : t.operandC();
  let result = signedSum(b, b.imul(partA(t, wide), partB(t, wide)), addend, i.has(Field.NegA), i.has(Field.NegC));
  if (scale !== VideoScale.None) result = b.shr(result, b.int(scale === VideoScale.ShiftRight7 ? 7 : 15), sign);
  if (i.has(Field.Saturate)) {
    result = sign === Sign.Signed ? limited(b, result, sign, 32) : b.imin(result, b.constant(Type.I64, -1));
  }
  t.setResultAndFlags(lowWord(b, result));
}

/** The bytes of B:A that each value of VABSDIFF4's selectors takes, as PRMT would write them. */
const BYTES_A = [
  0x0000, 0x1111, 0x2222, 0x3333, 0x3210, 0x4321, 0x5432, 0x6543, 0x3201, 0x3012, 0x0213, 0x3120, 0x1230, 0x2310,
];
const BYTES_B = [0x4444, 0x5555, 0x6666, 0x7777, 0x7654, 0x6543, 0x5432, 0x4321, 0x4567, 0x6745, 0x5476];

export function vabsdiff4(t: Machine): void {
  const { b, i } = t;
  const bytesB = BYTES_B.at(i.get(Field.SelectB));
  // The last selector puts an immediate in every byte.
  const other = bytesB === undefined ? b.int(Math.imul(i.get(Field.Immediate), 0x0101_0101)) : t.operandB();
  const first = permute(b, t.operandA(), other, BYTES_A[i.get(Field.SelectA)]);
  const second = bytesB === undefined ? other : permute(b, t.operandA(), other, bytesB);
  const lanes = i.get(Field.Mask2) | (i.get(Field.Mask) << 2);
  let result = t.operandC();
  for (let lane = 0; lane < 4; lane++) {
    if (!(lanes & (1 << lane))) continue;
    const x = b.bitField(first, 8 * lane, 8, signOf(t, Field.SignedA));
    const y = b.bitField(second, 8 * lane, 8, signOf(t, Field.SignedB));
    let distance = b.isub(b.imax(x, y, Sign.Signed), b.imin(x, y, Sign.Signed));
    if (i.has(Field.Saturate)) distance = saturate(b, distance, Sign.Unsigned, signOf(t, Field.SignedDest), 8);
    result = i.has(Field.Merge) ? b.iadd(result, distance) : insert(b, result, distance, 8 * lane, 8);
  }
  t.setResultAndFlags(result);
}

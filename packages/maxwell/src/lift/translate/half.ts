// Arithmetic on pairs of half floats. An instruction that has an f32 operand computes in f32.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { Denormals, Op, Type } from "@shaderlift/ir/opcodes";
import { Field, Form, HalfMerge, HalfSwizzle, Mnemonic } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { combined, comparisonOf, denormalsOf, half, setPredicates } from "./common.ts";
import { modified, multiplyAdd } from "./float.ts";

const ONE_F16 = 0x3c00;

function computeType({ i }: Machine): Type {
  const { F32 } = HalfSwizzle;
  const promoted = i.get(Field.SelectA) === F32 || i.get(Field.SelectB) === F32 || i.get(Field.SelectC) === F32;
  return promoted ? Type.F32 : Type.F16;
}

/** A half of a word. Where the word was just packed, that is what went in. */
function unpack(b: Builder, word: Value, high: boolean): Value {
  const shifted = b.op(word) === Op.Or ? b.b(word) : NONE;
  if (b.op(shifted) === Op.Shl && b.b(shifted) === b.int(16) && possibleBits(b, b.a(word)) >>> 16 === 0) {
    return half(b, high ? b.a(shifted) : b.a(word), false);
  }
  return half(b, word, high);
}

/** What an operand gives the low or the high lane. */
function lane(t: Machine, word: Value, swizzle: HalfSwizzle, high: boolean, type: Type): Value {
  if (swizzle === HalfSwizzle.F32) return word;
  const bits = unpack(t.b, word, swizzle === HalfSwizzle.H1H0 ? high : swizzle === HalfSwizzle.H1H1);
  return type === Type.F16 ? bits : t.b.fconvert(type, Type.F16, bits, denormalsOf(t));
}

function laneA(t: Machine, high: boolean, type: Type): Value {
  const { i } = t;
  return modified(
    t,
    lane(t, t.operandA(), i.get(Field.SelectA), high, type),
    i.has(Field.AbsA),
    i.has(Field.NegA),
    type,
  );
}

function laneB(t: Machine, high: boolean, type: Type): Value {
  const { b, i } = t;
  if (i.form === Form.Immediate) {
    return lane(t, b.int(i.get(high ? Field.ImmediateH1 : Field.ImmediateH0)), HalfSwizzle.H0H0, high, type);
  }
  return modified(
    t,
    lane(t, t.operandB(), i.get(Field.SelectB), high, type),
    i.has(Field.AbsB),
    i.has(Field.NegB),
    type,
  );
}

/** The f16 result of one lane. */
function compute(t: Machine, high: boolean): Value {
  const { b, i } = t;
  const type = computeType(t);
  const mode = denormalsOf(t);
  const x = laneA(t, high, type);
  const y = laneB(t, high, type);
  let result: Value;
  if (i.mnemonic === Mnemonic.HADD2 || i.mnemonic === Mnemonic.HADD2_32I) result = b.fadd(x, y, mode, type);
  else if (i.mnemonic === Mnemonic.HMUL2 || i.mnemonic === Mnemonic.HMUL2_32I)
    result = multiplyAdd(t, x, y, NONE, mode, type);
  else {
    const z = modified(t, lane(t, t.operandC(), i.get(Field.SelectC), high, type), false, i.has(Field.NegC), type);
    result = multiplyAdd(t, x, y, z, mode, type);
  }
  if (i.has(Field.Saturate)) result = b.fsaturate(result, mode, type);
  return type === Type.F16 ? result : b.fconvert(Type.F16, type, result, mode);
}

export function packHalves(t: Machine, low: Value, high: Value): Value {
  return t.b.or(low, t.b.shl(high, t.b.int(16)));
}

/** HADD2, HMUL2 and HFMA2. */
export function halfArithmetic(t: Machine): void {
  const { b, i } = t;
  const merge: HalfMerge = i.get(Field.Merge);
  if (merge === HalfMerge.F32) {
    t.setResult(b.fconvert(Type.F32, Type.F16, compute(t, false), Denormals.Keep));
    return;
  }
  const old = t.register(i.rd);
  const low = merge === HalfMerge.MergeH1 ? unpack(b, old, false) : compute(t, false);
  const high = merge === HalfMerge.MergeH0 ? unpack(b, old, true) : compute(t, true);
  t.setResult(packHalves(t, low, high));
}

function compareLane(t: Machine, high: boolean): Value {
  const type = computeType(t);
  return t.b.fcompare(comparisonOf(t), laneA(t, high, type), laneB(t, high, type), denormalsOf(t), type);
}

export function hset2(t: Machine): void {
  const { b } = t;
  const truth = t.i.has(Field.BoolFloat) ? ONE_F16 : 0xffff;
  const low = b.select(combined(t, compareLane(t, false)), b.int(truth), b.zero);
  t.setResult(b.or(low, b.select(combined(t, compareLane(t, true)), b.int(truth << 16), b.zero)));
}

export function hsetp2(t: Machine): void {
  const low = compareLane(t, false);
  const high = compareLane(t, true);
  if (t.i.has(Field.BothHalves)) setPredicates(t, t.b.and(low, high));
  else setPredicates(t, low, high);
}

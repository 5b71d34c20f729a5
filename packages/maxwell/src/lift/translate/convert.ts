// Conversions between float and integer types.
import type { Builder, Value } from "@shaderlift/ir";
import { lowMask } from "@shaderlift/ir/frontend";
import { Compare, Denormals, Rounding, Sign, Type } from "@shaderlift/ir/opcodes";
import { Field, Form, NumberSize } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { denormalsOf, half, roundingOf, signOf } from "./common.ts";
import { modified, setFloat } from "./float.ts";

function floatType(size: NumberSize): Type {
  return size === NumberSize.Bits16 ? Type.F16 : size === NumberSize.Bits32 ? Type.F32 : Type.F64;
}

function bitsOf(size: NumberSize): number {
  return 8 << size;
}

function floatSource(t: Machine, type: Type): Value {
  const { b, i } = t;
  let value: Value;
  if (type === Type.F64) value = t.wideOperandB();
  else if (type === Type.F32) value = t.operandB();
  else
    value = i.form === Form.Immediate ? b.int(i.get(Field.ImmediateH0)) : half(b, t.operandB(), i.has(Field.SelectB));
  return modified(t, value, i.has(Field.AbsB), i.has(Field.NegB), type);
}

export function f2f(t: Machine): void {
  const { b, i } = t;
  const from = floatType(i.get(Field.SourceSize));
  const to = floatType(i.get(Field.DestSize));
  const rounding = roundingOf(t);
  // .FTZ flushes single floats alone, and not on their way to doubles.
  const denormals = from === Type.F32 && to !== Type.F64 ? denormalsOf(t) : Denormals.Keep;
  let value = floatSource(t, from);
  if (from === to && i.has(Field.RoundToInteger)) value = b.fround(value, rounding | denormals, to);
  else {
    // To nearest or to zero, no half float tells a denormal single from zero.
    const flushShows = denormals === Denormals.Flush && (rounding === Rounding.Up || rounding === Rounding.Down);
    if (from === to || flushShows) value = b.fmul(value, b.floatOf(from, 1), denormals, from);
    if (from !== to) value = b.fconvert(to, from, value, rounding);
  }
  setFloat(t, value, to, to === Type.F32 ? denormals : Denormals.Keep);
}

/** Limits a word, which `from` says how to read, to the range of an integer type. */
export function saturate(b: Builder, value: Value, from: Sign, to: Sign, bits: number): Value {
  const most = lowMask(to === Sign.Signed ? bits - 1 : bits);
  if (from === Sign.Unsigned) return most === -1 ? value : b.imin(value, b.int(most));
  const floored =
    to === Sign.Signed && bits === 32 ? value : b.imax(value, b.int(to === Sign.Signed ? ~most : 0), from);
  return bits === 32 ? floored : b.imin(floored, b.int(most), from);
}

/** Saturates. NaN gives 0, or the top bit alone if either type has 64 bits. */
export function f2i(t: Machine): void {
  const { b, i } = t;
  const from = floatType(i.get(Field.SourceSize));
  const bits = bitsOf(i.get(Field.DestSize));
  const sign = signOf(t, Field.SignedDest);
  const denormals = from === Type.F32 ? denormalsOf(t) : Denormals.Keep;
  const value = floatSource(t, from);
  let result = b.floatToInt(value, roundingOf(t) | denormals | sign, from, bits === 64 ? Type.I64 : Type.I32);
  if (bits === 16) result = saturate(b, result, sign, sign, bits);
  else if (bits === 64 || from === Type.F64) {
    const top = bits === 64 ? b.constant(Type.I64, 0, 1 << 31) : b.int(1 << 31);
    result = b.select(b.fcompare(Compare.Unordered, value, value, Denormals.Any, from), top, result);
  }
  if (i.has(Field.SetCC)) {
    if (bits === 64) t.flags.setResult(b.low(result));
    t.flags.setResult(bits === 64 ? b.high(result) : result, bits === 64);
  }
  t.setAnyResult(result);
}

/** The selected part of operand B, extended to a word, with its modifiers. */
function integerSource(t: Machine, bits: number, sign: Sign): Value {
  const { b, i } = t;
  let value = bits === 64 ? t.wideOperandB() : t.operandB();
  if (bits < 32) value = b.bitField(value, 8 * i.get(Field.SelectB), bits, sign);
  if (i.has(Field.AbsB) && sign === Sign.Signed) value = b.imax(value, b.ineg(value), sign);
  return value;
}

export function i2f(t: Machine): void {
  const { b, i } = t;
  const to = floatType(i.get(Field.DestSize));
  const bits = bitsOf(i.get(Field.SourceSize));
  const sign = signOf(t);
  const negate = i.has(Field.NegB);
  const rounding = bits < (to === Type.F16 ? 16 : 32) ? Rounding.Nearest : roundingOf(t);
  let value = integerSource(t, bits, sign);
  let result: Value;
  if (sign === Sign.Signed) {
    if (negate) value = b.ineg(value);
    // The most negative number is its own opposite at every width.
    if (bits < 32 && (negate || i.has(Field.AbsB))) value = b.bitField(value, 0, bits, sign);
    result = b.intToFloat(value, sign | rounding, to);
  } else if (negate) {
    const mirrored = rounding === Rounding.Up ? Rounding.Down : rounding === Rounding.Down ? Rounding.Up : rounding;
    result = b.fsub(b.constant(to, 0), b.intToFloat(value, mirrored, to), Denormals.Keep, to);
  } else result = b.intToFloat(value, rounding, to);
  setFloat(t, result, to, Denormals.Keep);
}

export function i2i(t: Machine): void {
  const { b, i } = t;
  const from = bitsOf(i.get(Field.SourceSize));
  const to = bitsOf(i.get(Field.DestSize));
  const sign = signOf(t);
  const destSign = signOf(t, Field.SignedDest);
  const negate = i.has(Field.NegB);
  const source = integerSource(t, from, sign);
  const value = negate ? b.ineg(source) : source;
  if (!i.has(Field.Saturate)) t.setResultAndFlags(b.and(value, b.int(lowMask(to))));
  else if (from < 32) t.setResultAndFlags(saturate(b, value, Sign.Signed, destSign, to));
  else if (!negate) t.setResultAndFlags(saturate(b, value, i.has(Field.AbsB) ? Sign.Unsigned : sign, destSign, to));
  else {
    // The opposite of a word takes 33 bits, so its two signs are limited apart.
    const isMagnitude = sign === Sign.Unsigned || i.has(Field.AbsB);
    const least = destSign === Sign.Signed ? 2 ** (to - 1) : 0;
    const below = b.ineg(b.imin(source, b.int(least)));
    const flips = isMagnitude ? b.false : b.icompare(Compare.Lt, source, b.zero, Sign.Signed);
    t.setResultAndFlags(b.select(flips, saturate(b, value, Sign.Unsigned, destSign, to), below));
  }
}

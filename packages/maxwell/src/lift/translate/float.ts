// Single and double precision arithmetic.

import { NONE, type Value } from "@shaderlift/ir";
import { hasZeroFactor } from "@shaderlift/ir/frontend";
import { Compare, Denormals, Op, Type } from "@shaderlift/ir/opcodes";
import { Field, Denormals as GuestDenormals, MufuFunction, MultiplyScale, RangeReduction } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { comparisonOf, denormalsOf, ONE_F32, roundingOf, setBoolean, setPredicates } from "./common.ts";
import { undoPerspective } from "./interpolate.ts";

export function modified(t: Machine, value: Value, abs: boolean, negate: boolean, type: Type): Value {
  const magnitude = abs ? t.b.fabs(value, type) : value;
  return negate ? t.b.fneg(magnitude, type) : magnitude;
}

function floatA(t: Machine, type: Type): Value {
  const value = type === Type.F64 ? t.pair(t.i.ra) : t.operandA();
  return modified(t, value, t.i.has(Field.AbsA), t.i.has(Field.NegA), type);
}

function floatB(t: Machine, type: Type, negate = t.i.has(Field.NegB)): Value {
  const value = type === Type.F64 ? t.wideOperandB() : t.operandB();
  return modified(t, value, t.i.has(Field.AbsB), negate, type);
}

function floatC(t: Machine, type: Type): Value {
  return modified(t, type === Type.F64 ? t.wideOperandC() : t.operandC(), false, t.i.has(Field.NegC), type);
}

/** Applies .SAT and .CC, and writes the result. */
export function setFloat(t: Machine, value: Value, type: Type, mode: number): void {
  const result = t.i.has(Field.Saturate) ? t.b.fsaturate(value, mode, type) : value;
  if (t.i.has(Field.SetCC)) t.flags.setFloat(result, type);
  if (type === Type.F64) t.setAnyResult(result);
  else t.setResult(result);
}

/** `x × y`, plus `z` unless that is `NONE`. With .FMZ, a zero factor makes the product +0 whatever the other is. */
export function multiplyAdd(t: Machine, x: Value, y: Value, z: Value, mode: number, type: Type): Value {
  const { b } = t;
  const result = z === NONE ? b.fmul(x, y, mode, type) : b.fma(x, y, z, mode, type);
  if (t.i.get(Field.Denormals) !== GuestDenormals.FlushAndZeroProduct) return result;
  const vanishes = hasZeroFactor(b, x, y, mode, type);
  return b.select(vanishes, z === NONE ? b.zero : b.fadd(z, b.zero, mode, type), result);
}

function add(t: Machine, type: Type): void {
  const mode = roundingOf(t) | denormalsOf(t);
  const x = floatA(t, type);
  const y = floatB(t, type, false);
  setFloat(t, t.i.has(Field.NegB) ? t.b.fsub(x, y, mode, type) : t.b.fadd(x, y, mode, type), type, mode);
}

/** By `MultiplyScale`. */
const SCALES = [1, 1 / 2, 1 / 4, 1 / 8, 8, 4, 2];

function multiply(t: Machine, type: Type): void {
  const { b } = t;
  const mode = roundingOf(t) | denormalsOf(t);
  let x = floatA(t, type);
  const y = floatB(t, type);
  const scale: MultiplyScale = t.i.get(Field.Scale);
  if (scale !== MultiplyScale.None) x = b.fmul(x, b.float(SCALES[scale]), mode);
  const input = undoPerspective(t, x, y);
  setFloat(t, input !== NONE ? input : multiplyAdd(t, x, y, NONE, mode, type), type, mode);
}

function fused(t: Machine, type: Type): void {
  const mode = roundingOf(t) | denormalsOf(t);
  const x = floatA(t, type);
  const y = floatB(t, type);
  const z = floatC(t, type);
  const input = undoPerspective(t, x, y);
  setFloat(t, input !== NONE ? t.b.fadd(input, z, mode) : multiplyAdd(t, x, y, z, mode, type), type, mode);
}

/** The minimum if the predicate holds, else the maximum. */
function minMax(t: Machine, type: Type): void {
  const { b } = t;
  const mode = denormalsOf(t);
  const x = floatA(t, type);
  const y = floatB(t, type);
  const minimum = t.pc();
  const smaller = minimum === b.false ? y : b.fmin(x, y, mode, type);
  setFloat(t, b.select(minimum, smaller, minimum === b.true ? y : b.fmax(x, y, mode, type)), type, mode);
}

function compare(t: Machine, type: Type): Value {
  return t.b.fcompare(comparisonOf(t), floatA(t, type), floatB(t, type), denormalsOf(t), type);
}

export const fadd = (t: Machine): void => add(t, Type.F32);
export const dadd = (t: Machine): void => add(t, Type.F64);
export const fmul = (t: Machine): void => multiply(t, Type.F32);
export const dmul = (t: Machine): void => multiply(t, Type.F64);
export const ffma = (t: Machine): void => fused(t, Type.F32);
export const dfma = (t: Machine): void => fused(t, Type.F64);
export const fmnmx = (t: Machine): void => minMax(t, Type.F32);
export const dmnmx = (t: Machine): void => minMax(t, Type.F64);
export const fset = (t: Machine): void => setBoolean(t, compare(t, Type.F32));
export const dset = (t: Machine): void => setBoolean(t, compare(t, Type.F64));
export const fsetp = (t: Machine): void => setPredicates(t, compare(t, Type.F32));
export const dsetp = (t: Machine): void => setPredicates(t, compare(t, Type.F64));

export function fcmp(t: Machine): void {
  const { b } = t;
  t.setResult(b.select(b.fcompare(comparisonOf(t), t.operandC(), b.zero, denormalsOf(t)), t.operandA(), t.operandB()));
}

/**
 * Asks whether a division needs its careful path, which is right for all operands. The hardware's limits lie near the
 * ends of the range. These lie well within them, where no step of the quick path can overflow or underflow.
 */
export function fchk(t: Machine): void {
  const { b } = t;
  t.setPredicate(t.i.get(Field.Pd), b.or(isExtreme(t, t.operandA()), isExtreme(t, t.operandB())));
}

/** Whether an f32's magnitude lies outside 2^-48 to 2^48. */
function isExtreme({ b }: Machine, x: Value): Value {
  return b.icompare(Compare.Ge, b.isub(b.shl(x, b.int(1)), b.int((127 - 48) << 24)), b.int(96 << 24));
}

const TURN = 2 * Math.PI;

/**
 * Prepares an argument for MUFU. An exponent stays as it is. An angle is multiplied by the f32 nearest to 1 / 2π, with
 * no rounding before whole turns are dropped. It is kept here as a float from -1/2 to 1/2.
 */
export function rro(t: Machine): void {
  const { b } = t;
  const x = floatB(t, Type.F32);
  if (t.i.get(Field.Mode) === RangeReduction.Exponent) t.setResult(x);
  else {
    const scale = b.float(1 / TURN);
    const whole = b.fround(b.fmul(x, scale, Denormals.Any), Denormals.Any);
    t.setResult(b.fma(x, scale, b.fneg(whole), Denormals.Flush));
  }
}

/** A cosine is the sine of what is left to a quarter turn, and so is exactly 0 there. Hosts promise a sine only within ±π. */
function sine({ b }: Machine, turns: Value, complement: boolean): Value {
  const angle = complement ? b.fsub(b.float(1 / 4), b.fabs(turns), Denormals.Any) : turns;
  return b.fmath(Op.Sin, b.fmul(angle, b.float(TURN), Denormals.Flush), Denormals.Flush);
}

export function mufu(t: Machine): void {
  const { b, i } = t;
  const mode = Denormals.Flush;
  const operation: MufuFunction = i.get(Field.Mode);
  if (operation === MufuFunction.Rcp64H || operation === MufuFunction.Rsq64H) {
    // From the high word of a double to the high word of an estimate.
    const x = modified(t, b.pack(b.zero, t.operandA()), i.has(Field.AbsA), i.has(Field.NegA), Type.F64);
    const one = b.floatOf(Type.F64, 1);
    const estimate =
      operation === MufuFunction.Rcp64H ? b.fdiv(one, x, mode, Type.F64) : b.fmath(Op.Rsq, x, mode, Type.F64);
    t.setResult(b.high(i.has(Field.Saturate) ? b.fsaturate(estimate, mode, Type.F64) : estimate));
    return;
  }
  const x = floatA(t, Type.F32);
  let result: Value;
  if (operation === MufuFunction.Rcp) result = b.fdiv(b.int(ONE_F32), x, mode);
  else if (operation === MufuFunction.Cos || operation === MufuFunction.Sin) {
    result = sine(t, x, operation === MufuFunction.Cos);
  } else result = b.fmath(FUNCTIONS[operation], x, mode);
  setFloat(t, result, Type.F32, mode);
}

const FUNCTIONS = {
  [MufuFunction.Ex2]: Op.Exp2,
  [MufuFunction.Lg2]: Op.Log2,
  [MufuFunction.Rsq]: Op.Rsq,
  [MufuFunction.Sqrt]: Op.Sqrt,
} as const;

// Exact rewrites of one instruction, tried as it is built. Each gives `NONE` if it has nothing better.
// A commutative op has its constant second. No rule looks through a phi, whose operands are out of sight.
import { Compare, Denormals, Mask, Op, Type } from "../opcodes.ts";
import { type Form, makeForm, modeOf, opOf, sourceOf, typeOf } from "../ops/form.ts";
import { NONE, type Value } from "../program/layout.ts";
import { halfSwap } from "./byte-swaps.ts";
import {
  clampOfDifference,
  fieldAfterShift,
  magnitudeTest,
  onesOrFloatOne,
  shiftOfNegation,
  unsignedToFloat,
} from "./detours.ts";
import { lowMask, possibleBits } from "./known-bits.ts";
import { choiceAmongTruths, logicOfTruths } from "./truth-words.ts";
import type { ValueBuilder } from "./value-builder.ts";

type Rule = (code: ValueBuilder, form: Form, a: Value, b: Value, c: Value) => Value;

const simplifyShift: Rule = (code, _, a, b) => (isZero(code, b) || isZero(code, a) ? a : NONE);

const RULES_BY_OP: Partial<Record<Op, Rule>> = {
  [Op.And]: simplifyAnd,
  [Op.Or]: simplifyOr,
  [Op.Xor]: simplifyXor,
  [Op.Not]: (code, form, a) => (code.op(a) === Op.Not ? code.a(a) : logicOfTruths(code, form, a, NONE)),
  [Op.IAdd]: simplifyAdd,
  [Op.ISub]: simplifySubtract,
  [Op.IMul]: simplifyProduct,
  [Op.MulHigh]: simplifyHighProduct,
  [Op.Shl]: simplifyShift,
  [Op.Shr]: (code, form, a, b, c) => simplifyShift(code, form, a, b, c) || shiftOfNegation(code, form, a, b),
  [Op.IMin]: simplifyExtreme,
  [Op.IMax]: simplifyExtreme,
  [Op.BitExtract]: simplifyBitExtract,
  [Op.SwapBytes]: (code, _, a, b) => (code.isConstant(b) && (code.word(b) & 24) === 0 ? a : NONE),
  [Op.ICompare]: simplifyCompare,
  [Op.Select]: simplifySelect,
  [Op.Pack]: (code, _, a, b) =>
    code.op(a) === Op.Low && code.op(b) === Op.High && code.a(a) === code.a(b) ? code.a(a) : NONE,
  [Op.Low]: (code, _, a) => (code.op(a) === Op.Pack ? code.a(a) : NONE),
  [Op.High]: (code, _, a) => (code.op(a) === Op.Pack ? code.b(a) : NONE),
  [Op.FAdd]: simplifyFloatAdd,
  [Op.FDiv]: simplifyDivide,
  [Op.FSaturate]: clampOfDifference,
  [Op.FCompare]: magnitudeTest,
  [Op.IntToFloat]: unsignedToFloat,
  [Op.FNeg]: (code, form, a) => (code.form(a) === form && typeOf(form) !== Type.F16 ? code.a(a) : NONE),
  [Op.FAbs]: simplifyAbsolute,
  // The tuple came from unreachable code.
  [Op.Extract]: (code, form, a) => (code.isConstant(a) ? code.constant(typeOf(form), 0) : NONE),
  [Op.InverseBallot]: simplifyInverseBallot,
};

/** By op. Most of the commonest have none, and are spared a call. */
export const RULES: readonly (Rule | undefined)[] = Array.from({ length: 256 }, (_, op) => RULES_BY_OP[op as Op]);

function isSmall(code: ValueBuilder, value: Value, expected: number): boolean {
  return code.isConstant(value) && code.word(value) === expected && code.highWord(value) === 0;
}

function isZero(code: ValueBuilder, value: Value): boolean {
  return isSmall(code, value, 0);
}

function isOnes(code: ValueBuilder, value: Value): boolean {
  if (!code.isConstant(value)) return false;
  const high = code.type(value) === Type.I64 ? code.highWord(value) : -1;
  return value === code.true || (code.word(value) & high) === -1;
}

function isBallot(code: ValueBuilder, value: Value, half: number): boolean {
  return code.op(value) === Op.Ballot && code.immediate(value) === half;
}

function areOpposite(code: ValueBuilder, a: Value, b: Value): boolean {
  return (code.op(a) === Op.Not && code.a(a) === b) || (code.op(b) === Op.Not && code.a(b) === a);
}

/** Whether `whole` is this same op with `part` as an operand. */
function contains(code: ValueBuilder, form: Form, whole: Value, part: Value): boolean {
  return code.form(whole) === form && (code.a(whole) === part || code.b(whole) === part);
}

function isChoiceOfConstants(code: ValueBuilder, value: Value): boolean {
  return code.op(value) === Op.Select && code.isConstant(code.b(value)) && code.isConstant(code.c(value));
}

/** `(c ? k1 : k2) op k` is `c ? k1 op k : k2 op k`. */
function distribute(code: ValueBuilder, form: Form, choice: Value, constant: Value): Value {
  const whenTrue = code.pure(form, code.b(choice), constant);
  return code.select(code.a(choice), whenTrue, code.pure(form, code.c(choice), constant));
}

function simplifyAnd(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (!code.isConstant(b)) {
    if (a === b || contains(code, form, a, b)) return a;
    if (contains(code, form, b, a)) return b;
    return areOpposite(code, a, b) ? code.constant(typeOf(form), 0) : logicOfTruths(code, form, a, b);
  }
  if (isZero(code, b)) return b;
  if (isOnes(code, b)) return a;
  if (isChoiceOfConstants(code, a)) return distribute(code, form, a, b);
  if (typeOf(form) === Type.I32) {
    const possible = possibleBits(code, a);
    if ((possible & code.word(b)) === 0) return code.zero;
    if ((possible & ~code.word(b)) === 0) return a;
  }
  return code.form(a) === form && code.isConstant(code.b(a)) ? code.and(code.a(a), code.and(code.b(a), b)) : NONE;
}

function simplifyOr(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (code.isConstant(b)) return isZero(code, b) ? a : isOnes(code, b) ? b : NONE;
  if (a === b || contains(code, form, a, b)) return a;
  if (contains(code, form, b, a)) return b;
  if (areOpposite(code, a, b)) return code.not(code.constant(typeOf(form), 0));
  return logicOfTruths(code, form, a, b) || halfSwap(code, form, a, b);
}

function simplifyXor(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (a === b) return code.constant(typeOf(form), 0);
  if (code.isConstant(b)) return isZero(code, b) ? a : isOnes(code, b) ? code.not(a) : NONE;
  return logicOfTruths(code, form, a, b) || halfSwap(code, form, a, b);
}

function simplifyAdd(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (code.isConstant(b)) {
    if (isZero(code, b)) return a;
    const nested = code.form(a) === form && code.isConstant(code.b(a));
    return nested ? code.pure(form, code.a(a), code.pure(form, code.b(a), b)) : NONE;
  }
  const subtract = makeForm(Op.ISub, typeOf(form));
  if (code.form(b) === subtract && isZero(code, code.a(b))) return code.pure(subtract, a, code.b(b));
  if (code.form(a) === subtract && isZero(code, code.a(a))) return code.pure(subtract, b, code.b(a));
  return halfSwap(code, form, a, b);
}

function simplifySubtract(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  const add = makeForm(Op.IAdd, typeOf(form));
  if (a === b) return code.constant(typeOf(form), 0);
  if (code.isConstant(b)) return code.pure(add, a, code.pure(form, code.constant(typeOf(form), 0), b));
  if (code.form(a) !== add) return NONE;
  return code.a(a) === b ? code.b(a) : code.b(a) === b ? code.a(a) : NONE;
}

function simplifyProduct(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (!code.isConstant(b)) return NONE;
  if (isChoiceOfConstants(code, a)) return distribute(code, form, a, b);
  return isZero(code, b) ? b : isSmall(code, b, 1) ? a : NONE;
}

/** Mesa 22 crashes on a wide product by all ones, and in GLSL gives x as the high word of x × 1. */
function simplifyHighProduct(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  const sign = form & Mask.Sign;
  if (isSmall(code, b, 1)) return sign ? code.pure(makeForm(Op.Shr, Type.I32, sign), a, code.int(31)) : code.zero;
  if (!isOnes(code, b)) return isZero(code, b) ? b : NONE;
  const isPositive = code.pure(makeForm(Op.ICompare, Type.Bool, Compare.Gt | sign, Type.I32), a, code.zero);
  return code.select(isPositive, sign ? b : code.pure(makeForm(Op.IAdd, Type.I32), a, b), code.zero);
}

/** NVIDIA's OpenGL compiler takes an unsigned maximum with zero, beside a signed minimum, for a clamp. */
function simplifyExtreme(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (a === b) return a;
  if (form & Mask.Sign || !isZero(code, b)) return NONE;
  return opOf(form) === Op.IMax ? a : b;
}

function simplifyBitExtract(code: ValueBuilder, form: Form, a: Value, offset: Value, count: Value): Value {
  if (!code.isConstant(offset)) return fieldAfterShift(code, form, a, offset, count);
  if (!code.isConstant(count)) return NONE;
  const signed = form & Mask.Sign;
  if (code.word(count) === 0) return code.zero;
  if (code.word(offset) + code.word(count) === 32) return code.pure(makeForm(Op.Shr, Type.I32, signed), a, offset);
  return offset === code.zero && !signed ? code.and(a, code.int(lowMask(code.word(count)))) : NONE;
}

/** The same comparison with its operands swapped. */
function mirrored(form: Form): Form {
  const swapped = (form & Compare.Lt ? Compare.Gt : 0) | (form & Compare.Gt ? Compare.Lt : 0);
  return ((form & ~Compare.Ne) | swapped) as Form;
}

function simplifyCompare(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (a === b) return code.bool((form & Compare.Eq) !== 0);
  if (code.isConstant(a)) return code.pure(mirrored(form), b, a);
  if (!code.isConstant(b)) return NONE;
  if (isChoiceOfConstants(code, a)) return distribute(code, form, a, b);
  if (form & Mask.Sign || sourceOf(form) !== Type.I32) return NONE;
  const comparison: Compare = form & Mask.Compare;
  if (b === code.zero && (comparison === Compare.Lt || comparison === Compare.Ge)) {
    return code.bool(comparison === Compare.Ge);
  }
  const alwaysLess = b !== code.zero && possibleBits(code, a) >>> 0 < code.word(b) >>> 0;
  return alwaysLess ? code.bool((form & Compare.Lt) !== 0) : NONE;
}

function simplifySelect(code: ValueBuilder, form: Form, condition: Value, a: Value, b: Value): Value {
  if (condition === code.true || a === b) return a;
  if (condition === code.false) return b;
  if (code.op(condition) === Op.Not) return code.select(code.a(condition), b, a);
  if (code.op(a) === Op.Select && code.a(a) === condition) return code.select(condition, code.b(a), b);
  if (code.op(b) === Op.Select && code.a(b) === condition) return code.select(condition, a, code.c(b));
  if (b === code.false || b === condition) return code.and(condition, a);
  if (a === code.true || a === condition) return code.or(condition, b);
  if (a === code.false) return code.and(code.not(condition), b);
  if (b === code.true) return code.or(code.not(condition), a);
  return choiceAmongTruths(code, form, condition, a, b) || onesOrFloatOne(code, condition, a, b);
}

function simplifyFloatAdd(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  const negate = makeForm(Op.FNeg, typeOf(form));
  const subtract = makeForm(Op.FSub, typeOf(form), modeOf(form));
  if (code.form(b) === negate) return code.pure(subtract, a, code.a(b));
  return code.form(a) === negate ? code.pure(subtract, b, code.a(a)) : NONE;
}

/** The reciprocal of an integer, which integer divisions start from, meets no denormal. */
function simplifyDivide(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  const ofInteger = typeOf(form) === Type.F32 && code.op(b) === Op.IntToFloat && code.type(b) === Type.F32;
  if (!ofInteger || (form & Mask.Denormals) === Denormals.Any || a !== code.float(1)) return NONE;
  return code.pure(makeForm(Op.FDiv, Type.F32, Denormals.Any), a, b);
}

function simplifyAbsolute(code: ValueBuilder, form: Form, a: Value): Value {
  if (code.form(a) === form) return a;
  return code.form(a) === makeForm(Op.FNeg, typeOf(form)) ? code.pure(form, code.a(a)) : NONE;
}

function simplifyInverseBallot(code: ValueBuilder, _: Form, low: Value, high: Value): Value {
  if (low === high && (isZero(code, low) || isOnes(code, low))) return code.bool(isOnes(code, low));
  return isBallot(code, low, 0) && isBallot(code, high, 1) && code.a(low) === code.a(high) ? code.a(low) : NONE;
}

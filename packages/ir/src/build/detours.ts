// Other spellings of patterns that NVIDIA's driver gets wrong. They are exact, rare and cost an instruction or two at
// most, so every host gets them. Each gives `NONE` if the pattern is not there.
import { Compare, Mask, Op, Sign, Type } from "../opcodes.ts";
import { type Form, makeForm, sourceOf, typeOf } from "../ops/form.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { ValueBuilder } from "./value-builder.ts";

const FLOAT_ONE = 0x3f80_0000;

/** Where all lanes share the word, it may extract for all at the first one's offset. */
export function fieldAfterShift(code: ValueBuilder, form: Form, a: Value, offset: Value, count: Value): Value {
  const shifted = code.pure(makeForm(Op.Shr, Type.I32), a, code.and(offset, code.int(31)));
  return code.pure(form, shifted, code.zero, count);
}

/** It converts a signed byte or half with its sign even if told not to, unless shifts have extended it. */
export function unsignedToFloat(code: ValueBuilder, form: Form, a: Value): Value {
  const isSignedField = code.form(a) === makeForm(Op.BitExtract, Type.I32, Sign.Signed);
  if (form & Mask.Sign || !isSignedField || !code.isConstant(code.b(a)) || !code.isConstant(code.c(a))) return NONE;
  const spare = 32 - code.word(code.c(a));
  const atTop = code.pure(makeForm(Op.Shl, Type.I32), code.a(a), code.int(spare - code.word(code.b(a))));
  return code.pure(form, code.pure(makeForm(Op.Shr, Type.I32, Sign.Signed), atTop, code.int(spare)));
}

/** In `((-x >> k) | (y << (32 - k))) + z` it negates after the shifts. So −x becomes ~(x − 1), inverted last. */
export function shiftOfNegation(code: ValueBuilder, form: Form, a: Value, count: Value): Value {
  const x = code.isConstant(count) && typeOf(form) === Type.I32 ? negated(code, a) : NONE;
  if (x === NONE) return NONE;
  const ones = code.int(-1);
  const shifted = code.pure(form, code.pure(makeForm(Op.IAdd, Type.I32), x, ones), count);
  return code.pure(makeForm(Op.Xor, Type.I32), shifted, code.pure(form, ones, count));
}

/** The x of 0 − x, x × −1 or ~x + 1. */
function negated(code: ValueBuilder, value: Value): Value {
  const op = code.op(value);
  if (op === Op.ISub) return code.a(value) === code.zero ? code.b(value) : NONE;
  if (op === Op.IMul) return code.b(value) === code.int(-1) ? code.a(value) : NONE;
  const addsOne = op === Op.IAdd && code.op(code.a(value)) === Op.Not && code.b(value) === code.int(1);
  return addsOne ? code.a(code.a(value)) : NONE;
}

/** It takes a word of ones and the float 1 both for true, and a choice between them for the ones. */
export function onesOrFloatOne(code: ValueBuilder, condition: Value, a: Value, b: Value): Value {
  if (code.word(a) + code.word(b) !== FLOAT_ONE - 1) return NONE;
  const ones = code.int(-1);
  const one = code.int(FLOAT_ONE);
  if (a === ones && b === one) return code.or(code.select(condition, ones, code.zero), one);
  return a === one && b === ones ? code.or(code.select(condition, code.zero, ones), one) : NONE;
}

/** It takes |x × y| ≥ 0 for true, even of a NaN. A test that every number passes asks only whether it is one. */
export function magnitudeTest(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  const isMirrored = code.isConstant(a);
  const magnitude = isMirrored ? b : a;
  if (code.op(magnitude) !== Op.FAbs || code.type(magnitude) !== sourceOf(form)) return NONE;
  const bound = isMirrored ? a : b;
  const order: Compare = form & Mask.Compare & ~Compare.Eq;
  if (order !== (isMirrored ? Compare.Lt : Compare.Gt) || !code.isConstant(bound)) return NONE;
  const zero = code.constant(sourceOf(form), 0);
  const zeroPasses = (isMirrored ? code.pure(form, bound, zero) : code.pure(form, zero, bound)) === code.true;
  return zeroPasses ? code.pure((form | Compare.Ordered) as Form, magnitude, magnitude) : NONE;
}

/** It drops the clamp of a word that an unsigned difference has already kept from going below zero. */
export function clampOfDifference(code: ValueBuilder, form: Form, a: Value): Value {
  if (typeOf(form) !== Type.F32) return NONE;
  const mayStopAtZero =
    code.op(a) === Op.Select
      ? (code.c(a) === code.zero && isSum(code, code.b(a))) || (code.b(a) === code.zero && isSum(code, code.c(a)))
      : isSum(code, a);
  return mayStopAtZero ? code.pure(form, code.pure(makeForm(Op.IMax, Type.I32, Sign.Signed), a, code.zero)) : NONE;
}

function isSum(code: ValueBuilder, value: Value): boolean {
  return code.op(value) === Op.IAdd || code.op(value) === Op.ISub;
}

// Compilers keep booleans in registers as words of ones or of zeros. Logic on such words becomes logic on the booleans,
// and the words go once they are tested. Each rule gives `NONE` if an operand is no such word.
import { Op, Type } from "../opcodes.ts";
import { type Form, makeForm, opOf, typeOf } from "../ops/form.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { ValueBuilder } from "./value-builder.ts";

function isConstantTruth(code: ValueBuilder, value: Value): boolean {
  return code.isConstant(value) && code.word(value) === code.word(value) >> 31;
}

function isTruth(code: ValueBuilder, value: Value): boolean {
  if (code.op(value) !== Op.Select) return isConstantTruth(code, value);
  return isConstantTruth(code, code.b(value)) && isConstantTruth(code, code.c(value));
}

function booleanOf(code: ValueBuilder, truth: Value): Value {
  if (code.isConstant(truth)) return code.bool(truth !== code.zero);
  return code.b(truth) === code.zero ? code.not(code.a(truth)) : code.a(truth);
}

function truthOf(code: ValueBuilder, condition: Value): Value {
  return code.select(condition, code.int(-1), code.zero);
}

/** For `And`, `Or`, `Xor`, and with no second operand `Not`. */
export function logicOfTruths(code: ValueBuilder, form: Form, a: Value, b: Value): Value {
  if (typeOf(form) !== Type.I32 || !isTruth(code, a) || (b !== NONE && !isTruth(code, b))) return NONE;
  return truthOf(code, code.pure(makeForm(opOf(form), Type.Bool), booleanOf(code, a), b && booleanOf(code, b)));
}

export function choiceAmongTruths(code: ValueBuilder, form: Form, condition: Value, a: Value, b: Value): Value {
  if (typeOf(form) !== Type.I32 || !isTruth(code, a) || !isTruth(code, b)) return NONE;
  if (code.isConstant(a) && code.isConstant(b)) return NONE;
  return truthOf(code, code.select(condition, booleanOf(code, a), booleanOf(code, b)));
}

// Needs: nothing. Guarantees: no instruction provokes one of the faults below that the profile names.
import { Op, Type } from "../../opcodes.ts";
import { type Form, isWide, opOf, typeOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { isFloatOp } from "./host-floats.ts";
import { Remedies, Remedy } from "./remedies.ts";
import { chooses } from "./zero-order.ts";

const OPAQUE_SOURCES = [Op.LoadConstant, Op.Input, Op.Interpolate, Op.Extract];
const SIGN = 1 << 31;

export const floatFaults: Lowering = {
  name: "float-faults",
  concerns(form, { foldsFloats, losesZeroSigns, flushesZeroTests, flushesSelects, loose }) {
    if (loose) return false;
    if (isChoice(opOf(form))) return losesZeroSigns === true;
    const isProvoked =
      foldsFloats || losesZeroSigns || flushesZeroTests || (flushesSelects && opOf(form) === Op.FCompare);
    return isFloatOp(form) && isProvoked === true;
  },
  run(program, profile) {
    const constants = new Set<Value>();
    let isProvoked = false;
    for (let value = program.start; value < program.end; value++) {
      isProvoked ||= remedyFor(program, value, profile) !== Remedy.None;
      const negative = profile.losesZeroSigns && isChoice(program.op(value)) ? negativeChoice(program, value) : NONE;
      if (negative !== NONE) constants.add(negative);
    }
    if (!isProvoked && constants.size === 0) return program;
    return new Remedies(program, (value) => remedyFor(program, value, profile), constants).run();
  },
};

function remedyFor(program: Program, value: Value, profile: Profile): Remedy {
  const form = program.form(value);
  const op = opOf(form);
  if (op >= Op.FAdd && op <= Op.Fma) return profile.foldsFloats ? againstFolding(program, value, profile) : Remedy.None;
  if (op === Op.ICompare)
    return profile.flushesZeroTests && isZeroTest(program, value) ? Remedy.HideSecond : Remedy.None;
  if (op === Op.Select) return profile.flushesSelects && isExtreme(program, value) ? Remedy.HideSecond : Remedy.None;
  return profile.losesZeroSigns ? forZeroSign(program, value, form) : Remedy.None;
}

/**
 * The host takes x + 0 for x, and x × 0 and x − x for 0. Where it claims to keep zeros' signs and NaNs, so that programs
 * may count on them, even the zeros that only its own compiler might find are hidden.
 */
function againstFolding(program: Program, value: Value, { floatControls }: Profile): Remedy {
  const hides = floatControls ? mayFoldToZero : isZero;
  const x = program.a(value);
  const y = program.b(value);
  return (
    (hides(program, x) ? Remedy.HideFirst : Remedy.None) |
    (hides(program, y) || (x === y && program.op(value) === Op.FSub) ? Remedy.HideSecond : Remedy.None) |
    (hides(program, program.c(value)) ? Remedy.HideThird : Remedy.None)
  );
}

/** No compiler knows what is read from outside, or arithmetic on operands that it does not know. */
function mayFoldToZero(program: Program, operand: Value): boolean {
  if (operand < program.start) return isZero(program, operand);
  const own = program.op(operand);
  const op = own === Op.FNeg || own === Op.FAbs ? program.op(program.a(operand)) : own;
  return !(op >= Op.FAdd && op <= Op.Fma) && !OPAQUE_SOURCES.includes(op);
}

/** The host makes +0 of a constant -0 in a minimum or maximum, and lets -0 through when it saturates. */
function forZeroSign(program: Program, value: Value, form: Form): Remedy {
  if (opOf(form) === Op.FSaturate) return typeOf(form) === Type.F32 ? Remedy.ClearSign : Remedy.None;
  const y = program.b(value);
  const isMinusZero = chooses(opOf(form)) && isZero(program, y) && (program.word(y) | program.highWord(y)) !== 0;
  return isMinusZero ? Remedy.HideSecond : Remedy.None;
}

function isChoice(op: Op): boolean {
  return op === Op.Select || op === Op.Phi;
}

/**
 * The host takes a choice between a one and a zero for a converted boolean, whose zero has the sign of the one.
 * Where their signs differ, this gives the negative of the two.
 */
function negativeChoice(program: Program, choice: Value): Value {
  const one = isWide(program.type(choice)) ? 0x3ff0_0000 : 0x3f80_0000;
  const minusOne = constantAmong(program, choice, 0) && constantAmong(program, choice, one | SIGN);
  return minusOne || (constantAmong(program, choice, one) && constantAmong(program, choice, SIGN));
}

/** The last constant operand with this top word, or `NONE`. */
function constantAmong(program: Program, choice: Value, top: number): Value {
  const wide = isWide(program.type(choice));
  for (let position = program.operandCount(choice) - 1; position >= 0; position--) {
    const operand = program.operand(choice, position);
    if (!program.isConstant(operand)) continue;
    if ((wide ? program.highWord(operand) : program.word(operand)) === top) return operand;
  }
  return NONE;
}

/** The host takes a test of a magnitude's bits for a float comparison, in which a denormal is zero. */
function isZeroTest(program: Program, comparison: Value): boolean {
  const x = program.a(comparison);
  const mask = program.b(x);
  const isMasked = program.op(x) === Op.And && program.type(x) === Type.I32 && program.isConstant(mask);
  return isMasked && program.word(mask) === 0x7fff_ffff && isZero(program, program.b(comparison));
}

/** The host takes a choice between the floats that were compared for their minimum or maximum, and flushes that. */
function isExtreme(program: Program, select: Value): boolean {
  const condition = program.a(select);
  if (program.op(condition) !== Op.FCompare) return false;
  const x = program.b(select);
  const y = program.c(select);
  return program.a(condition) === x
    ? program.b(condition) === y
    : program.a(condition) === y && program.b(condition) === x;
}

/** Whether an operand is a constant whose bits are all zero but perhaps a float's sign. */
export function isZero(program: Program, operand: Value): boolean {
  if (operand === NONE || operand >= program.start) return false;
  const word = program.word(operand);
  return (program.highWord(operand) & 0x7fff_ffff) === 0 && (word === 0 || word === SIGN || word === 0x8000);
}

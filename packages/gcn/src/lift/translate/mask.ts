// The 64-bit scalar instructions that may work on lane masks. Each keeps up the views that its operands have.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { Data, Logic, Opcode, Operand } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { applyLogic } from "../wave/mask-logic.ts";
import { Flag, View } from "../wave/scalars.ts";

const MAX_DEPTH = 6;

/** Gives `false` for an instruction that is plain arithmetic. */
export function translateMask(t: Machine): boolean {
  const { i } = t;
  const { variant } = i.definition;
  switch (i.opcode) {
    case Opcode.SMov:
      move(t);
      return true;
    case Opcode.SCmov:
      return choose(t, i.src0, i.dst);
    case Opcode.SCselect:
      return choose(t, i.src0, i.src1);
    case Opcode.SNot:
      return combine(t, Logic.Xor, i.src0, Operand.MinusOne);
    case Opcode.SLogic:
      return combine(t, variant, i.src0, i.src1);
    case Opcode.SSaveexec:
      saveExec(t, variant);
      return true;
    case Opcode.SWqm:
      return widenToQuads(t);
    default:
      return false;
  }
}

const isBallot = (t: Machine, operand: Operand): boolean => t.view(operand) >= View.Mask;

/** Whether a result's lane bit is all that there is to keep of it. */
const takesOnlyBit = (t: Machine, dst: Operand): boolean => dst === Operand.Exec && !t.scalars.spareExec;

const isUnread = (t: Machine, operand: Operand): boolean =>
  t.view(operand) === View.Both &&
  operand < Operand.Exec &&
  t.scalars.read(operand) === t.wave.unread &&
  t.scalars.read(operand + 1) === t.wave.unread;

function move(t: Machine): void {
  const { src0, dst } = t.i;
  if (src0 === dst) return;
  if (isBallot(t, src0) || isUnread(t, src0) || takesOnlyBit(t, dst)) t.setMask(dst, t.mask(src0));
  else {
    const mask = t.view(src0) === View.Both ? t.mask(src0) : NONE;
    t.setPair(dst, t.lowWord(src0, Data.B64), t.highWord(src0, Data.B64), mask);
  }
}

function saveExec(t: Machine, logic: Logic): void {
  const { b, i, exec, scalars } = t;
  const result = applyLogic(b, logic, t.mask(i.src0), exec);
  if (!scalars.spareExec) {
    t.setMask(i.dst, exec);
    t.setExec(result);
    scalars.setFlag(Flag.Vote, result);
    return;
  }
  const [savedLow, savedHigh] = t.words(Operand.Exec, 2);
  const low = applyLogic(b, logic, t.lowWord(i.src0, Data.B64), savedLow);
  const high = applyLogic(b, logic, t.highWord(i.src0, Data.B64), savedHigh);
  t.setPair(i.dst, savedLow, savedHigh, exec);
  t.setPair(Operand.Exec, low, high, result);
  scalars.setFlag(Flag.NonZero, low, high);
}

function choose(t: Machine, first: Operand, second: Operand): boolean {
  const { b } = t;
  if (t.view(first) === View.Words && t.view(second) === View.Words) return false;
  const scc = t.scalars.scc();
  const mask = b.select(scc, t.mask(first), t.mask(second));
  const low = b.select(scc, t.lowWord(first, Data.B64), t.lowWord(second, Data.B64));
  t.setPair(t.i.dst, low, b.select(scc, t.highWord(first, Data.B64), t.highWord(second, Data.B64)), mask);
  return true;
}

function combine(t: Machine, logic: Logic, first: Operand, second: Operand): boolean {
  const { b, scalars } = t;
  const { dst } = t.i;
  const firstIsBallot = isBallot(t, first);
  const secondIsBallot = isBallot(t, second);
  const hasData = t.view(first) === View.Words || t.view(second) === View.Words;
  if (hasData && !firstIsBallot && !secondIsBallot && dst !== Operand.Exec) return false;
  const x = t.mask(first);
  const y = t.mask(second);
  const mask = applyLogic(b, logic, x, y);
  // A ballot has no bits for the lanes that a partly filled wave lacks. Data may.
  const staysBallot =
    logic === Logic.And
      ? firstIsBallot || secondIsBallot
      : firstIsBallot && (logic === Logic.AndNot || (logic <= Logic.Xor && secondIsBallot));
  // Alone, most words are stand-ins. Those of scalar conditions are not, and give SCC with no vote.
  if (staysBallot || takesOnlyBit(t, dst) || (t.wave.alone && !(isAllOrNone(t, first) && isAllOrNone(t, second)))) {
    let cause = NONE;
    if (logic === Logic.And && second === Operand.Exec) cause = x;
    else if ((logic === Logic.And || logic === Logic.AndNot) && first === Operand.Exec) {
      cause = logic === Logic.And ? y : b.not(y);
    }
    if (cause !== NONE && isAllOrNone(t, second === Operand.Exec ? first : second)) t.wave.agreed = cause;
    scalars.setFlag(Flag.Vote, mask, cause, t.exec);
    t.setMask(dst, mask, cause);
  } else {
    const low = applyLogic(b, logic, t.lowWord(first, Data.B64), t.lowWord(second, Data.B64));
    const high = applyLogic(b, logic, t.highWord(first, Data.B64), t.highWord(second, Data.B64));
    scalars.setFlag(Flag.NonZero, low, high);
    t.setPair(dst, low, high, mask);
  }
  return true;
}

/** Whether an operand has either every lane or none, as a scalar condition does that a compiler keeps in a pair. */
function isAllOrNone(t: Machine, operand: Operand): boolean {
  if (operand >= Operand.Exec) return operand === Operand.Zero || operand === Operand.MinusOne;
  if (t.view(operand) !== View.Both || isUnread(t, operand)) return false;
  return areAllOrNone(t.b, t.scalars.read(operand), t.scalars.read(operand + 1), MAX_DEPTH);
}

function areAllOrNone(b: Builder, low: Value, high: Value, depth: number): boolean {
  if (b.isConstant(low)) return low === high && (low === b.zero || b.word(low) === -1);
  const op = b.op(low);
  if (depth === 0 || op !== b.op(high)) return false;
  const agree = (x: Value, y: Value): boolean => areAllOrNone(b, x, y, depth - 1);
  if (op >= Op.And && op <= Op.Not) return agree(b.a(low), b.a(high)) && (op === Op.Not || agree(b.b(low), b.b(high)));
  if (op === Op.Select) return b.a(low) === b.a(high) && agree(b.b(low), b.b(high)) && agree(b.c(low), b.c(high));
  const condition = op === Op.Phi ? b.phiCondition(low) : NONE;
  if (condition === NONE || condition !== b.phiCondition(high)) return false;
  return agree(b.listed(low, 0), b.listed(high, 0)) && agree(b.listed(low, 1), b.listed(high, 1));
}

function widenToQuads(t: Machine): boolean {
  const { b, i, wave } = t;
  if (t.stage !== "fragment" || t.view(i.src0) === View.Words) return false;
  const mask = t.mask(i.src0);
  if (mask !== t.launched && !wave.alone) return false;
  const widened = mask === t.launched ? b.true : wave.anyInQuad(mask);
  t.scalars.setFlag(Flag.Vote, widened);
  t.setMask(i.dst, widened);
  return true;
}

/** Fills each group of four bits that has any. */
export function wholeQuads(b: Builder, word: Value): Value {
  const pairs = b.or(word, b.shr(word, b.int(1)));
  return b.imul(b.and(b.or(pairs, b.shr(pairs, b.int(2))), b.int(0x1111_1111)), b.int(15));
}

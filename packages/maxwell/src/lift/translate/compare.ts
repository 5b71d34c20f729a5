// Integer comparisons and choices, and logic on predicates.
import type { Value } from "@shaderlift/ir";
import { Compare } from "@shaderlift/ir/opcodes";
import { ExtendedPart, Field } from "../../isa/index.ts";
import { Flag } from "../flags.ts";
import type { Machine } from "../machine.ts";
import { bit, comparisonOf, logic, setBoolean, setPredicates, signOf } from "./common.ts";

/** With .X, the operands are the high words, and the flags are those of subtracting the low words. */
function compareIntegers(t: Machine): Value {
  const { b, flags } = t;
  const x = t.operandA();
  const y = t.operandB();
  const comparison = comparisonOf(t);
  if (!t.i.has(Field.Extended)) return b.icompare(comparison, x, y, signOf(t));
  // Those that accept "greater" are the opposites of those that do not.
  const opposite = (comparison & Compare.Gt) !== 0;
  const accepted = opposite ? ~comparison : comparison;
  const carry = flags.get(Flag.Carry);
  let outcome = b.false;
  if (accepted & Compare.Eq) outcome = b.and(b.equal(x, b.iadd(y, bit(b, b.not(carry)))), flags.get(Flag.Zero));
  if (accepted & Compare.Lt) {
    outcome = b.or(outcome, b.select(b.equal(x, y), b.not(carry), b.icompare(Compare.Lt, x, y, signOf(t))));
  }
  return opposite ? b.not(outcome) : outcome;
}

export function iset(t: Machine): void {
  setBoolean(t, compareIntegers(t));
}

export function isetp(t: Machine): void {
  setPredicates(t, compareIntegers(t));
}

export function icmp(t: Machine): void {
  const { b } = t;
  t.setResult(b.select(b.icompare(comparisonOf(t), t.operandC(), b.zero, signOf(t)), t.operandA(), t.operandB()));
}

/** The minimum if the predicate holds, else the maximum. Wider numbers go from the high word down. */
export function imnmx(t: Machine): void {
  const { b, i, flags } = t;
  const x = t.operandA();
  const y = t.operandB();
  const sign = signOf(t);
  const minimum = t.pc();
  const part: ExtendedPart = i.get(Field.Extended);
  const smaller = minimum === b.false ? y : b.imin(x, y, sign);
  const result = b.select(minimum, smaller, minimum === b.true ? y : b.imax(x, y, sign));
  if (part === ExtendedPart.None) {
    t.setResultAndFlags(result);
    return;
  }
  // Between the words, the zero flag says that they were equal so far, and the sign flag that A was less.
  const tied = part === ExtendedPart.High ? b.true : flags.get(Flag.Zero);
  const wasLess = flags.get(Flag.Sign);
  t.setResult(b.select(tied, result, b.select(b.xor(wasLess, minimum), y, x)));
  if (i.has(Field.SetCC)) {
    const less = b.select(tied, b.icompare(Compare.Lt, x, y, sign), wasLess);
    flags.setAll(b.and(tied, b.equal(x, y)), less, b.false, b.false);
  }
}

export function sel(t: Machine): void {
  t.setResult(t.b.select(t.pc(), t.operandA(), t.operandB()));
}

export function pset(t: Machine): void {
  setBoolean(t, joinPredicates(t, false));
}

/** The second result negates the first operand, not the outcome. */
export function psetp(t: Machine): void {
  setPredicates(t, joinPredicates(t, false), joinPredicates(t, true));
}

function joinPredicates(t: Machine, negateFirst: boolean): Value {
  const { i } = t;
  const first = t.predicate(i.get(Field.Pa), i.has(Field.NotPa) !== negateFirst);
  return logic(t.b, i.get(Field.Mode), first, t.predicate(i.get(Field.Pb), i.has(Field.NotPb)));
}

export function cset(t: Machine): void {
  setBoolean(t, t.flags.test(t.i.get(Field.Condition)));
}

export function csetp(t: Machine): void {
  setPredicates(t, t.flags.test(t.i.get(Field.Condition)));
}

// Bitwise logic.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Field, PredicateTest, PT } from "../../isa/index.ts";
import { Flag } from "../flags.ts";
import type { Machine } from "../machine.ts";
import { logic } from "./common.ts";

function finish(t: Machine, result: Value): void {
  const { b, i } = t;
  const extended = i.has(Field.Extended);
  const pd = i.get(Field.Pd);
  if (pd !== PT) {
    const test: PredicateTest = i.get(Field.PredicateTest);
    // With `.X` the test is of a wider result, whose lower words left the zero flag.
    const zeroBelow = extended ? t.flags.get(Flag.Zero) : b.true;
    if (test === PredicateTest.Zero) t.setPredicate(pd, b.and(b.equal(result, b.zero), zeroBelow));
    else if (test === PredicateTest.NonZero) t.setPredicate(pd, b.or(b.notEqual(result, b.zero), b.not(zeroBelow)));
    else t.setPredicate(pd, b.bool(test === PredicateTest.True));
  }
  t.setResultAndFlags(result, extended);
}

export function lop(t: Machine): void {
  const { b, i } = t;
  const x = i.has(Field.InvertA) ? b.not(t.operandA()) : t.operandA();
  const y = i.has(Field.InvertB) ? b.not(t.operandB()) : t.operandB();
  finish(t, logic(b, i.get(Field.Mode), x, y));
}

export function lop3(t: Machine): void {
  finish(t, fromTable(t.b, t.i.get(Field.Lut), t.operandA(), t.operandB(), t.operandC()));
}

const ALWAYS = 0xff;
/** The truth tables of the three operands themselves. */
const OPERAND_TABLES = [0xf0, 0xcc, 0xaa];

/** The table with one operand fixed. */
function cofactor(table: number, operand: number, set: boolean): number {
  const distance = 4 >> operand;
  const rows = (set ? table >> distance : table) & ~OPERAND_TABLES[operand] & ALWAYS;
  return rows | (rows << distance);
}

/** Builds a truth table by splitting off one operand at a time. */
function fromTable(b: Builder, table: number, x: Value, y: Value, z: Value): Value {
  if (table === 0 || table === ALWAYS) return b.int(table === 0 ? 0 : -1);
  const plain = OPERAND_TABLES.indexOf(table);
  if (plain >= 0) return plain === 0 ? x : plain === 1 ? y : z;
  // With the first row clear, fewer operands need inverting.
  if (table & 1 && !(table & 0x80)) return b.not(fromTable(b, table ^ ALWAYS, x, y, z));
  let chooser = NONE;
  let base = 0;
  let change = 0;
  for (let operand = 0; operand < 3; operand++) {
    const value = operand === 0 ? x : operand === 1 ? y : z;
    const clear = cofactor(table, operand, false);
    const set = cofactor(table, operand, true);
    if (clear === set) continue;
    if (clear === 0) return b.and(value, fromTable(b, set, x, y, z));
    if (set === ALWAYS) return b.or(value, fromTable(b, clear, x, y, z));
    if ((clear ^ set) === ALWAYS) return b.xor(value, fromTable(b, clear, x, y, z));
    if (set === 0) return b.and(b.not(value), fromTable(b, clear, x, y, z));
    if (clear === ALWAYS) return b.or(b.not(value), fromTable(b, set, x, y, z));
    if (chooser === NONE || (OPERAND_TABLES.includes(clear) && OPERAND_TABLES.includes(set))) {
      chooser = value;
      base = clear;
      change = clear ^ set;
    }
  }
  return b.xor(fromTable(b, base, x, y, z), b.and(chooser, fromTable(b, change, x, y, z)));
}

// Finds the global accesses that can share a page lookup.
import { Op, Space } from "../../opcodes.ts";
import { closesConstruct, opensConstruct } from "../../ops/form.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { accesses } from "./access.ts";
import { PAGE_BYTES } from "./page-table.ts";

/** Accesses at constant distances from one address, within two pages. If the first of them runs, they all do. */
export interface Neighbours {
  readonly base: Value;
  /** The least and the greatest distance. */
  first: number;
  last: number;
  /** The marker that began their arm, and the last break, return or demotion before them. */
  readonly arm: number;
  readonly exit: number;
}

/** What an address adds to its base. */
export function displacement(program: Program, address: Value): number {
  const addend = program.b(address);
  if (program.op(address) !== Op.IAdd || !program.isConstant(addend)) return 0;
  return program.highWord(addend) === program.word(addend) >> 31 ? program.word(addend) : 0;
}

/** By access. */
export function findNeighbours(program: Program): Map<Value, Neighbours> {
  const byAccess = new Map<Value, Neighbours>();
  const byBase = new Map<Value, Neighbours>();
  const arms = [0];
  let exit = 0;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (op === Op.Break || op === Op.Return || op === Op.Demote) exit = value;
    else if (opensConstruct(op)) arms.push(value);
    else if (op === Op.Else || op === Op.Case) arms[arms.length - 1] = value;
    else if (closesConstruct(op)) arms.pop();
    if (!accesses(program.form(value), Space.Global)) continue;
    const address = program.a(value);
    const distance = displacement(program, address);
    const base = distance === 0 ? address : program.a(address);
    const arm = arms[arms.length - 1];
    let group = byBase.get(base);
    if (group?.arm !== arm || group.exit !== exit || !reaches(group, distance)) {
      group = { base, first: distance, last: distance, arm, exit };
      byBase.set(base, group);
    }
    group.first = Math.min(group.first, distance);
    group.last = Math.max(group.last, distance);
    byAccess.set(value, group);
  }
  return byAccess;
}

function reaches({ first, last }: Neighbours, distance: number): boolean {
  return Math.max(last, distance) - Math.min(first, distance) <= PAGE_BYTES;
}

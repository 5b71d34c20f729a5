// Boolean algebra for guests that keep lanes in masks. Masks are split and joined again all the time, and the builder's
// rules look only one step back, so here a few steps are compared by truth table.
import type { Builder } from "../build/builder.ts";
import { Op } from "../opcodes.ts";
import { NONE, type Value } from "../program/layout.ts";

/** The truth tables of five variables. */
const VARIABLES = [0xaaaa_aaaa | 0, 0xcccc_cccc | 0, 0xf0f0_f0f0 | 0, 0xff00_ff00 | 0, 0xffff_0000 | 0];
const MAX_NODES = 16;
const MAX_DEPTH = 4;

/** The booleans that were last tabulated, newest first, and their truth tables. */
const nodes = new Int32Array(MAX_NODES + 3);
const tables = new Int32Array(MAX_NODES + 3);
const expanded = new Uint8Array(MAX_NODES + 3);
let count = 0;

function isLogic(op: Op): boolean {
  return (op >= Op.And && op <= Op.Not) || op === Op.Select;
}

function indexOf(value: Value): number {
  for (let index = 0; index < count; index++) if (nodes[index] === value) return index;
  return -1;
}

function isNew(b: Builder, value: Value): number {
  return value === NONE || b.isConstant(value) || indexOf(value) >= 0 ? 0 : 1;
}

function add(b: Builder, value: Value): void {
  if (!isNew(b, value)) return;
  let at = count++;
  for (; at > 0 && nodes[at - 1] < value; at--) nodes[at] = nodes[at - 1];
  nodes[at] = value;
}

function tableOf(b: Builder, value: Value): number {
  return value === b.true ? -1 : value === b.false || value === NONE ? 0 : tables[indexOf(value)];
}

function tabulate(b: Builder, first: Value, second: Value): void {
  count = 0;
  add(b, first);
  add(b, second);
  let leaves = count;
  for (let index = 0; index < count; index++) {
    const value = nodes[index] as Value;
    expanded[index] = 0;
    if (count > MAX_NODES || !isLogic(b.op(value))) continue;
    const grown = leaves - 1 + isNew(b, b.a(value)) + isNew(b, b.b(value)) + isNew(b, b.c(value));
    if (grown > VARIABLES.length) continue;
    add(b, b.a(value));
    add(b, b.b(value));
    add(b, b.c(value));
    expanded[index] = 1;
    leaves = grown;
  }
  for (let index = count - 1, variable = 0; index >= 0; index--) {
    tables[index] = expanded[index] ? evaluate(b, nodes[index] as Value) : VARIABLES[variable++];
  }
}

function evaluate(b: Builder, value: Value): number {
  const x = tableOf(b, b.a(value));
  const y = tableOf(b, b.b(value));
  switch (b.op(value)) {
    case Op.And:
      return x & y;
    case Op.Or:
      return x | y;
    case Op.Xor:
      return x ^ y;
    case Op.Not:
      return ~x;
    default:
      return (x & y) | (~x & tableOf(b, b.c(value)));
  }
}

/** `x op y`, as a constant or the oldest part of either where it equals one. */
export function combineBooleans(b: Builder, op: Op.And | Op.Or | Op.Xor, x: Value, y: Value): Value {
  if (b.isConstant(x)) return withConstant(b, op, y, x);
  if (b.isConstant(y)) return withConstant(b, op, x, y);
  if (isLogic(b.op(x)) || isLogic(b.op(y))) {
    tabulate(b, x, y);
    const left = tableOf(b, x);
    const right = tableOf(b, y);
    const table = op === Op.And ? left & right : op === Op.Or ? left | right : left ^ right;
    if (table === 0 || table === -1) return b.bool(table !== 0);
    for (let index = count - 1; index >= 0; index--) {
      if (tables[index] === table) return nodes[index] as Value;
      if (tables[index] === ~table) return b.not(nodes[index] as Value);
    }
  }
  return op === Op.And ? b.and(x, y) : op === Op.Or ? b.or(x, y) : b.xor(x, y);
}

/** Most masks are constant on most paths. */
function withConstant(b: Builder, op: Op, value: Value, constant: Value): Value {
  if (op === Op.Xor) return constant === b.true ? b.not(value) : value;
  return (op === Op.And) === (constant === b.true) ? value : constant;
}

/** What `question` must be where `premise` holds, if that is plain to see. */
export function impliedBy(b: Builder, premise: Value, question: Value): boolean | undefined {
  if (premise === question) return true;
  if (!isLogic(b.op(premise)) && !isLogic(b.op(question))) return undefined;
  tabulate(b, premise, question);
  const given = tableOf(b, premise);
  const both = given & tableOf(b, question);
  return both === given ? true : both === 0 ? false : undefined;
}

/** Booleans whose values are known on some path. */
export class Facts {
  /** A value if it holds, its negative if not. */
  private readonly known: number[] = [];
  /** Setting it lower forgets the later facts. */
  size = 0;

  constructor(private readonly b: Builder) {}

  add(value: Value, holds: boolean, depth = MAX_DEPTH): void {
    const { b } = this;
    const op = b.op(value);
    if (op === Op.Const) return;
    if (op === Op.Not) this.add(b.a(value), !holds, depth);
    else this.known[this.size++] = holds ? value : 0 - value;
    if (depth === 0 || op !== (holds ? Op.And : Op.Or)) return;
    this.add(b.a(value), holds, depth - 1);
    this.add(b.b(value), holds, depth - 1);
  }

  /** A constant if the facts decide the value, else the value itself. */
  decide(value: Value, depth = MAX_DEPTH): Value {
    const { b, known } = this;
    for (let index = 0; index < this.size; index++) {
      if (Math.abs(known[index]) === value) return b.bool(known[index] > 0);
    }
    const op = b.op(value);
    if (depth === 0 || op < Op.And || op > Op.Not) return value;
    const x = this.decide(b.a(value), depth - 1);
    if (op === Op.Not) return b.isConstant(x) ? b.bool(x === b.false) : value;
    const y = this.decide(b.b(value), depth - 1);
    if (op === Op.Xor) return b.isConstant(x) && b.isConstant(y) ? b.bool(x !== y) : value;
    const absorbing = b.bool(op === Op.Or);
    if (x === absorbing || y === absorbing) return absorbing;
    return b.isConstant(x) && b.isConstant(y) ? x : value;
  }
}

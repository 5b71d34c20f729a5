import { type Statement, statementError } from "@shaderlift/ir/frontend";
import type { Field } from "../isa/fields.ts";
import { Instruction } from "../isa/instruction.ts";

/** A piece of a statement, in lower case, and where it starts. */
export interface Token {
  readonly text: string;
  readonly statement: Statement;
  readonly index: number;
}

export function mistake({ statement, index }: Token, reason: string): Error {
  return statementError(statement, index, reason);
}

/** The whole token must match the pattern. */
export function match(token: Token, pattern: RegExp, expected: string): readonly (string | undefined)[] {
  const found = pattern.exec(token.text);
  if (!found) throw mistake(token, `expected ${expected}`);
  return found;
}

/** `[(p0)] mnemonic operand, …, Option=value, …` */
export interface Parts {
  /** The value that the predicate must have, if there is one. */
  readonly predicate: boolean | undefined;
  readonly mnemonic: Token;
  readonly operands: readonly Token[];
  readonly options: readonly Token[];
}

const HEAD = /\s*(?:\(\s*(!?)\s*p0\s*\))?\s*(\S*)/y;

/** The statement is read from `start` on. Spaces inside an operand or option count for nothing. */
export function splitStatement(statement: Statement, start = 0): Parts {
  const text = statement.text.toLowerCase();
  HEAD.lastIndex = start;
  const { 0: head = "", 1: not, 2: name = "" } = HEAD.exec(text) ?? [];
  const end = start + head.length;
  const operands: Token[] = [];
  const options: Token[] = [];
  for (let from = end; from < text.length; ) {
    const comma = text.indexOf(",", from);
    const to = comma < 0 ? text.length : comma;
    const piece = text.slice(from, to).trimStart();
    const index = to - piece.length;
    if (/[\s=]/.test(piece)) {
      (piece.includes("=") ? options : operands).push({ text: piece.replace(/\s/g, ""), statement, index });
    } else if (piece !== "") operands.push({ text: piece, statement, index });
    from = to + 1;
  }
  const mnemonic = { text: name, statement, index: end - name.length };
  return { predicate: not === undefined ? undefined : not === "", mnemonic, operands, options };
}

type Table = readonly ({ readonly name: string } | undefined)[];

const indexes = new Map<Table, Map<string, number[]>>();

/** Where a table has a name, which is given in lower case. */
export function rowsNamed(table: Table, name: string): readonly number[] | undefined {
  let index = indexes.get(table);
  if (!index) {
    index = new Map();
    for (const [row, entry] of table.entries()) {
      const key = entry?.name.toLowerCase();
      if (key) index.set(key, [...(index.get(key) ?? []), row]);
    }
    indexes.set(table, index);
  }
  return index.get(name);
}

export function expectOperands({ mnemonic, operands }: Parts, count: number): void {
  if (operands.length === count) return;
  throw mistake(operands[count] ?? mnemonic, `${mnemonic.text} takes ${count} operand${count === 1 ? "" : "s"}`);
}

/** Builds an instruction. Operands often share a field, and must then agree on it. */
export class Encoder extends Instruction {
  private readonly claimed = new Instruction();

  /** `signed` fields take two's complement. */
  put(field: Field, value: number | boolean, token: Token, signed = false): void {
    const number = value === true ? 1 : value === false ? 0 : value;
    const size = 1 << (field & 31);
    const lowest = signed ? -size >> 1 : 0;
    if (!Number.isInteger(number) || number < lowest || number >= lowest + size) {
      throw mistake(token, "this value cannot be encoded");
    }
    if ((this.get(field) ^ number) & this.claimed.get(field)) {
      throw mistake(token, "this cannot be encoded together with the rest of the instruction");
    }
    this.set(field, number);
    this.claimed.set(field, -1);
  }

  /** Sets the bits that nothing has claimed. */
  suggest(field: Field, value: number): void {
    const claimed = this.claimed.get(field);
    this.set(field, (this.get(field) & claimed) | (value & ~claimed));
  }
}

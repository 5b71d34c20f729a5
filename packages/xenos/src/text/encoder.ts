import { type Statement, statementError } from "@shaderlift/ir";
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

/** The groups of a pattern that the whole token must match. */
export function match(token: Token, pattern: RegExp, expected: string): (string | undefined)[] {
  const found = pattern.exec(token.text);
  if (!found) throw mistake(token, `expected ${expected}`);
  return found.slice(1);
}

/** `[(p0)] mnemonic operand, …, Option=value, …` */
export interface Parts {
  /** The value that the predicate must have, if there is one. */
  readonly predicate: boolean | undefined;
  readonly mnemonic: Token;
  readonly operands: readonly Token[];
  readonly options: readonly Token[];
}

/** The statement is read from `start` on. Spaces inside an operand or option count for nothing. */
export function splitStatement(statement: Statement, start = 0): Parts {
  const text = statement.text.toLowerCase();
  const [head, not, name] = /^\s*(?:\(\s*(!?)\s*p0\s*\))?\s*(\S*)/.exec(text.slice(start)) ?? [""];
  const end = start + head.length;
  const rest = [...text.slice(end).matchAll(/[^,\s][^,]*/g)].map((found) => ({
    text: found[0].replace(/\s/g, ""),
    statement,
    index: end + found.index,
  }));
  return {
    predicate: not === undefined ? undefined : not === "",
    mnemonic: { text: name ?? "", statement, index: end - (name ?? "").length },
    operands: rest.filter((token) => !token.text.includes("=")),
    options: rest.filter((token) => token.text.includes("=")),
  };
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
    const number = Number(value);
    const size = 2 ** (field & 31);
    const lowest = signed ? -size / 2 : 0;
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

import type { Operand } from "../opcode.ts";
import type { Bits } from "./bits.ts";

/** One operand of an instruction's text, in both directions. */
export interface Part {
  /** An empty string leaves it out. `label` names the instruction's branch target, where that has a name. */
  readonly print: (bits: Bits, label?: string) => string;
  readonly read: (scanner: Scanner, bits: Bits) => void;
}

/** An optional word after the operands. Its `read` starts after that word. */
export interface Modifier extends Part {
  readonly name: string;
}

/** Why a statement does not fit one form. It is no `Error`, since trying forms in turn should be cheap. */
export class Misfit {
  constructor(
    readonly index: number,
    readonly reason: string,
    /** How far the form had read, which may be past `index`. */
    readonly progress: number,
  ) {}
}

/** A scalar register or literal of some width, as one number. */
export const scalarKey = (first: Operand, count: number): number => (first << 8) | count;

const isSpace = (code: number): boolean =>
  code === 32 || ((code < 32 || code > 126) && /\s/.test(String.fromCharCode(code)));

const INTEGER = /[-+]?(?:0x[\da-f]+|0b[01]+|\d+)(?![\w.])/y;
export const WORD = /[a-z_]\w*/y;

/** Reads the text of one instruction, in lower case. */
export class Scanner {
  /** Where the last thing looked for starts. */
  start = 0;
  /** The label that it branches to. */
  label: { readonly name: string; readonly index: number } | undefined = undefined;
  /** The `scalarKey` of each different scalar register and literal that the instruction reads. */
  readonly scalars: number[] = [];
  private readonly checks: { readonly index: number; readonly problem: () => string | false }[] = [];

  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  get done(): boolean {
    return this.skipSpace() === this.text.length;
  }

  /** The pattern must be sticky. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.skipSpace();
    return pattern.test(this.text);
  }

  /** Reads what it `sees`. */
  token(pattern: RegExp): string | undefined {
    if (!this.sees(pattern)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(this.start, this.at);
  }

  /** Like `token`, with the pattern's groups. */
  match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.skipSpace();
    const found = pattern.exec(this.text) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** The next character, which stays unread. */
  peek(): string {
    return this.done ? "" : this.text[this.at];
  }

  take(text: string): boolean {
    const found = this.peek() === text[0] && (text.length === 1 || this.text.startsWith(text, this.at));
    if (found) this.at += text.length;
    return found;
  }

  expect(text: string): void {
    if (!this.take(text)) this.fail(`expected "${text}"`);
  }

  optionalInteger(min: number, max: number): number | undefined {
    const text = this.token(INTEGER);
    if (text === undefined) return undefined;
    const digits = text[0] === "-" || text[0] === "+" ? text.slice(1) : text;
    const value = Number(/^0\d/.test(digits) ? `0o${digits}` : digits) * (text[0] === "-" ? -1 : 1);
    return value >= min && value <= max ? value : this.fail(`expected a number from ${min} to ${max}`);
  }

  integer(min: number, max: number): number {
    return this.optionalInteger(min, max) ?? this.fail(`expected a number from ${min} to ${max}`);
  }

  /** One of some names, as its position among them, or else a number up to `max`. */
  choice(names: readonly string[], max = -1): number {
    const number = max < 0 ? undefined : this.optionalInteger(0, max);
    if (number !== undefined) return number;
    const word = this.token(WORD);
    const index = names.findIndex((name) => name.toLowerCase() === word);
    return index >= 0 ? index : this.fail(`expected one of ${names.filter(Boolean).join(", ")}`);
  }

  readsScalar(key: number): void {
    if (!this.scalars.includes(key)) this.scalars.push(key);
  }

  /** Puts off a check of what was just read until the modifiers are known. */
  later(problem: () => string | false): void {
    this.checks.push({ index: this.start, problem });
  }

  runChecks(): void {
    for (const { index, problem } of this.checks) {
      const reason = problem();
      if (reason) this.fail(reason, index);
    }
  }

  fail(reason: string, index = this.start): never {
    throw new Misfit(index, reason, this.at);
  }

  private skipSpace(): number {
    const { text } = this;
    while (this.at < text.length && isSpace(text.charCodeAt(this.at))) this.at++;
    this.start = this.at;
    return this.at;
  }
}

// Matches one instruction's text against the description of each encoding with its mnemonic. The search backtracks,
// because a piece that is written as nothing can leave its bits undecided until a later piece is read.

import { type Statement, statementError } from "@shaderlift/ir";
import type { Encoding } from "../encoding.ts";
import { type Bits, type Choice, isSequence, type Syntax, type Value } from "../grammar.ts";

import { ENCODINGS } from "../table/index.ts";
import { nameOf, notationOf } from "./notation.ts";
import { effectiveControl } from "./scheduling.ts";
import { type Site, spellingOf } from "./values.ts";
import { isValid, load, place, widthOf } from "./word.ts";

export interface ParsedInstruction {
  readonly instruction: bigint;
  /** The bits of its control that the text decides, as `.reuse` does, and their values. */
  readonly hintMask: number;
  readonly hints: number;
}

interface State {
  /** The next character that is not a blank. */
  readonly at: number;
  readonly word: bigint;
  /** The bits of `word` that are decided. */
  readonly known: bigint;
}

/** Matches all that is left, and gives the final state. */
type Rest = (state: State) => State | undefined;

const MOST_EXPECTATIONS = 18;

const masks = new WeakMap<Bits, bigint>();

function maskOf(bits: Bits): bigint {
  let mask = masks.get(bits);
  if (mask === undefined) {
    mask = place(2 ** widthOf(bits) - 1, bits);
    masks.set(bits, mask);
  }
  return mask;
}

function decide({ word, known }: State, bits: Bits, stored: number, at: number): State | undefined {
  const mask = maskOf(bits);
  const placed = stored === 0 ? 0n : place(stored, bits);
  return ((word ^ placed) & mask & known) === 0n ? { at, word: word | placed, known: known | mask } : undefined;
}

class Matcher {
  /** The failure that got furthest is the one to report: a cause if there is one, else what could have come next. */
  private furthest = 0;
  private cause: string | undefined;
  private readonly expected = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly site: Site,
  ) {}

  match(encoding: Encoding): State | undefined {
    const { head, operands } = notationOf(encoding);
    const start = { at: 0, word: BigInt(encoding.opcode) << 48n, known: 0n };
    return this.syntax(head, start, (state) => {
      const midWord = /^[\w.]{2}/.test(this.text.slice(state.at - 1, state.at + 1));
      return midWord ? this.expect(state.at, "a space") : this.operands(operands, 0, true, state);
    });
  }

  failure(): [index: number, reason: string] {
    const expected = [...this.expected].filter((what) => what !== '".reuse"');
    if (expected.length > MOST_EXPECTATIONS) expected.splice(MOST_EXPECTATIONS, expected.length, "others");
    const list = new Intl.ListFormat("en", { type: "disjunction" }).format(expected);
    return [this.furthest, this.cause ?? `expected ${list}`];
  }

  private reaches(at: number): boolean {
    if (at > this.furthest) {
      this.furthest = at;
      this.cause = undefined;
      this.expected.clear();
    }
    return at === this.furthest;
  }

  private expect(at: number, what: string): undefined {
    if (this.reaches(at)) this.expected.add(what);
  }

  private refuse(at: number, cause: string): undefined {
    if (this.reaches(at)) this.cause ??= cause;
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (this.text[at] === " ") at++;
    return at;
  }

  /** The position after `literal`, if it comes next. Blanks in it stand for any number. */
  private after(literal: string, from: number): number | undefined {
    // An offset may be written [R1-4] as well as [R1+-4].
    if (literal === "+" && this.text[from] === "-") return from;
    let at = from;
    for (const character of literal) {
      if (character === " ") at = this.skipBlanks(at);
      else if (this.text[at] === character || this.text[at] === character.toUpperCase()) at++;
      else return this.expect(from, `"${literal.trim()}"`);
    }
    return this.skipBlanks(at);
  }

  private operands(operands: readonly Syntax[], index: number, first: boolean, state: State): State | undefined {
    if (index === operands.length) {
      if (state.at < this.text.length) return this.expect(state.at, "the end of the instruction");
      return isValid(state.word) ? state : this.refuse(state.at, "these operands have no encoding");
    }
    const at = first ? state.at : this.after(",", state.at);
    const present = (next: State) => (next.at === at ? undefined : this.operands(operands, index + 1, false, next));
    const omitted = (next: State) => (next.at > state.at ? undefined : this.operands(operands, index + 1, first, next));
    const done = at === undefined ? undefined : this.syntax(operands[index], { ...state, at }, present);
    return done ?? (canBeEmpty(operands[index]) ? this.syntax(operands[index], state, omitted) : undefined);
  }

  private syntax(syntax: Syntax, state: State, rest: Rest): State | undefined {
    if (syntax === "") return rest(state);
    if (typeof syntax === "string") {
      const at = this.after(syntax, state.at);
      return at === undefined ? undefined : rest({ at, word: state.word, known: state.known });
    }
    if (isSequence(syntax)) return this.sequence(syntax, 0, state, rest);
    switch (syntax.kind) {
      case "value":
        return this.value(syntax, state, rest);
      case "choice":
        return this.choice(syntax, state, rest);
      case "unprinted":
        return this.syntax(syntax.text, state, rest) ?? rest(state);
      default:
        return rest(state);
    }
  }

  private sequence(parts: readonly Syntax[], index: number, state: State, rest: Rest): State | undefined {
    if (index === parts.length) return rest(state);
    return this.syntax(parts[index], state, (next) => this.sequence(parts, index + 1, next, rest));
  }

  private value(value: Value, state: State, rest: Rest): State | undefined {
    const spelling = spellingOf(value.format);
    spelling.pattern.lastIndex = state.at;
    const text = spelling.pattern.exec(this.text)?.[0];
    if (text === undefined) return this.expect(state.at, spelling.expected);
    const stored = spelling.parse(text, value, this.site);
    if (typeof stored === "string") return this.refuse(state.at, stored);
    const next = decide(state, value.bits, stored, this.skipBlanks(state.at + text.length));
    return next ? rest(next) : this.refuse(state.at, "this conflicts with an earlier part of the instruction");
  }

  private choice({ bits, equals, options }: Choice, state: State, rest: Rest): State | undefined {
    const attempt = (option: Syntax | null, stored: number): State | undefined => {
      const next = option === null ? undefined : decide(state, bits, stored, state.at);
      return option === null || next === undefined ? undefined : this.syntax(option, next, rest);
    };
    if (equals === undefined) {
      let done: State | undefined;
      for (let i = 0; done === undefined && i < options.length; i++) done = attempt(options[i], i);
      return done;
    }
    // While the bits are undecided the general spelling may name the special value too, as an explicit RZ does.
    const settled = (maskOf(bits) & ~state.known) === 0n && load(state.word, bits) === equals;
    const [then, otherwise] = options;
    return attempt(then, equals) ?? (settled || otherwise === null ? undefined : this.syntax(otherwise, state, rest));
  }
}

function canBeEmpty(syntax: Syntax | null): boolean {
  if (syntax === null || typeof syntax === "string") return syntax === "";
  if (isSequence(syntax)) return syntax.every(canBeEmpty);
  return syntax.kind === "choice" ? syntax.options.some(canBeEmpty) : syntax.kind !== "value";
}

let encodingsByName: Map<string, Encoding[]> | undefined;

function encodingsNamed(name: string): Encoding[] | undefined {
  if (encodingsByName === undefined) {
    encodingsByName = new Map();
    for (const encoding of ENCODINGS) {
      const [key] = nameOf(encoding).split(".");
      encodingsByName.set(key, [...(encodingsByName.get(key) ?? []), encoding]);
    }
  }
  return encodingsByName.get(name);
}

/** Reads one instruction. Bits that its text does not mention are 0. */
export function parseInstruction(statement: Statement, site: Site): ParsedInstruction {
  const text = statement.text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()).replace(/\s/g, " ");
  const [, guard = "", name = ""] = /^(@[ !]*\w* *)?(\w*)/.exec(text) ?? [];
  const encodings = encodingsNamed(name);
  if (encodings === undefined) {
    throw statementError(statement, guard.length, name ? `unknown instruction ${name}` : "expected an instruction");
  }
  if (guard !== "" && !encodings[0].guarded) throw statementError(statement, 0, `${name} cannot be predicated`);

  const matcher = new Matcher(text, site);
  for (const encoding of encodings) {
    const done = matcher.match(encoding);
    if (done === undefined) continue;

    const hintMask = effectiveControl(encoding.mnemonic, Number(done.known >> 64n));
    return { instruction: BigInt.asUintN(64, done.word), hintMask, hints: Number(done.word >> 64n) & hintMask };
  }
  throw statementError(statement, ...matcher.failure());
}

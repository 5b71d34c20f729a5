// Matches one instruction's text against an encoding's notation. The search backtracks, because a piece that is written
// as nothing can leave its bits undecided until a later piece is read.

import type { Encoding } from "../encoding.ts";
import { initial, Kind, notationOf, type Step, type StepOf } from "./notation.ts";
import type { Site } from "./values.ts";
import { isValid, Word } from "./word.ts";

const SPACE = 32;
const MID_WORD = /(?<=[\w.])[\w.]/y;
const MOST_EXPECTATIONS = 18;

/** The failure that got furthest is the one to report: a cause if there is one, else what could have come next. */
export class Failure {
  index = 0;
  private cause: string | undefined;
  private readonly expected = new Set<string>();

  get reason(): string {
    const expected = [...this.expected].filter((what) => what !== '".reuse"');
    if (expected.length > MOST_EXPECTATIONS) expected.splice(MOST_EXPECTATIONS, expected.length, "others");
    return this.cause ?? `expected ${new Intl.ListFormat("en", { type: "disjunction" }).format(expected)}`;
  }

  expect(at: number, what: string): void {
    if (this.reaches(at)) this.expected.add(what);
  }

  refuse(at: number, cause: string): void {
    if (this.reaches(at)) this.cause ??= cause;
  }

  private reaches(at: number): boolean {
    if (at > this.index) {
      this.index = at;
      this.cause = undefined;
      this.expected.clear();
    }
    return at === this.index;
  }
}

const scratch = /* @__PURE__ */ new Word();

/** A position in the text is always that of a character that is not a blank. */
export class Matcher {
  /** After a match, the instruction. Until then only the `known` bits count, so forgetting those undoes a guess. */
  readonly word = new Word();
  readonly known = new Word();
  private opcode = 0;
  private headEnd = 0;
  /** Where the operand being read starts, and whether it is being read as left out. */
  private operandStart = 0;
  private omitting = false;

  /** With a `failure` to fill in, it tries even the options that the next character rules out. */
  constructor(
    private readonly text: string,
    private readonly site: Site,
    private readonly failure?: Failure,
  ) {}

  match(encoding: Encoding): boolean {
    this.opcode = encoding.opcode << 16;
    return this.attempt(notationOf(encoding), 0);
  }

  /** Gives `placed` to the bits of `mask` and matches all that is left, or else forgets what it decided on the way. */
  private attempt(step: Step, at: number, mask?: Word, placed?: Word): boolean {
    const { known, headEnd, operandStart, omitting } = this;
    const { low, high, control } = known;
    if (mask && placed && !this.decide(mask, placed)) return false;
    if (this.follow(step, at)) return true;
    known.low = low;
    known.high = high;
    known.control = control;
    this.headEnd = headEnd;
    this.operandStart = operandStart;
    this.omitting = omitting;
    return false;
  }

  private follow(first: Step, from: number): boolean {
    for (let step = first, at = from; at >= 0; step = step.next) {
      switch (step.kind) {
        case Kind.Choice:
          return step.equals < 0 ? this.choose(step, at) : this.chooseSpecial(step, at);
        case Kind.Literal:
          at = this.after(step.text, step.upper, at);
          break;
        case Kind.Unprinted: {
          const after = this.after(step.text, step.upper, at);
          if (after >= 0 && this.attempt(step.next, after)) return true;
          break;
        }
        case Kind.Value:
          at = this.afterValue(step, at);
          break;
        case Kind.HeadEnd:
          this.headEnd = at;
          MID_WORD.lastIndex = at;
          if (this.codeAt(at - 1) === SPACE || !MID_WORD.test(this.text)) break;
          this.failure?.expect(at, "a space");
          return false;
        case Kind.Operand: {
          const start = at === this.headEnd ? at : this.after(",", ",", at);
          this.operandStart = start;
          this.omitting = false;
          if (!step.optional) at = start;
          else if (start >= 0 && this.attempt(step.next, start)) return true;
          else {
            this.operandStart = at;
            this.omitting = true;
          }
          break;
        }
        case Kind.OperandEnd:
          if (this.omitting !== (at === this.operandStart)) return false;
          break;
        case Kind.End:
          return this.finish(at);
      }
    }
    return false;
  }

  private choose({ span, options, placed }: StepOf<Kind.Choice>, at: number): boolean {
    const next = this.initialAt(at);
    for (let i = 0; i < options.length; i++) {
      const option = options[i];
      if (option !== null && option.initials & next && this.attempt(option, at, span.mask, placed[i])) return true;
    }
    return false;
  }

  private chooseSpecial({ span, equals, options, placed }: StepOf<Kind.Choice>, at: number): boolean {
    const then = options[0];
    const otherwise = options[1];
    if (then !== null && then.initials & this.initialAt(at) && this.attempt(then, at, span.mask, placed[0]))
      return true;
    // While the bits are undecided the general spelling may name the special value too, as an explicit RZ does.
    const settled = span.load(this.known) === span.range - 1 && span.load(this.word) === equals;
    return !settled && otherwise !== null && this.follow(otherwise, at);
  }

  private finish(at: number): boolean {
    if (at < this.text.length) {
      this.failure?.expect(at, "the end of the instruction");
      return false;
    }
    const { word, known } = this;
    word.low &= known.low;
    word.high = (word.high & known.high) | this.opcode;
    word.control &= known.control;
    if (isValid(word)) return true;
    this.failure?.refuse(at, "these operands have no encoding");
    return false;
  }

  /** Unless it contradicts what is known. */
  private decide(mask: Word, placed: Word): boolean {
    const { word, known } = this;
    const low = (word.low ^ placed.low) & mask.low;
    const high = (word.high ^ placed.high) & mask.high;
    const control = (word.control ^ placed.control) & mask.control;
    if ((low & known.low) | (high & known.high) | (control & known.control)) return false;
    word.low ^= low;
    word.high ^= high;
    word.control ^= control;
    known.low |= mask.low;
    known.high |= mask.high;
    known.control |= mask.control;
    return true;
  }

  /** The position after a value that comes next, or -1. */
  private afterValue(value: StepOf<Kind.Value>, at: number): number {
    const { span, spelling } = value;
    const { pattern } = spelling;
    pattern.lastIndex = at;
    if (!(value.initials & this.initialAt(at)) || !pattern.test(this.text)) {
      this.failure?.expect(at, spelling.expected);
      return -1;
    }
    const end = pattern.lastIndex;
    const stored = spelling.parse(this.text.slice(at, end), value, this.site);
    if (typeof stored === "number" && this.decide(span.mask, span.place(stored, scratch))) return this.skipBlanks(end);
    const cause = typeof stored === "string" ? stored : "this conflicts with an earlier part of the instruction";
    this.failure?.refuse(at, cause);
    return -1;
  }

  /** The position after a literal that comes next, or -1. Blanks in it stand for any number. */
  private after(literal: string, upper: string, from: number): number {
    let at = from;
    for (let i = 0; i < upper.length; i++) {
      const code = upper.charCodeAt(i);
      if (code === SPACE) at = this.skipBlanks(at);
      else if (this.codeAt(at) === code) at++;
      // An offset may be written [R1-4] as well as [R1+-4].
      else if (literal !== "+" || this.text[from] !== "-") {
        this.failure?.expect(from, `"${literal.trim()}"`);
        return -1;
      }
    }
    return this.skipBlanks(at);
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (this.codeAt(at) === SPACE) at++;
    return at;
  }

  private codeAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : 0;
  }

  private initialAt(at: number): number {
    return this.failure ? -1 : initial(this.codeAt(at));
  }
}

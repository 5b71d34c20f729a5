// Programs of formulas in control flow. Each piece is the seed of one step, so any list of them is a program.
import { type Builder, isWide, type Program, type Value, type Variable } from "@shaderlift/ir";
import { Compare, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { pick, type Random, seeded } from "@shaderlift/testing";
import { invocation } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { edgeWord } from "../edges.ts";
import { Formula } from "./formula.ts";
import { type Palette, WORDS } from "./palette.ts";

const BOOLEANS = 2;
/** The words that each invocation has in the buffer. The last is for stores on the way. */
export const STATE_WORDS = WORDS + BOOLEANS + 1;

type Open = "if" | "else" | "loop" | "case";

/** A step of another kind. It gets its operands from `word`, and gives the words that it has made. */
export type OtherStep = (random: Random, word: () => Value, isUniform: boolean) => Value[];

export class Steps {
  private random: Random = seeded(0);
  private readonly open: Open[] = [];
  private readonly words: Variable[];
  private readonly booleans: Variable[];
  private readonly fuel: Variable;
  private readonly start: Value;
  /** Whether the arm has ended in a break or a return. */
  private hasLeft = false;
  private hasReturned = false;

  constructor(
    private readonly b: Builder,
    private readonly palette: Palette,
    private readonly buffer: number,
    load: (offset: Value) => Value,
    /** Takes the place of most assignments. */
    private readonly other?: OtherStep,
  ) {
    this.start = b.imul(invocation(b), b.int(4 * STATE_WORDS));
    const inputs = Array.from({ length: WORDS }, (_, at) => load(this.place(at)));
    this.words = inputs.map((input) => b.variable(input));
    this.booleans = inputs.slice(0, BOOLEANS).map((input) => b.variable(b.equal(b.and(input, b.int(1)), b.zero)));
    this.fuel = b.variable(b.and(inputs[WORDS - 1], b.int(7)));
  }

  build(pieces: readonly string[]): Program {
    for (const piece of pieces) {
      this.random = seeded(Number(piece));
      this.step();
    }
    while (this.open.length > 0) this.close();
    this.save();
    return this.b.finish();
  }

  private place(word: number): Value {
    return this.b.iadd(this.start, this.b.int(4 * word));
  }

  private save(): void {
    const { b } = this;
    const flags = this.booleans.map((variable) => b.select(b.read(variable), b.int(1), b.zero));
    for (const [at, value] of [...this.words.map((variable) => b.read(variable)), ...flags].entries()) {
      b.store(Space.Buffer, this.place(at), value, this.buffer);
    }
  }

  private step(): void {
    const { b, random, open } = this;
    const kind = this.hasLeft ? 0 : random(24);
    if (kind < 3 && open.length > 0) this.close();
    else if (kind === 3 || kind === 4) {
      b.beginIf(this.value(Type.Bool, 1));
      open.push(random(2) ? "if" : "else");
    } else if (kind === 5) {
      b.beginLoop([...this.words, ...this.booleans, this.fuel]);
      b.write(this.fuel, b.isub(b.read(this.fuel), b.int(1)));
      b.breakIf(b.icompare(Compare.Lt, b.read(this.fuel), b.zero, Sign.Signed));
      open.push("loop");
    } else if (kind === 6) {
      b.beginSwitch(b.and(this.value(Type.I32, 1), b.int(3)));
      b.beginCase([random(3), 3]);
      open.push("case");
    } else if (kind === 7 && open.findLast((one) => one === "loop" || one === "case") === "loop") {
      this.hasLeft = random(3) === 0;
      if (this.hasLeft) b.break();
      else b.breakIf(this.value(Type.Bool, 1));
    } else if (kind === 8 && open.length > 0 && random(2)) {
      this.save();
      b.return();
      this.hasReturned = this.hasLeft = true;
    } else if (kind === 9 && open.length > 0 && b.info.stage === "fragment") b.demote();
    // An effect keeps an if from becoming selects.
    else if (kind === 10 && open.length > 0)
      b.store(Space.Buffer, this.place(STATE_WORDS - 1), this.value(Type.I32, 1), this.buffer);
    else if (kind > 12 && this.other) {
      const isUniform = open.length === 0 && !this.hasReturned;
      for (const made of this.other(random, () => this.leaf(Type.I32), isUniform)) b.write(this.word(), made);
    } else this.assign();
  }

  private close(): void {
    const { b, open } = this;
    const construct = open.pop();
    this.hasLeft = false;
    if (construct === "if") {
      b.beginElse();
      open.push("else");
    } else if (construct === "case") {
      b.beginCase([]);
      this.assign();
      b.endSwitch();
    } else if (construct === "loop") b.endLoop();
    else b.endIf();
  }

  private assign(): void {
    const { b, random } = this;
    const type = pick(random, this.palette.types);
    const value = this.value(type, pick(random, [0, 1, 1, 2, 2, 3]));
    if (type === Type.I64) for (const half of [b.low(value), b.high(value)]) b.write(this.word(), half);
    else b.write(type === Type.Bool ? pick(random, this.booleans) : this.word(), value);
  }

  private word(): Variable {
    return this.words[this.random(this.palette.words)];
  }

  private leaf(type: Type): Value {
    const { b, random } = this;
    if (type === Type.Bool) return random(4) ? b.read(pick(random, this.booleans)) : b.bool(random(2) === 0);
    if (isWide(type)) return b.pack(this.leaf(Type.I32), this.leaf(Type.I32));
    return random(4) ? b.read(this.word()) : b.int(random(2) ? edgeWord(random) : random(3) - 1);
  }

  private value(type: Type, depth: number): Value {
    return new Formula(this.b, this.random, this.palette, (leaf) => this.leaf(leaf)).value(type, depth);
  }
}

export function stepSeeds(random: Random): string[] {
  return Array.from({ length: 2 + random(random(4) ? 12 : 40) }, () => String(random()));
}

// Programs built straight from the op table. Each piece is the seed of one step, so any list of them is a program.
import {
  type Builder,
  isWide,
  makeForm,
  OPS,
  operandType,
  type Program,
  type Value,
  type Variable,
} from "@shaderlift/ir";
import { bitsType } from "@shaderlift/ir/backend";
import { Compare, Denormals, Op, Rounding, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { pick, type Random, seeded } from "@shaderlift/testing";
import { invocation } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { edgeWord } from "../edges.ts";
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
  /** The values of this step, which it reuses so that simplifications find their patterns. */
  private recent: Value[] = [];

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
      this.recent = [];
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
      this.recent = [];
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

  /** Draws the same numbers whatever the builder makes of the values. */
  private value(type: Type, depth: number): Value {
    const { b, random, recent } = this;
    if (type === Type.F16) return b.and(this.value(Type.I32, depth), b.int(0xffff));
    const bits = bitsType(type);
    const alike = recent.filter((value) => b.bitsTypeOf(value) === bits);
    if (alike.length > 0 && random(4) === 0) return pick(random, alike);
    const value = depth > 0 ? this.computed(bits, depth - 1) : this.leaf(bits);
    recent.push(value);
    return value;
  }

  private computed(bits: Type, depth: number): Value {
    const { b, random } = this;
    const op = this.palette.op(random);
    const { types, sources, modes, operands } = OPS[op];
    const type = pick(random, OPS[op].flexible ? [bits] : types);
    const source = sources ? pick(random, sources) : type;
    // Most programs have no f64, which some hosts refuse.
    const isRare = (type === Type.F64 || source === Type.F64) && random(2) > 0;
    if (bitsType(type) !== bits || isRare || (op === Op.FConvert && source === type)) return this.computed(bits, depth);
    const sign = modes.includes("sign") ? pick(random, [Sign.Unsigned, Sign.Signed]) : 0;
    const rounding =
      modes.includes("rounding") && random(2) ? pick(random, [Rounding.Down, Rounding.Up, Rounding.Zero]) : 0;
    const mode = sign | rounding | (modes.includes("denormals") && random(2) ? Denormals.Flush : 0);
    const form = makeForm(op, type, mode, source);
    const [x, y, z] = operands.map((_, at) => this.value(operandType(form, at), random(depth + 1)));
    switch (op) {
      case Op.UDiv:
        return b.udiv(x, edgeWord(random) || 1);
      case Op.Shl:
        return b.shl(x, y);
      case Op.Shr:
        return b.shr(x, y, sign);
      case Op.BitExtract: {
        const offset = b.and(y, b.int(31));
        return b.bitExtract(x, offset, b.imin(z, b.isub(b.int(32), offset)), sign);
      }
      case Op.ICompare:
        return b.icompare(random(8) * Compare.Lt, x, y, sign);
      case Op.FCompare:
        return b.fcompare(random(16) * Compare.Lt, x, y, mode, source);
      case Op.FConvert:
        return b.fconvert(type, source, x, mode);
      case Op.FloatToInt:
        return b.floatToInt(x, sign | (random(4) * Rounding.Down), source, type);
      case Op.IntToFloat:
        return b.intToFloat(x, mode, type);
      default:
        return b.pure(form, x, y, z);
    }
  }
}

export function stepSeeds(random: Random): string[] {
  return Array.from({ length: 2 + random(random(4) ? 12 : 40) }, () => String(random()));
}

// Decides whether chosen values can influence what a program does. For each value it finds the condition under which
// that value depends on one of them, so a value that is chosen only on paths that never use it does not count.
import { possibleBits } from "../../build/known-bits.ts";
import { TRAITS, Trait } from "../../build/traits.ts";
import { Compare, Mask, Op, Type } from "../../opcodes.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { ALWAYS, type Decision, Decisions, NEVER } from "./decisions.ts";

const MAX_ROUNDS = 8;
const MAX_CHOICE_DEPTH = 64;
const MAX_CHOICES = 1 << 16;

/** A construct, with the condition for reaching it and each of its edges. */
interface Paths {
  readonly opener: Value;
  readonly entry: Decision;
  readonly edges: Decision[];
}

/** `true` also where the search gives up. */
export function hasInfluence(program: Program, isSource: (value: Value) => boolean): boolean {
  const carriers = new Set<Value>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const known = carriers.size;
    if (new Search(program, isSource, carriers).findsUse()) return true;
    if (carriers.size === known) return false;
  }
  return true;
}

class Search {
  private readonly logic = new Decisions();
  /** When each boolean is true, and when each value depends on a source. */
  private readonly truth: Int32Array;
  private readonly taint: Int32Array;
  /** For each phi after a construct, the conditions of its edges. */
  private readonly edgesOf = new Map<Value, readonly Decision[]>();
  /** The answers of `equals`, by choice and constant. */
  private readonly equalities = new Map<number, Decision | undefined>();
  /** When each value of one bit is 1. */
  private readonly bits = new Map<Value, Decision>();
  /** The latest comparison of each two operands. */
  private readonly comparisons = new Map<number, Value>();
  private readonly open: Paths[] = [];
  /** The construct that the next phis close, if they do not open a loop. */
  private closed: Paths | undefined = undefined;
  private path = ALWAYS;

  constructor(
    private readonly program: Program,
    private readonly isSource: (value: Value) => boolean,
    /** The loop phis that bring a source's influence from one turn to the next. The search adds to them. */
    private readonly carriers: Set<Value>,
  ) {
    this.truth = new Int32Array(program.end);
    this.taint = new Int32Array(program.end);
  }

  findsUse(): boolean {
    const { program, logic, truth, taint } = this;
    for (let constant = 1 as Value; constant < program.start; constant++) truth[constant] = program.word(constant) & 1;
    for (let value = program.start; value < program.end && !logic.exhausted; value++) {
      const op = program.op(value);
      if (op === Op.Phi) this.phi(value);
      else if (this.isSource(value)) taint[value] = ALWAYS;
      else if (!(TRAITS[op] & Trait.Impure)) taint[value] = this.taintOf(value, op);
      else if (logic.and(this.path, this.taintOf(value, op)) !== NEVER) return true;
      if (op >= Op.If && op <= Op.Return) this.control(value, op);
      else if (program.type(value) === Type.Bool) truth[value] = this.truthOf(value, op) ?? logic.variable();
    }
    return logic.exhausted;
  }

  private phi(phi: Value): void {
    const { program, logic, taint, closed } = this;
    if (!closed) {
      taint[phi] = this.carriers.has(phi) ? ALWAYS : taint[program.listed(phi, 0)];
      return;
    }
    for (let edge = 0; edge < closed.edges.length; edge++) {
      taint[phi] = logic.or(taint[phi], logic.and(closed.edges[edge], taint[program.listed(phi, edge)]));
    }
    // The cases of a switch are not told apart.
    if (program.op(closed.opener) !== Op.Switch) this.edgesOf.set(phi, closed.edges);
  }

  private taintOf(value: Value, op: Op): Decision {
    const { program, logic, truth, taint } = this;
    const a = program.a(value);
    const b = program.b(value);
    if (op === Op.Select) return logic.or(taint[a], logic.choose(truth[a], taint[b], taint[program.c(value)]));
    if ((op === Op.And || op === Op.Or) && program.type(value) === Type.Bool) {
      const passes = (other: Value): Decision => (op === Op.And ? truth[other] : logic.not(truth[other]));
      if (taint[a] === NEVER && taint[b] === NEVER) return NEVER;
      return logic.choose(taint[a], logic.or(taint[b], passes(b)), logic.and(taint[b], passes(a)));
    }
    if (!(TRAITS[op] & Trait.List)) return logic.or(logic.or(taint[a], taint[b]), taint[program.c(value)]);
    let any = NEVER;
    for (let position = 0; position < program.operandCount(value); position++) {
      any = logic.or(any, taint[program.operand(value, position)]);
    }
    return any;
  }

  private truthOf(value: Value, op: Op): Decision | undefined {
    const { program, logic, truth } = this;
    const a = program.a(value);
    const b = program.b(value);
    switch (op) {
      case Op.And:
        return logic.and(truth[a], truth[b]);
      case Op.Or:
        return logic.or(truth[a], truth[b]);
      case Op.Xor:
        return logic.choose(truth[a], logic.not(truth[b]), truth[b]);
      case Op.Not:
        return logic.not(truth[a]);
      case Op.Select:
        return logic.choose(truth[a], truth[b], truth[program.c(value)]);
      case Op.Phi:
        return this.merge(value, (operand) => truth[operand]);
      case Op.ICompare: {
        const comparison: Compare = program.form(value) & Mask.Compare;
        const testsChoice = program.isConstant(b) && (comparison === Compare.Eq || comparison === Compare.Ne);
        const equal = testsChoice ? (this.equals(a, b, MAX_CHOICE_DEPTH) ?? this.bitEquals(a, b)) : undefined;
        if (equal === undefined) return this.asOpposite(value, Compare.Lt | Compare.Eq | Compare.Gt);
        return comparison === Compare.Eq ? equal : logic.not(equal);
      }
      case Op.FCompare:
        return this.asOpposite(value, Mask.Compare);
      default:
        return undefined;
    }
  }

  /** A comparison as the opposite of an earlier one, if it is. `outcomes` are all that it can have. */
  private asOpposite(comparison: Value, outcomes: number): Decision | undefined {
    const { program, comparisons } = this;
    const operands = program.a(comparison) * program.end + program.b(comparison);
    const earlier = comparisons.get(operands);
    const isOpposite = earlier !== undefined && (program.form(earlier) ^ program.form(comparison)) === outcomes;
    if (isOpposite) return this.logic.not(this.truth[earlier]);
    comparisons.set(operands, comparison);
    return undefined;
  }

  /** When a value that can have only one bit set equals a constant. */
  private bitEquals(value: Value, constant: Value): Decision | undefined {
    const { program, logic, bits } = this;
    if (program.type(value) !== Type.I32 || possibleBits(program, value) !== 1) return undefined;
    const isSet = bits.get(value) ?? logic.variable();
    bits.set(value, isSet);
    const word = program.word(constant);
    return word === 0 ? logic.not(isSet) : word === 1 ? isSet : NEVER;
  }

  /** When a choice among constants, such as where a jump is going, is a certain one. */
  private equals(choice: Value, constant: Value, depth: number): Decision | undefined {
    const { program, equalities } = this;
    if (program.isConstant(choice)) return choice === constant ? ALWAYS : NEVER;
    const op = program.op(choice);
    if (op !== Op.Select && op !== Op.Phi) return undefined;
    const key = choice * program.start + constant;
    if (!equalities.has(key) && depth > 0 && equalities.size < MAX_CHOICES) {
      equalities.set(key, this.choiceEquals(choice, constant, depth));
    }
    return equalities.get(key);
  }

  private choiceEquals(choice: Value, constant: Value, depth: number): Decision | undefined {
    const { program } = this;
    if (program.op(choice) === Op.Phi) {
      if (!this.edgesOf.has(choice)) return this.logic.variable();
      return this.merge(choice, (operand) => this.equals(operand, constant, depth - 1));
    }
    const first = this.equals(program.b(choice), constant, depth - 1);
    const second = this.equals(program.c(choice), constant, depth - 1);
    if (first === undefined || second === undefined) return undefined;
    return this.logic.choose(this.truth[program.a(choice)], first, second);
  }

  private merge(phi: Value, truthOf: (operand: Value) => Decision | undefined): Decision | undefined {
    const edges = this.edgesOf.get(phi);
    if (!edges) return undefined;
    let merged = NEVER;
    for (let index = 0; index < edges.length; index++) {
      const operand = this.program.listed(phi, index);
      const holds = operand === NONE ? NEVER : truthOf(operand);
      if (holds === undefined) return undefined;
      merged = this.logic.choose(edges[index], holds, merged);
    }
    return merged;
  }

  private control(marker: Value, op: Op): void {
    const { program, logic, open, path } = this;
    const paths = open[open.length - 1];
    switch (op) {
      case Op.If:
      case Op.Switch:
      case Op.Loop:
        open.push({ opener: marker, entry: path, edges: [] });
        this.closed = undefined;
        if (op === Op.If) this.path = logic.and(path, this.truth[program.a(marker)]);
        break;
      case Op.Else:
        paths.edges.push(path);
        this.path = this.otherwise(paths);
        break;
      case Op.Case:
        if (marker > paths.opener + 1) paths.edges.push(path);
        this.path = paths.entry;
        break;
      case Op.EndIf:
      case Op.EndSwitch:
        if (paths.edges.push(path) === 1 && op === Op.EndIf) paths.edges.push(this.otherwise(paths));
        this.path = paths.edges.reduce((either, edge) => logic.or(either, edge));
        this.closed = open.pop();
        break;
      case Op.EndLoop:
        for (let phi = (paths.opener + 1) as Value, end = program.endOfPhis(paths.opener); phi < end; phi++) {
          if (logic.and(path, this.taint[program.listed(phi, 1)]) !== NEVER) this.carriers.add(phi);
        }
        this.path = paths.entry;
        this.closed = open.pop();
        break;
      default:
        if (op === Op.Break) open.findLast(({ opener }) => program.op(opener) === Op.Loop)?.edges.push(path);
        this.path = NEVER;
    }
  }

  private otherwise({ opener, entry }: Paths): Decision {
    return this.logic.choose(this.truth[this.program.a(opener)], NEVER, entry);
  }
}

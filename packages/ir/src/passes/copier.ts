import type { Builder } from "../build/builder.ts";
import { zeros } from "../build/slab.ts";
import { TRAITS, Trait } from "../build/traits.ts";
import type { Variable } from "../build/variables.ts";
import { Op } from "../opcodes.ts";
import { isWide } from "../ops/form.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";

/** An open construct of the source. */
interface Frame {
  readonly opener: Value;
  readonly closer: Value;
  /** The variable of the first phi after `closer`; those of the others follow it. */
  readonly results: Variable;
  /** Likewise for the phis at the top of a loop. */
  readonly carried: Variable;
  edge: number;
}

/**
 * Builds a program's instructions again as they were, with variables for its phis. It stands apart from `Rewriter`,
 * whose many subclasses make each read of a field slow.
 */
export class Copier {
  /** By value of the source: the new value that stands for it. */
  private readonly mapped: Int32Array;
  private readonly frames: Frame[] = [];
  private readonly loops: Frame[] = [];

  constructor(
    readonly source: Program,
    readonly b: Builder,
    /** What each loop must carry besides its phis. */
    private readonly carried: readonly Variable[],
    private readonly variablesPerPhi: 1 | 2,
  ) {
    this.mapped = zeros(source.end);
    for (let constant = 1 as Value; constant < source.start; constant++) {
      this.mapped[constant] = b.constant(source.type(constant), source.word(constant), source.highWord(constant));
    }
  }

  map(value: Value): Value {
    return this.mapped[value] as Value;
  }

  replace(value: Value, replacement: Value): void {
    this.mapped[value] = replacement;
  }

  imageOperands(value: Value): Value[] {
    const operands = this.b.imageOperands();
    for (let position = 0; position < this.source.listLength(value); position++) {
      operands[position] = this.map(this.source.listed(value, position));
    }
    return operands;
  }

  copy(value: Value): Value {
    const { source, b } = this;
    const op = source.op(value);
    if (op >= Op.If && op <= Op.Return) {
      this.copyControl(value, op);
      return NONE;
    }
    const form = source.form(value);
    const immediate = source.immediate(value);
    if (TRAITS[op] & Trait.List) return b.emitList(form, this.imageOperands(value), immediate);
    return b.emit(form, this.map(source.a(value)), this.map(source.b(value)), this.map(source.c(value)), immediate);
  }

  private copyControl(marker: Value, op: Op): void {
    const { source, b, frames } = this;
    const frame = frames[frames.length - 1];
    switch (op) {
      case Op.If:
        this.open(marker);
        b.beginIf(this.map(source.a(marker)));
        break;
      case Op.Else:
        this.endArm(frame);
        b.beginElse();
        break;
      case Op.EndIf:
        this.endArm(frame);
        if (frame.edge === 1 && source.endOfPhis(marker) > marker + 1) {
          b.beginElse();
          this.endArm(frame);
        }
        b.endIf();
        this.close(frame);
        break;
      case Op.Switch:
        this.open(marker);
        b.beginSwitch(this.map(source.a(marker)));
        break;
      case Op.Case:
        if (marker > frame.opener + 1) this.endArm(frame);
        b.beginCase(source.caseValues(marker));
        break;
      case Op.EndSwitch:
        this.endArm(frame);
        b.endSwitch();
        this.close(frame);
        break;
      case Op.Loop:
        this.openLoop(marker);
        break;
      case Op.Break: {
        const loop = this.loops[this.loops.length - 1];
        this.writePhis(loop.closer, loop.results, source.immediate(marker));
        b.break();
        break;
      }
      case Op.EndLoop:
        this.writePhis(frame.opener, frame.carried, 1);
        b.endLoop();
        this.loops.pop();
        this.close(frame);
        break;
      default:
        b.return();
    }
  }

  private open(opener: Value): Frame {
    const closer = this.source.closingMarker(opener);
    const results = this.declarePhis(closer);
    const frame = { opener, closer, results, carried: this.declarePhis(opener), edge: 0 };
    this.frames.push(frame);
    return frame;
  }

  private openLoop(marker: Value): void {
    const { source } = this;
    const frame = this.open(marker);
    this.loops.push(frame);
    this.writePhis(marker, frame.carried, 0);
    const carried = [...this.carried];
    const results = (source.endOfPhis(frame.closer) - frame.closer - 1) * this.variablesPerPhi;
    for (let index = 0; index < results; index++) carried.push((frame.results + index) as Variable);
    const repeated = (source.endOfPhis(marker) - marker - 1) * this.variablesPerPhi;
    for (let index = 0; index < repeated; index++) carried.push((frame.carried + index) as Variable);
    this.b.beginLoop(carried);
    this.readPhis(marker, frame.carried);
  }

  private endArm(frame: Frame): void {
    this.writePhis(frame.closer, frame.results, frame.edge++);
  }

  private close(frame: Frame): void {
    this.frames.pop();
    this.readPhis(frame.closer, frame.results);
  }

  private declarePhis(marker: Value): Variable {
    const { source, b } = this;
    let first = -1 as Variable;
    for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
      const variable = b.variable(this.isSplit(phi) ? b.zero : b.constant(source.type(phi), 0), this.variablesPerPhi);
      if (first < 0) first = variable;
    }
    return first;
  }

  private isSplit(phi: Value): boolean {
    return this.variablesPerPhi === 2 && isWide(this.source.type(phi));
  }

  private writePhis(marker: Value, first: Variable, edge: number): void {
    const { b } = this;
    for (let phi = (marker + 1) as Value, end = this.source.endOfPhis(marker); phi < end; phi++) {
      const operand = this.source.listed(phi, edge);
      if (operand === NONE) continue;
      const variable = (first + (phi - marker - 1) * this.variablesPerPhi) as Variable;
      const value = this.map(operand);
      b.write(variable, this.isSplit(phi) ? b.low(value) : value);
      if (this.isSplit(phi)) b.write((variable + 1) as Variable, b.high(value));
    }
  }

  private readPhis(marker: Value, first: Variable): void {
    const { b } = this;
    for (let phi = (marker + 1) as Value, end = this.source.endOfPhis(marker); phi < end; phi++) {
      const variable = (first + (phi - marker - 1) * this.variablesPerPhi) as Variable;
      const value = b.read(variable);
      this.mapped[phi] = this.isSplit(phi) ? b.pack(value, b.read((variable + 1) as Variable)) : value;
    }
  }
}

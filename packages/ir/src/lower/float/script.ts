// Turns a region into data: the steps of a small register machine, which `replay.ts` builds.
import { possibleBits } from "../../build/known-bits.ts";
import { List } from "../../build/list.ts";
import { zeros } from "../../build/slab.ts";
import { Op, Space } from "../../opcodes.ts";
import { isWide } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { accesses } from "../memory/access.ts";

/** A step's first word has its kind in the low half, and a register in the high half. Each comment says what follows. */
export enum Step {
  /** The bits to put in the register. */
  Literal,
  /** The register to copy into it. */
  Move,
  /** The byte offset of the next step. */
  Jump,
  /** That offset, and the bits that the register must hold for the jump to be taken. */
  JumpIfEqual,
  /** This and each later kind computes the register as one of `models` does, from the registers in the next halves of words. */
  Compute,
}

/** Constants pass through the first registers: two words for each operand. */
const SCRATCH_WORDS = 6;

/** An open construct. */
interface Frame {
  readonly opener: Value;
  readonly closer: Value;
  readonly isLoop: boolean;
  edge: number;
}

export class Script {
  /** Where its steps start in `words`. Jumps count from there. */
  readonly first: number;
  /** An instruction for each kind of step that computes. */
  readonly models: Value[] = [];
  /** What must be in its register at the start: values from before the region, and its own that need no step. */
  readonly inputs: Value[] = [];
  /** Each holds a word. A 64-bit value takes two in a row. */
  registerCount = SCRATCH_WORDS;
  /** By form; and for an instruction that has them, by form, immediate and `fixedBits`. */
  private readonly kinds = new Map<number, number>();
  private readonly fixedKinds = new Map<string, number>();
  /** Registers that can be used again, for one word and for two. */
  private readonly free = [new List(), new List()];
  /** By value, or 0 for none. A phi at the top of a loop has a second one, for its value in the next turn. */
  private readonly registers: Int32Array;
  private readonly nextRegisters = new Map<Value, number>();
  /** By instruction of the region: the first register that is not needed after it. By register: the next such. */
  private readonly expiring: Int32Array;
  private readonly expiringWith: number[] = [];
  private readonly widths: number[] = [];
  /** By marker of the region: the byte offset of the step that follows it. */
  private readonly labels: Int32Array;
  /** The words that hold a marker until its label is known. */
  private readonly jumps: number[] = [];
  private readonly frames: Frame[] = [];

  constructor(
    private readonly source: Program,
    private readonly lastUses: Int32Array,
    /** All zeros, one for each value of the program. `clear` makes it so again. */
    registers: Int32Array,
    /** The scripts of earlier regions, which this one follows. */
    private readonly words: List,
    private readonly start: Value,
    private readonly end: Value,
  ) {
    this.first = words.length;
    this.registers = registers;
    this.labels = zeros(end - start);
    this.expiring = zeros(end - start);
    for (let value = start; value < end; value++) {
      const op = source.op(value);
      if (op >= Op.If && op <= Op.Return) this.control(value, op);
      else if (op === Op.Phi) this.takeNextTurn(value);
      else if (!computes(op) && op !== Op.Load && source.a(value) < start) this.registerOf(value);
      else this.compute(value);
      this.release(value);
    }
    for (const at of this.jumps) words.items[at] = this.labels[words.items[at] - start];
  }

  /** A value that has no register yet is an input, and takes one that no earlier step has used. */
  registerOf(value: Value): number {
    return this.registers[value] || this.addInput(value);
  }

  clear(): void {
    this.registers.fill(0, this.start, this.end);
    for (const input of this.inputs) this.registers[input] = 0;
  }

  private addInput(value: Value): number {
    this.inputs.push(value);
    const loop = this.frames.find((frame) => frame.isLoop);
    this.registers[value] = this.allocate(value, Math.max(this.lastUses[value], loop?.closer ?? 0), false);
    return this.registers[value];
  }

  private define(value: Value): number {
    this.registers[value] = this.allocate(value, this.lastUses[value], true);
    return this.registers[value];
  }

  private wordsOf(value: Value): number {
    return isWide(this.source.type(value)) ? 2 : 1;
  }

  private allocate(value: Value, until: number, reuses: boolean): number {
    const count = this.wordsOf(value);
    const free = this.free[count - 1];
    const register = reuses && free.length > 0 ? free.pop() : this.addRegister(count);
    if (until >= this.start && until < this.end) {
      this.expiringWith[register] = this.expiring[until - this.start];
      this.expiring[until - this.start] = register;
    }
    return register;
  }

  private addRegister(words: number): number {
    const register = this.registerCount;
    this.registerCount += words;
    while (this.widths.length < this.registerCount) {
      this.widths.push(words);
      this.expiringWith.push(0);
    }
    return register;
  }

  private release(after: Value): void {
    for (let register = this.expiring[after - this.start]; register !== 0; register = this.expiringWith[register]) {
      this.free[this.widths[register] - 1].push(register);
    }
  }

  private step(kind: number, register: number, word: number): void {
    this.words.push(kind | (register << 16));
    this.words.push(word);
  }

  private jump(marker: Value, register?: number, bits = 0): void {
    this.jumps.push(this.words.length + 1);
    this.step(register === undefined ? Step.Jump : Step.JumpIfEqual, register ?? 0, marker);
    if (register !== undefined) this.words.push(bits);
  }

  private move(register: number, value: Value): void {
    const { source } = this;
    for (let word = 0; word < this.wordsOf(value); word++) {
      if (value >= source.start) this.step(Step.Move, register + word, this.registerOf(value) + word);
      else this.step(Step.Literal, register + word, word === 0 ? source.word(value) : source.highWord(value));
    }
  }

  private operand(operand: Value, position: number): number {
    if (operand >= this.source.start) return this.registerOf(operand);
    if (operand !== NONE) this.move(2 * position, operand);
    return 2 * position;
  }

  private compute(value: Value): void {
    const { source } = this;
    const kind = this.kindOf(value);
    const firstTwo = this.operand(source.a(value), 0) | (this.operand(source.b(value), 1) << 16);
    const third = this.operand(source.c(value), 2);
    this.step(kind, this.define(value), firstTwo);
    if (source.c(value) !== NONE) this.words.push(third);
  }

  private kindOf(value: Value): number {
    const { source } = this;
    const op = source.op(value);
    const form = source.form(value);
    if (computes(op) && op !== Op.UDiv) return this.kinds.get(form | 0) ?? this.addKind(this.kinds, form, value);
    const key = `${form} ${source.immediate(value)} ${fixedBits(source, value)}`;
    return this.fixedKinds.get(key) ?? this.addKind(this.fixedKinds, key, value);
  }

  private addKind<Key>(kinds: Map<Key, number>, key: Key, model: Value): number {
    const kind = Step.Compute + this.models.push(model) - 1;
    kinds.set(key, kind);
    return kind;
  }

  private takeNextTurn(phi: Value): void {
    const next = this.nextRegisters.get(phi);
    if (next === undefined) return;
    const register = this.define(phi);
    for (let word = 0; word < this.wordsOf(phi); word++) this.step(Step.Move, register + word, next + word);
  }

  private control(marker: Value, op: Op): void {
    const { source, frames } = this;
    const frame = frames[frames.length - 1];
    switch (op) {
      case Op.If: {
        const { closer } = this.open(marker);
        if (source.nextMarker(marker) === closer) this.takeEdge(closer, 1);
        this.jump(source.nextMarker(marker), this.operand(source.a(marker), 0), 0);
        break;
      }
      case Op.Switch: {
        const { closer } = this.open(marker);
        const selector = this.operand(source.a(marker), 0);
        for (let arm = source.nextMarker(marker); arm !== closer; arm = source.nextMarker(arm)) {
          for (const bits of source.caseValues(arm)) this.jump(arm, selector, bits);
          if (source.nextMarker(arm) === closer) this.jump(arm);
        }
        break;
      }
      case Op.Loop: {
        const { closer } = this.open(marker);
        for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
          this.nextRegisters.set(phi, this.allocate(phi, closer, true));
        }
        this.takeEdge(marker, 0);
        break;
      }
      case Op.Else:
      case Op.Case:
        if (source.op((marker - 1) as Value) === Op.Switch) break;
        this.takeEdge(frame.closer, frame.edge++);
        this.jump(frame.closer);
        break;
      case Op.Break: {
        const { closer } = frames.findLast(({ isLoop }) => isLoop) ?? frame;
        this.takeEdge(closer, source.immediate(marker));
        this.jump(closer);
        break;
      }
      case Op.EndLoop:
        this.takeEdge(frame.opener, 1);
        this.jump(frame.opener);
        frames.pop();
        break;
      default:
        this.takeEdge(marker, frame.edge);
        frames.pop();
    }
    this.labels[marker - this.start] = 4 * (this.words.length - this.first);
  }

  private open(opener: Value): Frame {
    const closer = this.source.closingMarker(opener);
    for (let phi = (closer + 1) as Value, end = this.source.endOfPhis(closer); phi < end; phi++) this.define(phi);
    const frame = { opener, closer, isLoop: this.source.op(opener) === Op.Loop, edge: 0 };
    this.frames.push(frame);
    return frame;
  }

  /** Gives the phis after a marker their operands for one edge. */
  private takeEdge(marker: Value, edge: number): void {
    const { source } = this;
    for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
      const operand = source.listed(phi, edge);
      if (operand !== NONE) this.move(this.nextRegisters.get(phi) ?? this.registerOf(phi), operand);
    }
  }
}

function computes(op: Op): boolean {
  return op >= Op.Select && op <= Op.Cos;
}

/**
 * What the code of a step must know of its operands: a divisor, which must be a constant, or the bits that an offset may
 * have, which say how much of a buffer a host must bind. Otherwise all ones.
 */
export function fixedBits(source: Program, value: Value): number {
  const op = source.op(value);
  if (op === Op.UDiv) return source.word(source.b(value));
  const readsBuffer = op === Op.LoadConstant || accesses(source.form(value), Space.Buffer);
  return readsBuffer ? Math.max(possibleBits(source, source.a(value)), -1) : -1;
}

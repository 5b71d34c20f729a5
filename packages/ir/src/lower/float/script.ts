// Turns a region into data: the steps of a small register machine, which `replay.ts` builds.
import { possibleBits } from "../../build/known-bits.ts";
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
  readonly words: number[] = [];
  /** An instruction for each kind of step that computes. */
  readonly models: Value[] = [];
  /** What must be in its register at the start: values from before the region, and its own that need no step. */
  readonly inputs: Value[] = [];
  /** Each holds a word. A 64-bit value takes two in a row. */
  registerCount = SCRATCH_WORDS;
  private readonly kinds = new Map<number | string, number>();
  /** A phi at the top of a loop has a second one, under its negative, for its value in the next turn. */
  private readonly registers = new Map<number, number>();
  /** Registers that can be used again, for one word and for two. */
  private readonly free: number[][] = [[], []];
  /** By instruction: the keys of `registers` that are not needed after it. */
  private readonly expiring = new Map<number, number[]>();
  /** By marker: the byte offset of the step that follows it. */
  private readonly labels = new Map<number, number>();
  /** The words that hold a marker until its label is known. */
  private readonly jumps: number[] = [];
  private readonly frames: Frame[] = [];

  constructor(
    private readonly source: Program,
    private readonly lastUses: Int32Array,
    start: Value,
    end: Value,
  ) {
    for (let value = start; value < end; value++) {
      const op = source.op(value);
      if (op >= Op.If && op <= Op.Return) this.control(value, op);
      else if (op === Op.Phi) this.takeNextTurn(value);
      else if (!computes(op) && op !== Op.Load && source.a(value) < start) this.registerOf(value);
      else this.compute(value);
      this.release(value);
    }
    for (const at of this.jumps) this.words[at] = this.labels.get(this.words[at]) ?? 0;
  }

  /** A value that has no register yet is an input, and takes one that no earlier step has used. */
  registerOf(value: Value): number {
    const known = this.registers.get(value);
    if (known !== undefined) return known;
    this.inputs.push(value);
    const loop = this.frames.find((frame) => frame.isLoop);
    return this.allocate(value, Math.max(this.lastUses[value], loop?.closer ?? 0), false);
  }

  private wordsOf(key: number): number {
    return isWide(this.source.type(Math.abs(key) as Value)) ? 2 : 1;
  }

  private allocate(key: number, until: number, reuses = true): number {
    const count = this.wordsOf(key);
    const register = (reuses ? this.free[count - 1].pop() : undefined) ?? this.registerCount;
    this.registerCount = Math.max(this.registerCount, register + count);
    this.registers.set(key, register);
    const others = this.expiring.get(until);
    if (others) others.push(key);
    else this.expiring.set(until, [key]);
    return register;
  }

  private release(after: Value): void {
    const keys = this.expiring.get(after);
    if (keys) for (const key of keys) this.free[this.wordsOf(key) - 1].push(this.registerOf(key as Value));
  }

  private step(kind: number, register: number, word: number): void {
    this.words.push(kind | (register << 16), word);
  }

  private jump(marker: Value, register?: number, bits = 0): void {
    this.jumps.push(this.words.length + 1);
    this.step(register === undefined ? Step.Jump : Step.JumpIfEqual, register ?? 0, marker);
    if (register !== undefined) this.words.push(bits);
  }

  private move(register: number, value: Value): void {
    const { source } = this;
    for (let word = 0; word < this.wordsOf(Math.abs(value)); word++) {
      if (value < 0 || value >= source.start) this.step(Step.Move, register + word, this.registerOf(value) + word);
      else this.step(Step.Literal, register + word, word === 0 ? source.word(value) : source.highWord(value));
    }
  }

  private operand(value: Value, position: number): number {
    const operand = this.source.operand(value, position);
    if (operand >= this.source.start) return this.registerOf(operand);
    if (operand !== NONE) this.move(2 * position, operand);
    return 2 * position;
  }

  private compute(value: Value): void {
    const { source, kinds } = this;
    const op = source.op(value);
    const form = source.form(value);
    const key =
      computes(op) && op !== Op.UDiv ? form : `${form} ${source.immediate(value)} ${fixedBits(source, value)}`;
    const kind = kinds.get(key) ?? Step.Compute + this.models.push(value) - 1;
    kinds.set(key, kind);
    const firstTwo = this.operand(value, 0) | (this.operand(value, 1) << 16);
    const third = this.operand(value, 2);
    this.step(kind, this.allocate(value, this.lastUses[value]), firstTwo);
    if (source.c(value) !== NONE) this.words.push(third);
  }

  private takeNextTurn(phi: Value): void {
    if (this.registers.has(0 - phi)) this.move(this.allocate(phi, this.lastUses[phi]), (0 - phi) as Value);
  }

  private control(marker: Value, op: Op): void {
    const { source, frames } = this;
    const frame = frames[frames.length - 1];
    switch (op) {
      case Op.If: {
        const { closer } = this.open(marker);
        if (source.nextMarker(marker) === closer) this.takeEdge(closer, 1);
        this.jump(source.nextMarker(marker), this.operand(marker, 0), 0);
        break;
      }
      case Op.Switch: {
        const { closer } = this.open(marker);
        const selector = this.operand(marker, 0);
        for (let arm = source.nextMarker(marker); arm !== closer; arm = source.nextMarker(arm)) {
          for (const bits of source.caseValues(arm)) this.jump(arm, selector, bits);
          if (source.nextMarker(arm) === closer) this.jump(arm);
        }
        break;
      }
      case Op.Loop: {
        const { closer } = this.open(marker);
        for (let phi = marker + 1, end = source.endOfPhis(marker); phi < end; phi++) this.allocate(-phi, closer);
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
    this.labels.set(marker, 4 * this.words.length);
  }

  private open(opener: Value): Frame {
    const closer = this.source.closingMarker(opener);
    for (let phi = closer + 1, end = this.source.endOfPhis(closer); phi < end; phi++) {
      this.allocate(phi, this.lastUses[phi]);
    }
    const frame = { opener, closer, isLoop: this.source.op(opener) === Op.Loop, edge: 0 };
    this.frames.push(frame);
    return frame;
  }

  /** Gives the phis after a marker their operands for one edge. */
  private takeEdge(marker: Value, edge: number): void {
    const { source } = this;
    for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
      const operand = source.listed(phi, edge);
      if (operand !== NONE) this.move(this.registers.get(0 - phi) ?? this.registerOf(phi), operand);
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

// The state around the fragment stage: the alpha test, and a target that is scaled or upside down.
import { Axis, Compare, Denormals, Mask, Op, Sampling, Slot, Type } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { slotType } from "../program/slots.ts";
import type { CompareFunction } from "./compare-function.ts";
import { OutputRewriter } from "./outputs.ts";
import { type PipelineState, readSetting } from "./state.ts";

const ALPHA = Slot.Generic + 3;

const COMPARISONS: Readonly<Record<CompareFunction, Compare>> = {
  never: Compare.Never,
  less: Compare.Lt,
  equal: Compare.Eq,
  "less-equal": Compare.Le,
  greater: Compare.Gt,
  "not-equal": Compare.NeU,
  "greater-equal": Compare.Ge,
  always: Compare.Always,
};

/** An integer target has no alpha test. */
function testsAlpha({ info }: Program, { alphaTest }: PipelineState): boolean {
  return alphaTest !== undefined && alphaTest.compare !== "always" && slotType(ALPHA, info.outputs) === Type.F32;
}

export class FragmentState extends OutputRewriter {
  static concerns(program: Program, state: PipelineState): boolean {
    if (program.info.stage !== "fragment") return false;
    const readsPlace = program.uses.inputSlots.some((slot) => slot === Slot.FragCoord || slot === Slot.FragCoord + 1);
    return (
      testsAlpha(program, state) || state.flipRows !== undefined || (state.targetScale !== undefined && readsPlace)
    );
  }

  constructor(
    source: Program,
    private readonly state: PipelineState,
  ) {
    super(source);
    if (testsAlpha(source, state)) this.hold(ALPHA, 1);
  }

  protected complete(): void {
    const { b, source } = this;
    const { alphaTest } = this.state;
    if (!alphaTest || !testsAlpha(source, this.state)) return;
    const alpha = this.latest(ALPHA);
    if (source.uses.outputSlots.includes(ALPHA)) b.output(ALPHA, alpha);
    b.beginIf(
      b.not(b.fcompare(COMPARISONS[alphaTest.compare], alpha, readSetting(b, alphaTest.reference), Denormals.Any)),
    );
    b.demote();
    b.endIf();
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    if (op === Op.Input) return this.input(source.immediate(value), this.copy(value));
    if (this.state.flipRows === undefined) return super.visit(value);
    const form = source.form(value);
    if (op === Op.Derivative && (form & Mask.Axis) === Axis.Y) return b.fneg(this.copy(value));
    // The guest's lanes 0 and 1 are the host's second row.
    if (op === Op.QuadShuffle) return b.quadShuffle(this.operand(value, 0), b.xor(this.operand(value, 1), b.int(2)));
    if (op === Op.Shuffle) return b.shuffle(this.operand(value, 0), b.xor(this.operand(value, 1), b.int(2)));
    if (op === Op.Ballot) return this.swapRows(this.copy(value));
    if (op === Op.InverseBallot)
      return b.inverseBallot(this.swapRows(this.operand(value, 0)), this.swapRows(this.operand(value, 1)));
    if (op !== Op.Interpolate || (form & Mask.Sampling) !== Sampling.Offset) return super.visit(value);
    return b.interpolate(
      source.immediate(value),
      Sampling.Offset,
      this.operand(value, 0),
      b.fneg(this.operand(value, 1)),
    );
  }

  private swapRows(mask: Value): Value {
    const { b } = this;
    return b.bitSelect(b.int(0x3333_3333), b.shr(mask, b.int(2)), b.shl(mask, b.int(2)));
  }

  /** The guest's value of an input, from the host's. */
  private input(slot: number, given: Value): Value {
    const { b } = this;
    const { targetScale, flipRows } = this.state;
    const scaled = targetScale !== undefined && (slot === Slot.FragCoord || slot === Slot.FragCoord + 1);
    const value = scaled ? b.fdiv(given, readSetting(b, targetScale), Denormals.Any) : given;
    if (flipRows === undefined) return value;
    if (slot === Slot.FragCoord + 1) return b.fsub(readSetting(b, flipRows), value, Denormals.Any);
    if (slot === Slot.LaneIndex) return b.xor(value, b.int(2));
    return slot === Slot.PointCoord + 1 || slot === Slot.SamplePosition + 1
      ? b.fsub(b.float(1), value, Denormals.Any)
      : value;
  }
}

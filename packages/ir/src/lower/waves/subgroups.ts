// Needs: nothing. Guarantees: where a subgroup holds several waves or an invocation has no subgroup, cross-lane ops and
// `LaneIndex` mean the host's own, and `info.waveSize` is the host's width. Each wave takes its part of a wider result.
import { Op, Slot } from "../../opcodes.ts";
import { type Form, opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { firstLane, involvesLanes, joinsLanes, laneBit, planWaves, WavePlan } from "./plan.ts";

export const subgroups: Lowering = {
  name: "subgroups",
  concerns: involvesLanes,
  run(program, profile) {
    const plan = planWaves(program.info, profile);
    if ((plan !== WavePlan.Wider && plan !== WavePlan.Lone) || !usesLanes(program)) return program;
    return (plan === WavePlan.Wider ? new WiderSubgroup(program, profile.subgroupSize) : new LoneLane(program)).run();
  },
};

export function usesLanes({ uses }: Program): boolean {
  return uses.inputSlots.includes(Slot.LaneIndex) || uses.forms.some(readsLanes);
}

function readsLanes(form: Form): boolean {
  return joinsLanes(form) || opOf(form) === Op.InverseBallot;
}

class WiderSubgroup extends Rewriter {
  private readonly lane: Value;
  /** The host's number for this wave's first lane. */
  private readonly base: Value;

  constructor(source: Program, width: number) {
    super(source);
    const { b } = this;
    b.info.waveSize = width;
    this.lane = b.and(b.input(Slot.LaneIndex), b.int(source.info.waveSize - 1));
    this.base = b.and(b.input(Slot.LaneIndex), b.int(-source.info.waveSize));
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    switch (source.op(value)) {
      case Op.Input:
        return source.immediate(value) === Slot.LaneIndex ? this.lane : this.copy(value);
      case Op.InverseBallot:
        return laneBit(b, this.operand(value, 0), this.operand(value, 1), this.lane);
      case Op.Ballot:
        return this.ballot(this.operand(value, 0), source.immediate(value));
      case Op.Any:
        return b.notEqual(b.or(this.ballot(this.operand(value, 0), 0), this.ballot(this.operand(value, 0), 1)), b.zero);
      case Op.Shuffle:
        return b.shuffle(this.operand(value, 0), b.or(this.base, this.operand(value, 1)));
      case Op.ReadFirst: {
        const first = firstLane(b, this.ballot(b.true, 0), this.ballot(b.true, 1));
        return b.shuffle(this.operand(value, 0), b.or(this.base, first));
      }
      default:
        return this.copy(value);
    }
  }

  private ballot(condition: Value, half: number): Value {
    const { b } = this;
    const { waveSize } = this.source.info;
    if (32 * half >= waveSize) return b.zero;
    let word = b.ballot(condition, half);
    for (let base = waveSize; base < b.info.waveSize; base += waveSize) {
      word = b.select(b.equal(this.base, b.int(base)), b.ballot(condition, (base >> 5) + half), word);
    }
    return word;
  }
}

export class LoneLane extends Rewriter {
  protected override visit(value: Value): Value {
    const { b, source } = this;
    const form = source.form(value);
    switch (opOf(form)) {
      case Op.Input:
        return source.immediate(value) === Slot.LaneIndex ? b.zero : this.copy(value);
      case Op.InverseBallot:
        return laneBit(b, this.operand(value, 0), b.zero, b.zero);
      case Op.Ballot:
        return source.immediate(value) === 0 ? b.select(this.operand(value, 0), b.int(1), b.zero) : b.zero;
      case Op.Barrier:
        return joinsLanes(form) ? NONE : this.copy(value);
      default:
        return joinsLanes(form) ? this.operand(value, 0) : this.copy(value);
    }
  }
}

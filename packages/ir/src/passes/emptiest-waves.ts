// Needs: a program of a graphics stage, whose quads never part before a cross-lane op. Guarantees: each wave is one
// invocation in lane 0, or in a fragment shader one quad in lanes 0 to 3. Only `QuadShuffle` still reads another lane.
import { laneBit } from "../lower/waves/plan.ts";
import { LoneLane } from "../lower/waves/subgroups.ts";
import { Op, Slot } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { Rewriter } from "./rewriter.ts";

/** Puts as few invocations in each wave as its stage allows, whatever the host's subgroups are. */
export function inEmptiestWaves(program: Program): Program {
  return (program.info.stage === "fragment" ? new LoneQuad(program) : new LoneLane(program)).run();
}

class LoneQuad extends Rewriter {
  private readonly lane: Value = this.b.and(this.b.input(Slot.LaneIndex), this.b.int(3));

  protected override visit(value: Value): Value {
    const { b, source, lane } = this;
    switch (source.op(value)) {
      case Op.Input:
        return source.immediate(value) === Slot.LaneIndex ? lane : this.copy(value);
      case Op.InverseBallot:
        return laneBit(b, this.operand(value, 0), b.zero, lane);
      case Op.Ballot:
        return source.immediate(value) === 0 ? this.ballot(this.operand(value, 0)) : b.zero;
      case Op.Any:
        return b.notEqual(this.ballot(this.operand(value, 0)), b.zero);
      case Op.Shuffle:
        return b.quadShuffle(this.operand(value, 0), b.and(this.operand(value, 1), b.int(3)));
      case Op.ReadFirst:
        return b.quadShuffle(this.operand(value, 0), b.zero);
      default:
        return this.copy(value);
    }
  }

  /** Unlike a host's ballot, it is certain to count helper invocations. */
  private ballot(condition: Value): Value {
    const { b, lane } = this;
    if (b.isConstant(condition)) return b.int(condition === b.true ? 0xf : 0);
    const own = b.select(condition, b.shl(b.int(1), lane), b.zero);
    const row = b.or(own, b.quadShuffle(own, b.xor(lane, b.int(1))));
    return b.or(row, b.quadShuffle(row, b.xor(lane, b.int(2))));
  }
}

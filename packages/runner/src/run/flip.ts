import { NONE, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import type { StageWork } from "./workload.ts";

const POSITION_Y = Slot.Position + 1;

/** Negates clip-space y in the last stage before the rasteriser. */
export function flipY(stages: readonly StageWork[]): StageWork[] {
  const last = stages.findLast(({ program }) => program.info.stage !== "fragment");
  return stages.map((stage) => (stage === last ? { ...stage, program: flipped(stage.program) } : stage));
}

function flipped(program: Program): Program {
  return new FlipPass(program).run();
}

class FlipPass extends Rewriter {
  protected override visit(value: Value): Value {
    const { b, source } = this;
    if (source.immediate(value) !== POSITION_Y) return this.copy(value);
    if (source.op(value) === Op.ReadOutput) return b.fneg(this.copy(value));
    if (source.op(value) !== Op.Output) return this.copy(value);
    b.output(POSITION_Y, b.fneg(this.operand(value, 0)));
    return NONE;
  }
}

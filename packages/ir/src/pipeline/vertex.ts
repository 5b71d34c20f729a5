// The state between the last vertex stage and the rasteriser: clip planes, depth range, y direction and point size.
import { Denormals, Slot } from "../opcodes.ts";
import type { Program } from "../program/program.ts";
import { VERTEX_STAGES } from "../program/shader.ts";
import { OutputRewriter } from "./outputs.ts";
import { type PipelineState, readSetting } from "./state.ts";

const POSITION = [Slot.Position, Slot.Position + 1, Slot.Position + 2, Slot.Position + 3];

function movesPosition({ convertDepthTo, flipY, clipPlanes }: PipelineState): boolean {
  return Boolean(convertDepthTo || flipY || clipPlanes?.some(Boolean));
}

function changesPointSize({ uses }: Program, { pointSize, targetScale }: PipelineState): boolean {
  return pointSize !== undefined || (targetScale !== undefined && uses.outputSlots.includes(Slot.PointSize));
}

export class VertexState extends OutputRewriter {
  static concerns(program: Program, state: PipelineState): boolean {
    const makesVertices = VERTEX_STAGES.includes(program.info.stage);
    return makesVertices && (movesPosition(state) || changesPointSize(program, state));
  }

  constructor(
    source: Program,
    private readonly state: PipelineState,
  ) {
    super(source);
    if (movesPosition(state)) for (const slot of POSITION) this.hold(slot, slot === Slot.Position + 3 ? 1 : 0);
    if (changesPointSize(source, state)) this.hold(Slot.PointSize, 1);
  }

  protected complete(): void {
    const { b, state } = this;
    if (movesPosition(state)) this.writePosition();
    if (!changesPointSize(this.source, state)) return;
    const { pointSize, targetScale } = state;
    const size = pointSize === undefined ? this.latest(Slot.PointSize) : readSetting(b, pointSize);
    b.output(
      Slot.PointSize,
      targetScale === undefined ? size : b.fmul(size, readSetting(b, targetScale), Denormals.Any),
    );
  }

  private writePosition(): void {
    const { b } = this;
    const { clipPlanes = [], planesCull, convertDepthTo, flipY } = this.state;
    const position = POSITION.map((slot) => this.latest(slot));
    clipPlanes.forEach((plane, index) => {
      const terms = plane?.map((setting, axis) => b.fmul(position[axis], readSetting(b, setting), Denormals.Any));
      if (terms)
        b.output(
          (planesCull ? Slot.CullDistance : Slot.ClipDistance) + index,
          terms.reduce((sum, term) => b.fadd(sum, term, Denormals.Any)),
        );
    });
    const [, y, z, w] = position;
    if (flipY) position[1] = b.fneg(y);
    if (convertDepthTo === "zero-to-one")
      position[2] = b.fmul(b.fadd(z, w, Denormals.Any), b.float(0.5), Denormals.Any);
    if (convertDepthTo === "minus-one-to-one") position[2] = b.fsub(b.fadd(z, z, Denormals.Any), w, Denormals.Any);
    for (const slot of POSITION) b.output(slot, position[slot - Slot.Position]);
  }
}

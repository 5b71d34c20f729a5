import { ShaderError } from "../errors.ts";
import type { Program } from "../program/program.ts";
import { FragmentState } from "./fragment.ts";
import { ScaledImages } from "./scaled-images.ts";
import type { PipelineState } from "./state.ts";
import { VertexState } from "./vertex.ts";

const CLIP_DISTANCES = 8;

/** Folds fixed-function state into a program of any guest. One that the state does not concern comes back as it is. */
export function applyPipelineState(program: Program, state: PipelineState): Program {
  if ((state.clipPlanes?.length ?? 0) > CLIP_DISTANCES) {
    throw new ShaderError("limit", `there are more than ${CLIP_DISTANCES} clip planes`);
  }
  const scales = program.uses.images.map((image) =>
    image.binding === "sampled" && image.dimension === "2d" ? state.imageScale?.(image) : undefined,
  );
  const scaled = scales.some((scale) => scale !== undefined) ? new ScaledImages(program, scales, state).run() : program;
  if (FragmentState.concerns(scaled, state)) return new FragmentState(scaled, state).run();
  return VertexState.concerns(scaled, state) ? new VertexState(scaled, state).run() : scaled;
}

import {
  applyPipelineState,
  type PipelineState,
  type Profile,
  ShaderError,
  type Stage,
  VERTEX_STAGES,
} from "@shaderlift/ir";
import type { ShaderState } from "./guest.ts";
import { type ReadOptions, readShaders } from "./read.ts";
import { type Emitted, type Format, TARGETS } from "./target.ts";

/** How `compile` reads a file, and what it makes of it. */
export interface CompileOptions extends ReadOptions {
  /** The default is SPIR-V. */
  readonly to?: Format;
  /** The default is the format's own: a capable desktop host, or for WGSL plain WebGPU. */
  readonly profile?: Profile;
  /** What is left out is read at run time, or guessed and listed in reflection as assumed. */
  readonly state?: ShaderState;
  /** Fixed-function state to fold in. What concerns the last stage before the rasteriser goes to that one alone. */
  readonly pipeline?: PipelineState;
}

/** Recognises a file and recompiles each shader in it. A file that cannot be is refused with a `ShaderError`. */
export async function compile(bytes: Uint8Array, options: CompileOptions = {}): Promise<Emitted[]> {
  const [shaders, emit] = await Promise.all([readShaders(bytes, options), TARGETS[options.to ?? "spirv"].load()]);
  const { pipeline } = options;
  const earlier = pipeline ? earlierVertexStages(shaders.map(({ stage }) => stage)) : [];
  return shaders.map((shader) => {
    const program = shader.lift(options.state);
    const state = earlier.includes(shader.stage) ? { imageScale: pipeline?.imageScale } : pipeline;
    return emit(state ? applyPipelineState(program, state) : program, options.profile);
  });
}

/** Those of a file's stages that make vertices for another of them. */
function earlierVertexStages(stages: readonly Stage[]): Stage[] {
  const present = VERTEX_STAGES.filter((stage) => stages.includes(stage));
  if (present.length > 1 && present.some((stage) => stages.indexOf(stage) !== stages.lastIndexOf(stage))) {
    const reason = "the file has several pipelines, so which of its stages feed the rasteriser is not known";
    throw new ShaderError("missing-state", `${reason}: call applyPipelineState for each shader`);
  }
  return present.slice(0, -1);
}

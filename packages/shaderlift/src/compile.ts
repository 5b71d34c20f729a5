import { applyPipelineState, type PipelineState, type Profile } from "@shaderlift/ir";
import type { ShaderState } from "./guest.ts";
import { type ReadOptions, readShaders } from "./read.ts";
import { type Emitted, type Format, TARGETS } from "./target.ts";

/** How `compile` reads a file, and what it makes of it. */
export interface CompileOptions extends ReadOptions {
  /** The default is SPIR-V. */
  readonly to?: Format;
  /** The default is a capable desktop host. */
  readonly profile?: Profile;
  /** What is left out is read at run time, or guessed and listed in reflection as assumed. */
  readonly state?: ShaderState;
  /** Fixed-function state to fold into each shader. */
  readonly pipeline?: PipelineState;
}

/** Recognises a file and recompiles each shader in it. A file that cannot be is refused with a `ShaderError`. */
export async function compile(bytes: Uint8Array, options: CompileOptions = {}): Promise<Emitted[]> {
  const [shaders, emit] = await Promise.all([readShaders(bytes, options), TARGETS[options.to ?? "spirv"].load()]);
  return shaders.map((shader) => {
    const program = shader.lift(options.state);
    return emit(options.pipeline ? applyPipelineState(program, options.pipeline) : program, options.profile);
  });
}

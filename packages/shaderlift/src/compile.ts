import type { Profile } from "@shaderlift/ir";
import type { ShaderState } from "./guest.ts";
import { type ReadOptions, readShaders } from "./read.ts";
import { type Emitted, type Format, TARGETS } from "./target.ts";

export interface CompileOptions extends ReadOptions {
  /** The default is SPIR-V. */
  readonly to?: Format;
  /** The default is a capable desktop host. */
  readonly profile?: Profile;
  /** What is left out is read at run time, or guessed and listed in reflection as assumed. */
  readonly state?: ShaderState;
}

/** Recognises a file and recompiles each shader in it. A file that cannot be is refused with a `ShaderError`. */
export async function compile(bytes: Uint8Array, options: CompileOptions = {}): Promise<Emitted[]> {
  const [shaders, emit] = await Promise.all([readShaders(bytes, options), TARGETS[options.to ?? "spirv"].load()]);
  return shaders.map((shader) => emit(shader.lift(options.state), options.profile));
}

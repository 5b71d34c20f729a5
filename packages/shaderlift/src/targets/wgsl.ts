import { emitWgsl } from "@shaderlift/wgsl";
import type { Emitter } from "../target.ts";

export const wgsl: Emitter = (program, profile, options) => {
  const { text, reflection } = emitWgsl(program, profile, options);
  return { output: text, reflection };
};

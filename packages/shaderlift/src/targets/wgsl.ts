import { emitWgsl } from "@shaderlift/wgsl";
import type { Emitter } from "../target.ts";

export const wgsl: Emitter = (program, profile) => {
  const { text, reflection } = emitWgsl(program, profile);
  return { output: text, reflection };
};

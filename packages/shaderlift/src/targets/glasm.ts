import { emitGlasm } from "@shaderlift/glasm";
import type { Emitter } from "../target.ts";

export const glasm: Emitter = (program, profile, options) => {
  const { text, reflection } = emitGlasm(program, profile, options);
  return { output: text, reflection };
};

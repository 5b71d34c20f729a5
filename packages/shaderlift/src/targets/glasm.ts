import { emitGlasm } from "@shaderlift/glasm";
import type { Emitter } from "../target.ts";

export const glasm: Emitter = (program, profile) => {
  const { text, reflection } = emitGlasm(program, profile);
  return { output: text, reflection };
};

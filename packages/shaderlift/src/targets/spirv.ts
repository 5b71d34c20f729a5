import { emitSpirv } from "@shaderlift/spirv";
import type { Emitter } from "../target.ts";

export const spirv: Emitter = (program, profile, options) => {
  const { words, reflection } = emitSpirv(program, profile, options);
  return { output: new Uint8Array(words.buffer, words.byteOffset, words.byteLength), reflection };
};

import { lower, printIr, reflect } from "@shaderlift/ir";
import type { Emitter } from "../target.ts";

/** Without a profile, the text is the program as it was lifted, which can still be compiled for any host. */
export const ir: Emitter = (lifted, profile, options) => {
  const program = profile ? lower(lifted, profile, options) : lifted;
  return { output: printIr(program), reflection: reflect(program, []) };
};

import { irLines, lower, printIr, reflect } from "@shaderlift/ir";
import type { Lister } from "../listing.ts";

export const ir: Lister = (lifted, profile) => {
  const program = profile ? lower(lifted, profile) : lifted;
  return { output: printIr(program), reflection: reflect(program, []), lines: irLines(program) };
};

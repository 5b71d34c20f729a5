import type { Profile } from "../profile.ts";
import type { Program } from "../program/program.ts";

/** One pass that replaces what a host lacks. */
export interface Lowering {
  readonly name: string;
  /** Decides from `program.uses` alone, so that a program which needs nothing pays nothing. */
  needed(program: Program, profile: Profile): boolean;
  run(program: Program, profile: Profile): Program;
}

/** In the order that they run. Each may make what a later one lowers. */
const LOWERINGS: readonly Lowering[] = [];

/** Rewrites a program to use only what a host has. Every emitter starts with this. */
export function lower(
  program: Program,
  profile: Profile,
  afterPass?: (name: string, result: Program) => void,
): Program {
  let lowered = program;
  for (const pass of LOWERINGS) {
    if (!pass.needed(lowered, profile)) continue;
    lowered = pass.run(lowered, profile);
    afterPass?.(pass.name, lowered);
  }
  return lowered;
}

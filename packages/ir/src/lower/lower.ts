import type { Form } from "../ops/form.ts";
import { Memo } from "../ops/memo.ts";
import { type Profile, perProfile, profileForStage } from "../profile.ts";
import type { Program } from "../program/program.ts";
import { compounds } from "./compounds.ts";
import { lateDemote } from "./demote.ts";
import { fences, loopExits, nestedExits } from "./driver-faults.ts";
import { floatFaults } from "./float/float-faults.ts";
import { floats } from "./float/floats.ts";
import { halfRounding } from "./float/half-rounding.ts";
import { knownDenormals } from "./float/known-denormals.ts";
import { reciprocals } from "./float/reciprocals.ts";
import { roots } from "./float/roots.ts";
import { zeroOrder } from "./float/zero-order.ts";
import { imageArrays } from "./image/image-arrays.ts";
import { texelOffsets } from "./image/texel-offsets.ts";
import { int64 } from "./int64.ts";
import type { Lowering } from "./lowering.ts";
import { atomics } from "./memory/atomics.ts";
import { bounds } from "./memory/bounds.ts";
import { globalMemory } from "./memory/global.ts";
import { spillShared } from "./memory/spill.ts";
import { patchOutputs } from "./patch-outputs.ts";
import { checkLimits, float64, wideTexels } from "./refusals.ts";
import { lockstep } from "./waves/lockstep.ts";
import { straying } from "./waves/straying.ts";
import { subgroups } from "./waves/subgroups.ts";
import { switches } from "./waves/switches.ts";
import { teams } from "./waves/teams.ts";

/** In the order that they run. Each may make what a later one lowers. */
const LOWERINGS: readonly Lowering[] = [
  wideTexels,
  texelOffsets,
  imageArrays,
  lockstep,
  teams,
  subgroups,
  atomics,
  spillShared,
  float64,
  reciprocals,
  roots,
  // Floats may run code twice, and must then take back the page misses of the first time.
  globalMemory,
  compounds,
  floats,
  zeroOrder,
  halfRounding,
  knownDenormals,
  floatFaults,
  bounds,
  // After the passes that add loops and wave barriers of their own.
  straying,
  switches,
  int64,
  lateDemote,
  loopExits,
  nestedExits,
  patchOutputs,
  fences,
];

/** For each profile and form, one bit for each pass that it concerns. */
const verdictsFor = perProfile(
  (profile) =>
    new Memo((form: Form) =>
      LOWERINGS.reduce((bits, pass, index) => (pass.concerns(form, profile) ? bits | (1 << index) : bits), 0),
    ),
);

/** For `lower`, and so for every emitter. */
export interface LowerOptions {
  /** It is called for each pass that changes the program. */
  readonly afterPass?: (name: string, result: Program) => void;
}

/** Rewrites a program to use only what a host has. Every emitter starts with this. */
export function lower(program: Program, host: Profile, options?: LowerOptions): Program {
  const profile = profileForStage(host, program.info.stage);
  checkLimits(program, profile);
  let lowered = program;
  let concerned = concernedPasses(program, profile);
  for (let index = 0; concerned >> index !== 0; index++) {
    if (!((concerned >> index) & 1)) continue;
    const result = LOWERINGS[index].run(lowered, profile, program);
    if (result === lowered) continue;
    lowered = result;
    options?.afterPass?.(LOWERINGS[index].name, lowered);
    concerned = concernedPasses(lowered, profile);
  }
  return lowered;
}

function concernedPasses({ uses: { forms } }: Program, profile: Profile): number {
  const verdicts = verdictsFor(profile);
  let concerned = 0;
  for (let index = 0; index < forms.length; index++) concerned |= verdicts.get(forms[index]);
  return concerned;
}

// A host with `strayLanes` has subgroups, but may not bring their lanes together again after a loop or switch parts them.
import { Op } from "../../opcodes.ts";
import { type Profile, perProfile } from "../../profile.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { Divergence } from "./divergence.ts";
import { horizonOf, joinsLanes } from "./plan.ts";

/** Whether a compute shader's lanes have to meet in or after a loop or switch that may have parted them. */
export function lanesMayStray(program: Program, profile: Profile): boolean {
  if (!profile.strayLanes || program.info.stage !== "compute" || !program.uses.forms.some(joinsLanes)) return false;
  // Only the lanes of one wave matter, and none waits for those that have returned.
  const divergence = new Divergence(program, { oneWave: true, loadsAgree: true, horizon: program.start });
  let last = (program.end - 1) as Value;
  while (!joinsLanes(program.form(last))) last--;
  for (let value = program.start, end = horizonOf(program, last); value < end; value++) {
    const op = program.op(value);
    if ((op === Op.Loop || op === Op.Switch) && divergence.isDivergent(value)) return true;
  }
  return false;
}

/** The same host with its subgroups unused, so that lanes meet at workgroup barriers. */
export const withoutSubgroups: (profile: Profile) => Profile = perProfile(
  (profile): Profile => ({ ...profile, subgroupSize: 0, subgroupStages: [] }),
);

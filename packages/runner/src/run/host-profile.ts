import type { Profile } from "@shaderlift/ir";
import type { PagingOptions } from "./buffers.ts";
import { narrowProfile } from "./narrow.ts";
import { measureProfile } from "./probe.ts";
import type { Outputs, Workload } from "./workload.ts";

/** What every host on a real driver takes. */
export interface HostOptions extends Pick<PagingOptions, "residentBytes"> {
  /** Emulates whatever this profile lacks, even if the device has it. */
  readonly profile?: Profile;
}

/** What a device reports, corrected by running probes on it, less what the options leave out. */
export async function hostProfile(
  reported: Profile,
  run: (profile: Profile, workload: Workload) => Promise<Outputs>,
  { profile }: HostOptions,
): Promise<Profile> {
  const measured = await measureProfile(reported, run);
  return profile ? narrowProfile(measured, profile) : measured;
}

import { PROFILES, type Profile } from "@shaderlift/ir";
import type { PagingOptions } from "../run/buffers.ts";
import { narrowProfile } from "../run/narrow.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import { measureProfile } from "../run/probe.ts";
import type { Host } from "../run/workload.ts";
import type { Executor } from "./plan.ts";
import { runOnWebGpu } from "./session.ts";

export interface WebGpuOptions extends Pick<PagingOptions, "residentBytes"> {
  /** Emulates whatever this profile lacks, even if the device has it. */
  readonly profile?: Profile;
}

export interface WebGpuHost extends Host {
  readonly profile: Profile;
}

export async function hostOn(executor: Executor, options: WebGpuOptions): Promise<WebGpuHost> {
  const device = await executor.describe();
  const session = { executor, device };
  const measured = await measureProfile(PROFILES.webgpu, (...work) => runOnWebGpu(session, ...work));
  const profile = options.profile ? narrowProfile(measured, options.profile) : measured;
  return {
    name: device.name,
    profile,
    run: oneAtATime((workload) => runOnWebGpu(session, profile, workload, options)),
    close: () => executor.close(),
  };
}

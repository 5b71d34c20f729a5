import { PROFILES, type Profile } from "@shaderlift/ir";
import { type HostOptions, hostProfile } from "../run/host-profile.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import { LAVAPIPE_FAULTS } from "../run/probe.ts";
import type { Host } from "../run/workload.ts";
import type { Executor } from "./plan.ts";
import { runOnWebGpu } from "./session.ts";

export type WebGpuOptions = HostOptions;

export interface WebGpuHost extends Host {
  readonly profile: Profile;
}

export async function hostOn(executor: Executor, options: WebGpuOptions): Promise<WebGpuHost> {
  const device = await executor.describe();
  const session = { executor, device };
  const reported = device.name.includes("llvmpipe") ? { ...PROFILES.webgpu, ...LAVAPIPE_FAULTS } : PROFILES.webgpu;
  const profile = await hostProfile(reported, (...work) => runOnWebGpu(session, ...work), options);
  return {
    name: device.name,
    profile,
    run: oneAtATime((workload) => runOnWebGpu(session, profile, workload, options)),
    close: () => executor.close(),
  };
}

import type { Profile } from "@shaderlift/ir";
import { emitSpirv } from "@shaderlift/spirv";
import { type DriverOptions, driverProcess } from "../node/driver-process.ts";
import { type HostOptions, hostProfile } from "../run/host-profile.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import type { ComputeWorkload, Host, Workload } from "../run/workload.ts";
import type { Driver } from "./native/driver.ts";
import { reportedProfile } from "./profile.ts";
import { runOnVulkan, type Session, type Stopwatch } from "./session.ts";

export interface VulkanOptions extends HostOptions, DriverOptions {
  /** Makes each stage's module in place of `emitSpirv`, such as by way of GLSL. The device is measured without it. */
  readonly emit?: Session["emit"];
}

export interface VulkanHost extends Host {
  readonly profile: Profile;
  /** Runs a dispatch, then `runs` more times on the same memory. Gives the device's microseconds for each of those. */
  time(workload: ComputeWorkload, runs: number): Promise<readonly number[]>;
}

/**
 * Opens a Vulkan device, or throws a `HostError`. The driver runs in a child process: if it crashes or hangs, that run
 * throws a `HostError` and the next starts afresh. A bundle must keep `vulkan-process.js` beside this code.
 */
export async function vulkanHost(options: VulkanOptions = {}): Promise<VulkanHost> {
  const driver = driverProcess<Driver>("Vulkan", import.meta.url, options);
  const device = await driver.call("describe");
  const session = { driver, device, emit: emitSpirv };
  const profile = await hostProfile(reportedProfile(device), (...work) => runOnVulkan(session, ...work), options);
  const run = oneAtATime(([workload, stopwatch]: [Workload, Stopwatch?]) =>
    runOnVulkan({ ...session, emit: options.emit ?? emitSpirv }, profile, workload, options, stopwatch),
  );
  return {
    name: `${device.properties.deviceName}, ${device.driver.driverInfo}`,
    profile,
    run: (workload) => run([workload]),
    async time(workload, runs) {
      const stopwatch: Stopwatch = { runs, micros: [] };
      await run([workload, stopwatch]);
      return stopwatch.micros;
    },
    close: () => driver.close(),
  };
}

import { extname } from "node:path";
import type { Profile } from "@shaderlift/ir";
import { Isolate } from "../node/isolate.ts";
import type { PagingOptions } from "../run/buffers.ts";
import { narrowProfile } from "../run/narrow.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import { measureProfile } from "../run/probe.ts";
import type { ComputeWorkload, Host, Workload } from "../run/workload.ts";
import type { Driver } from "./native/driver.ts";
import { reportedProfile } from "./profile.ts";
import { runOnVulkan, type Stopwatch } from "./session.ts";

export interface VulkanOptions extends Pick<PagingOptions, "residentBytes"> {
  /** The manifest of the one driver to load. By default, the loader finds the system's. */
  readonly manifest?: string;
  /** Part of a device's name. By default, the host takes a real GPU if there is one. */
  readonly device?: string;
  /** Emulates whatever this profile lacks, even if the device has it. */
  readonly profile?: Profile;
  /** How long the driver may take to compile and run one workload. The default is 120. */
  readonly timeoutSeconds?: number;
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
  const { manifest, device: wanted = "", timeoutSeconds = 120 } = options;
  const driver = new Isolate<Driver>({
    title: "the Vulkan driver",
    entry: new URL(`vulkan-process${extname(new URL(import.meta.url).pathname)}`, import.meta.url),
    args: [wanted],
    env: manifest === undefined ? {} : { VK_DRIVER_FILES: manifest, VK_ICD_FILENAMES: manifest },
    timeoutSeconds,
  });
  const device = await driver.call("describe");
  const session = { driver, device };
  const measured = await measureProfile(reportedProfile(device), (...work) => runOnVulkan(session, ...work));
  const profile = options.profile ? narrowProfile(measured, options.profile) : measured;
  const run = oneAtATime(([workload, stopwatch]: [Workload, Stopwatch?]) =>
    runOnVulkan(session, profile, workload, options, stopwatch),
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

import { vulkanDrivers } from "@shaderlift/testing";
import { afterAll, beforeAll, describe } from "vitest";
import { type Host, interpreterHost, type Job, type JobResult, runJob } from "../src/index.ts";
import { type VulkanOptions, vulkanHost } from "../src/vulkan/index.ts";

export type Run = (job: Job | Promise<Job>) => Promise<JobResult>;

export const DRIVERS = vulkanDrivers();

function onHost(name: string, open: () => Host | Promise<Host>, suite: (run: Run) => void): void {
  describe(name, () => {
    let host: Host;
    beforeAll(async () => {
      host = await open();
    });
    afterAll(() => host?.close());
    suite(async (job) => runJob(await job, host));
  });
}

export function onVulkan(suite: (run: Run) => void, options: VulkanOptions = {}): void {
  if (DRIVERS.length === 0) describe.skip("Vulkan", () => suite(() => Promise.reject(new Error("no driver"))));
  for (const { name, manifest } of DRIVERS) onHost(name, () => vulkanHost({ ...options, manifest }), suite);
}

export function onEveryHost(suite: (run: Run) => void): void {
  onHost("the interpreter", interpreterHost, suite);
  onVulkan(suite);
}

import { MODEL_PROFILE, throughGlasm } from "@shaderlift/glasm-model";
import { vulkanDrivers } from "@shaderlift/testing";
import { afterAll, beforeAll, describe } from "vitest";
import { type Host, interpreterHost, type Job, type JobResult, runJob } from "../src/index.ts";
import { GLASM, GLASM_WITH_POINTERS, openGlHost } from "../src/opengl/index.ts";
import { type VulkanOptions, vulkanHost } from "../src/vulkan/index.ts";

export type Run = (job: Job | Promise<Job>) => Promise<JobResult>;

export const DRIVERS = vulkanDrivers();

/** Adds NVIDIA's driver to the hosts. */
const NVIDIA = process.env.SHADERLIFT_NVIDIA === "1";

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
  if (NVIDIA) onHost("NVIDIA's Vulkan", () => vulkanHost({ ...options, device: "NVIDIA" }), suite);
}

export function onGlasm(suite: (run: Run) => void, options: VulkanOptions = {}): void {
  const model = (pointers: boolean): Host =>
    throughGlasm(interpreterHost({ profile: MODEL_PROFILE }), options.profile, { pointers });
  onHost("the model of GLASM", () => model(false), suite);
  onHost("the model of GLASM with pointers", () => model(true), suite);
  if (!NVIDIA) return;
  onHost("NVIDIA's GLASM", () => openGlHost({ ...options, language: GLASM }), suite);
  onHost("NVIDIA's GLASM with pointers", () => openGlHost({ ...options, language: GLASM_WITH_POINTERS }), suite);
}

export function onDrivers(suite: (run: Run) => void, options: VulkanOptions = {}): void {
  onVulkan(suite, options);
  onGlasm(suite, options);
}

export function onEveryHost(suite: (run: Run) => void): void {
  onHost("the interpreter", interpreterHost, suite);
  onDrivers(suite);
}

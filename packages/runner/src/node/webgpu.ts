import { extname } from "node:path";
import type { Driver } from "../webgpu/driver.ts";
import { hostOn, type WebGpuHost, type WebGpuOptions } from "../webgpu/host.ts";
import { Isolate } from "./isolate.ts";

export interface DawnOptions extends WebGpuOptions {
  /** The manifest of the one Vulkan driver to load. By default, the loader finds the system's. */
  readonly manifest?: string;
  /** How long the driver may take to compile and run one workload. The default is 120. */
  readonly timeoutSeconds?: number;
}

/**
 * Opens a WebGPU device in Node through the `webgpu` package, which is Dawn, or throws a `HostError`. It runs in a child
 * process, which a crash or a hang ends and the next run starts afresh. A bundle must keep `webgpu-process.js` beside this code.
 */
export async function dawnHost(options: DawnOptions = {}): Promise<WebGpuHost> {
  const { manifest, timeoutSeconds = 120 } = options;
  const driver = new Isolate<Pick<Driver, "describe" | "execute">>({
    title: "the WebGPU driver",
    entry: new URL(`webgpu-process${extname(new URL(import.meta.url).pathname)}`, import.meta.url),
    args: [],
    env: manifest === undefined ? {} : { VK_DRIVER_FILES: manifest, VK_ICD_FILENAMES: manifest },
    timeoutSeconds,
  });
  return hostOn(
    {
      describe: async () => driver.call("describe"),
      execute: async (plan) => driver.call("execute", plan),
      close: () => driver.close(),
    },
    options,
  );
}

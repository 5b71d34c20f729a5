import type { Driver } from "../webgpu/driver.ts";
import { hostOn, type WebGpuHost, type WebGpuOptions } from "../webgpu/host.ts";
import { type DriverOptions, driverProcess } from "./driver-process.ts";

export type DawnOptions = WebGpuOptions & Omit<DriverOptions, "device">;

/**
 * Opens a WebGPU device in Node through the `webgpu` package, which is Dawn, or throws a `HostError`. It runs in a child
 * process, which a crash or a hang ends and the next run starts afresh. A bundle must keep `webgpu-process.js` beside this code.
 */
export async function dawnHost(options: DawnOptions = {}): Promise<WebGpuHost> {
  const driver = driverProcess<Pick<Driver, "describe" | "execute">>("WebGPU", import.meta.url, options);
  return hostOn(
    {
      describe: async () => driver.call("describe"),
      execute: async (plan) => driver.call("execute", plan),
      close: () => driver.close(),
    },
    options,
  );
}

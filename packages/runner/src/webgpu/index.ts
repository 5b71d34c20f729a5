import { HostError } from "../run/host-error.ts";
import { openDriver } from "./driver.ts";
import { hostOn, type WebGpuHost, type WebGpuOptions } from "./host.ts";

export type { WebGpuHost, WebGpuOptions } from "./host.ts";

/** Opens a device of the browser's WebGPU, in a page or a worker, or throws a `HostError`. */
export async function webGpuHost(options: WebGpuOptions = {}): Promise<WebGpuHost> {
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  if (!gpu) throw new HostError("there is no WebGPU here");
  const driver = await openDriver(gpu).catch(failed);
  return hostOn(
    {
      describe: () => driver.describe(),
      execute: (plan) => driver.execute(plan).catch(failed),
      close: () => driver.close(),
    },
    options,
  );
}

function failed({ message }: Error): never {
  throw new HostError(message);
}

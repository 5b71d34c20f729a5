import type { Host } from "@shaderlift/runner";
import type { Format } from "shaderlift";

interface HostEntry {
  /** What `--to` may be. */
  readonly formats: readonly Format[];
  open(): Promise<Host>;
}

/** What `run --on` takes. Each host is loaded only when it is asked for. */
export const HOSTS = {
  interpreter: { formats: ["ir"], open: async () => (await import("@shaderlift/runner")).interpreterHost() },
  vulkan: { formats: ["spirv"], open: async () => (await import("@shaderlift/runner/vulkan")).vulkanHost() },
} as const satisfies Record<string, HostEntry>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as readonly HostName[];

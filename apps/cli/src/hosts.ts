import type { Profile } from "@shaderlift/ir";
import type { Host } from "@shaderlift/runner";
import type { Format } from "shaderlift";

interface HostEntry {
  /** What `--to` may be. */
  readonly formats: readonly Format[];
  open(profile?: Profile): Promise<Host>;
}

/** What `run --on` takes. Each host is loaded only when it is asked for. */
export const HOSTS = {
  interpreter: {
    formats: ["ir"],
    open: async (profile?: Profile) => (await import("@shaderlift/runner")).interpreterHost({ profile }),
  },
  vulkan: {
    formats: ["spirv"],
    open: async (profile?: Profile) => (await import("@shaderlift/runner/vulkan")).vulkanHost({ profile }),
  },
  opengl: {
    formats: ["glsl"],
    async open(profile?: Profile) {
      const { GLSL, openGlHost } = await import("@shaderlift/runner/opengl");
      return openGlHost({ language: GLSL, profile });
    },
  },
  webgpu: {
    formats: ["wgsl"],
    open: async (profile?: Profile) => (await import("@shaderlift/runner/webgpu-node")).dawnHost({ profile }),
  },
} as const satisfies Record<string, HostEntry>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as readonly HostName[];

import type { Profile } from "@shaderlift/ir";
import type { Host } from "@shaderlift/runner";
import type { Format } from "shaderlift";

interface HostEntry {
  /** What `--to` may be. */
  readonly formats: readonly Format[];
  open(profile?: Profile, format?: Format): Promise<Host>;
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
    formats: ["glsl", "glasm"],
    async open(profile?: Profile, format?: Format) {
      const { GLASM, GLSL, openGlHost } = await import("@shaderlift/runner/opengl");
      return openGlHost({ language: format === "glasm" ? GLASM : GLSL, profile });
    },
  },
  webgpu: {
    formats: ["wgsl"],
    open: async (profile?: Profile) => (await import("@shaderlift/runner/webgpu-node")).dawnHost({ profile }),
  },
} as const satisfies Record<string, HostEntry>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as readonly HostName[];

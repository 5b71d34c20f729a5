import { MODEL_PROFILE, throughGlasm } from "@shaderlift/glasm-model";
import { PROFILES, type Profile } from "@shaderlift/ir";
import { type Host, interpreterHost } from "@shaderlift/runner";
import { GLASM, GLASM_WITH_POINTERS, GLSL, openGlHost } from "@shaderlift/runner/opengl";
import { vulkanHost } from "@shaderlift/runner/vulkan";
import { dawnHost } from "@shaderlift/runner/webgpu-node";
import { lavapipeManifest } from "@shaderlift/testing";

/** Far more than any program here needs, however it is lowered. */
export const MAX_STEPS = 5_000_000;

const EXACT_PROFILES: readonly Profile[] = [
  ...Object.values<Profile>(PROFILES).filter(({ loose }) => !loose),
  { ...PROFILES.baseline, name: "baseline with 64 bits", float64: true, int64: true, atomics: ["int64"] },
  { ...PROFILES.desktop, name: "subgroups of 4", subgroupSize: 4, int64: false, atomics: [] },
  { ...PROFILES.desktop, name: "subgroups of 128", subgroupSize: 128, deviceAddresses: false, maxSharedBytes: 1024 },
];

async function lavapipe(
  build: "system" | "conda",
  open: (options: { manifest: string }) => Promise<Host>,
): Promise<Host[]> {
  const manifest = lavapipeManifest(build);
  return manifest === undefined ? [] : [await open({ manifest })];
}

/** What is compared with the interpreter. Where an entry opens several hosts, programs take turns among them. */
export const HOSTS: Readonly<Record<string, () => Promise<Host[]>>> = {
  interpreter: async () =>
    EXACT_PROFILES.map((profile) => ({
      ...interpreterHost({ profile, strict: true, maxSteps: MAX_STEPS }),
      name: `the interpreter, lowered for ${profile.name}`,
    })),
  "glasm-model": async () => [throughGlasm(interpreterHost({ profile: MODEL_PROFILE, maxSteps: MAX_STEPS }))],
  vulkan: async () => [await vulkanHost()],
  "vulkan-system": () => lavapipe("system", vulkanHost),
  "vulkan-conda": () => lavapipe("conda", vulkanHost),
  webgpu: () => lavapipe("conda", dawnHost),
  "opengl-glsl": async () => [await openGlHost({ language: GLSL })],
  "opengl-glasm": () => Promise.all([GLASM, GLASM_WITH_POINTERS].map((language) => openGlHost({ language }))),
  baseline: () => lavapipe("conda", (options) => vulkanHost({ ...options, profile: PROFILES.baseline })),
};

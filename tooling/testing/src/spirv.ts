import { runTool } from "./tools.ts";

/** By minor version of SPIR-V, the first Vulkan that takes it. */
const ENVIRONMENTS = [
  "vulkan1.0",
  "vulkan1.1",
  "vulkan1.1",
  "vulkan1.1",
  "vulkan1.1spv1.4",
  "vulkan1.2",
  "vulkan1.3",
] as const;

export type SpirvEnvironment = (typeof ENVIRONMENTS)[number];

/** Throws what `spirv-val` says of an invalid module. The environment follows the module's version unless given. */
export function validateSpirv(
  words: Uint32Array,
  environment: SpirvEnvironment = ENVIRONMENTS[(words[1] >> 8) & 0xff],
): void {
  runTool("spirv-val", ["--target-env", environment, "-"], words);
}

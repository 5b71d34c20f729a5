import { ShaderError } from "@shaderlift/ir";

/** What NVIDIA's driver accepts in one program. */
export const LIMITS = {
  instructions: 65_536,
  /** Each word of local memory counts as one. */
  temporaries: 4096,
  nesting: 1024,
  constantBuffers: 14,
  textures: 32,
  localParameters: 256,
  /** The stages of a draw share these two. */
  storageBuffers: 16,
  imageUnits: 8,
  vertexAttributes: 16,
  varyings: 32,
  /** Clip and cull distances together. */
  distances: 8,
} as const;

export function checkLimit(needed: number, limit: number, what: string): void {
  if (needed > limit) throw new ShaderError("limit", `the shader needs ${needed} ${what}; GLASM has ${limit}`);
}

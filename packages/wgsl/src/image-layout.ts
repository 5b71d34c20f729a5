import { type ImageBinding, ShaderError } from "@shaderlift/ir";

/** How an image is declared, in the words of WebGPU's bind group layouts. */
export interface WgslImageLayout {
  /** WGSL's own 1D textures have no levels or layers, and it has no texel buffers: both are 2D, one row high. */
  readonly viewDimension: "2d" | "2d-array" | "3d" | "cube" | "cube-array";
  /** Whether each element has a sampler, at the index after its own. */
  readonly hasSampler: boolean;
  /** These two are for a storage image. */
  readonly access?: "read-only" | "write-only" | "read-write";
  readonly format?: string;
}

/** `ownFormat` is that of a storage image for which the program gives none. The default has four words a texel. */
export function imageLayout({ resource, read, written }: ImageBinding, ownFormat?: string): WgslImageLayout {
  const { binding, dimension, arrayed, multisampled, kind } = resource;
  const stored = binding === "storage";
  if (multisampled && (stored || arrayed)) {
    throw new ShaderError("missing-feature", "WGSL has no multisampled storage images or arrays");
  }
  const flat = arrayed || dimension === "cube" ? "2d-array" : "2d";
  const cube = arrayed ? "cube-array" : "cube";
  const viewDimension = dimension === "3d" ? dimension : dimension === "cube" && !stored ? cube : flat;
  if (!stored) return { viewDimension, hasSampler: !multisampled && dimension !== "buffer" };
  const format = resource.format ?? ownFormat ?? `${read && written ? "r" : "rgba"}32${kind}`;
  if (!/^[a-z0-9]+$/.test(format)) throw new ShaderError("missing-feature", "WGSL has no such storage image format");
  return {
    viewDimension,
    hasSampler: false,
    access: !written ? "read-only" : read ? "read-write" : "write-only",
    format,
  };
}

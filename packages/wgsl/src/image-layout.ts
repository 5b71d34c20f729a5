import { type ImageBinding, type Reflection, ShaderError } from "@shaderlift/ir";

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

/** A storage image for which the program gives no format has four words a texel, or one if it is read and written. */
export function imageLayout({ resource, read, written }: ImageBinding): WgslImageLayout {
  const { binding, dimension, arrayed, multisampled, kind } = resource;
  const stored = binding === "storage";
  if (multisampled && (stored || arrayed)) {
    throw new ShaderError("missing-feature", "WGSL has no multisampled storage images or arrays");
  }
  const flat = arrayed || dimension === "cube" ? "2d-array" : "2d";
  const cube = arrayed ? "cube-array" : "cube";
  const viewDimension = dimension === "3d" ? dimension : dimension === "cube" && !stored ? cube : flat;
  if (!stored) return { viewDimension, hasSampler: !multisampled && dimension !== "buffer" };
  const format = resource.format ?? `${read && written ? "r" : "rgba"}32${kind}`;
  return {
    viewDimension,
    hasSampler: false,
    access: !written ? "read-only" : read ? "read-write" : "write-only",
    format,
  };
}

/** For reading or writing, then for both: the formats that need no feature, and those that need the next tier. */
const STORAGE_FORMATS: readonly (readonly [RegExp, RegExp])[] = [
  [
    /^(rgba8(unorm|snorm|[us]int)|(rgba16|r32|rg32|rgba32)([us]int|float))$/,
    /^((r|rg)8([us]norm|[us]int)|(r|rg)16([us]int|float)|(r|rg|rgba)16[us]norm|rgb10a2(uint|unorm)|rg11b10ufloat)$/,
  ],
  [/^r32([us]int|float)$/, /^((r|rgba)8(unorm|[us]int)|(r16|rgba16|rgba32)([us]int|float))$/],
];

/** Adds the optional features that a shader's storage images need. It refuses a format that none provides. */
export function addImageFeatures({ images }: Reflection, requires: string[]): void {
  for (const image of images) {
    const feature = image.resource.binding === "storage" ? featureFor(imageLayout(image)) : undefined;
    if (feature && !requires.includes(feature)) requires.push(feature);
  }
}

function featureFor({ access, format = "" }: WgslImageLayout): string | undefined {
  const both = access === "read-write" ? 1 : 0;
  if (STORAGE_FORMATS[both][0].test(format)) return undefined;
  if (format === "bgra8unorm" && access === "write-only") return "bgra8unorm-storage";
  if (STORAGE_FORMATS[both][1].test(format)) return `texture-formats-tier${both + 1}`;
  throw new ShaderError("missing-feature", `WGSL has no ${access} images of the format ${JSON.stringify(format)}`);
}

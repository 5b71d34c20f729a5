// OpenGL has no descriptor sets. It numbers each kind of binding apart, and the stages of a draw share those numbers.
import type { BindingNumbering, Reflection } from "./reflection.ts";
import type { BufferResource, ImageResource } from "./resources/types.ts";

/** An index or a count for each kind of binding. */
export interface OpenGlIndices {
  readonly uniformBuffers: number;
  readonly storageBuffers: number;
  readonly textures: number;
  readonly images: number;
}

/** Where the first stage of a draw starts numbering. */
export const FIRST_OPENGL_INDICES: OpenGlIndices = { uniformBuffers: 0, storageBuffers: 0, textures: 0, images: 0 };

/** Which of OpenGL's sets of binding points a resource is counted in. */
export function openGlKind(resource: BufferResource | ImageResource): keyof OpenGlIndices {
  if (resource.binding === "uniform") return "uniformBuffers";
  if (resource.binding === "sampled") return "textures";
  return "elements" in resource ? "images" : "storageBuffers";
}

/** For `reflect`: counts each kind up from `first`. An array of images takes one index for each element. */
export function openGlNumbering(first: OpenGlIndices = FIRST_OPENGL_INDICES): BindingNumbering {
  let { uniformBuffers, storageBuffers, textures, images } = first;
  return (resource) => {
    if (resource.binding === "uniform") return uniformBuffers++;
    if (!("elements" in resource)) return storageBuffers++;
    const index = resource.binding === "sampled" ? textures : images;
    if (resource.binding === "sampled") textures += resource.elements.length;
    else images += resource.elements.length;
    return index;
  };
}

/** Where the next stage of a draw may start, given a stage that started at `first`. */
export function openGlIndicesAfter({ buffers, images }: Reflection, first: OpenGlIndices): OpenGlIndices {
  const next = { ...first };
  for (const { resource } of [...buffers, ...images]) next[openGlKind(resource)] += indicesTaken(resource);
  return next;
}

function indicesTaken(resource: BufferResource | ImageResource): number {
  return "elements" in resource ? resource.elements.length : 1;
}

import { type BoundImage, levelBytes, type Sampler } from "@shaderlift/interpreter";
import type { ImageBinding, ImageResource } from "@shaderlift/ir";
import { evaluate } from "./buffers.ts";
import type { StageEnvironment } from "./workload.ts";

const NEAREST: Sampler = {
  magFilter: "nearest",
  minFilter: "nearest",
  mipFilter: "nearest",
  wrap: ["clamp", "clamp", "clamp"],
};

/**
 * The elements of each of `reflection.images`. Each has a texture, and a sampler if it is sampled: an array of images
 * often has gaps, and what the guest leaves out reads as zeros.
 */
export function bindImages(
  { images }: { readonly images: readonly Pick<ImageBinding, "resource">[] },
  { state, image }: StageEnvironment,
): BoundImage[][] {
  return images.map(({ resource }) => {
    const blank = blankImage(resource);
    return resource.elements.map((element) => {
      const { texture, sampler = NEAREST } =
        image(resource, {
          image: element.image.map((origin) => evaluate(origin, state)),
          sampler: element.sampler?.map((origin) => evaluate(origin, state)),
        }) ?? blank;
      return resource.binding === "sampled" ? { texture, sampler } : { texture };
    });
  });
}

function blankImage({ dimension, kind, compare, format: viewed }: ImageResource): BoundImage {
  const format = compare ? "depth32float" : (viewed ?? `rgba32${kind}`);
  const shape = { dimension, format, width: 1, height: 1, depth: dimension === "cube" ? 6 : 1 };
  return { texture: { ...shape, levels: [new Uint8Array(levelBytes(shape, 0))] } };
}

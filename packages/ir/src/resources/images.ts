import type { ImageResource } from "./types.ts";

type Dimensioned = Pick<ImageResource, "dimension">;

/** The coordinates that sample an image, apart from the layer. A cube takes a direction. */
export function axesOf({ dimension }: Dimensioned): number {
  return dimension === "2d" ? 2 : dimension === "3d" || dimension === "cube" ? 3 : 1;
}

/** The coordinates of a texel, or the parts of an image's size, apart from the layer. A cube's faces are flat. */
export function texelAxesOf(image: Dimensioned): number {
  return image.dimension === "cube" ? 2 : axesOf(image);
}

/** Whether an image's ops take a mip level. */
export function hasLevels({ binding, multisampled, dimension }: ImageResource): boolean {
  return binding === "sampled" && !multisampled && dimension !== "buffer";
}

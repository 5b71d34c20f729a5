import type { CompareFunction, ImageResource } from "@shaderlift/ir";

/** A format of `TEXEL_FORMATS`, named as in WebGPU, such as `rgba8unorm`. */
export type TextureFormat = string;

/** Where a channel of the result comes from. */
export type Swizzle = "r" | "g" | "b" | "a" | "0" | "1";

/** An image in linear layout. Whether it is read as an array is up to the shader. */
export interface Texture {
  readonly dimension: ImageResource["dimension"];
  readonly format: TextureFormat;
  readonly width: number;
  readonly height: number;
  /** The slices of a 3D image. In any other, its layers: six for each cube, in the order +X -X +Y -Y +Z -Z. */
  readonly depth: number;
  /** Each mip level with no padding: samples fastest, then x, then y, then slices or layers. */
  readonly levels: readonly Uint8Array[];
  /** 1 if left out. */
  readonly samples?: number;
  /** For red, green, blue and alpha of a sampled image. */
  readonly swizzle?: readonly [Swizzle, Swizzle, Swizzle, Swizzle];
}

/** How a sampler chooses between texels or levels. */
export type Filter = "nearest" | "linear";

/** What a sampler does with a coordinate outside the image. */
export type Wrap = "repeat" | "mirror" | "clamp" | "border" | "mirror-clamp";

/** How a texture is filtered, as in Vulkan. There is no anisotropy, and cube maps are filtered across faces. */
export interface Sampler {
  readonly magFilter: Filter;
  readonly minFilter: Filter;
  readonly mipFilter: Filter;
  /** Along x, y and z. */
  readonly wrap: readonly [Wrap, Wrap, Wrap];
  /** It passes when the reference stands in this relation to the texel. */
  readonly compare?: CompareFunction;
  /** Transparent black if left out. */
  readonly borderColor?: readonly [number, number, number, number];
  readonly lodBias?: number;
  readonly minLod?: number;
  readonly maxLod?: number;
  /** Coordinates count texels. */
  readonly unnormalized?: boolean;
}

/** One element of an image binding. Only filtering needs the sampler. */
export interface BoundImage {
  readonly texture: Texture;
  readonly sampler?: Sampler;
}

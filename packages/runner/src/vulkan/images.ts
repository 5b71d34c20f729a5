import type { BoundImage, Swizzle, Texture } from "@shaderlift/interpreter";
import { type ImageBinding, type ImageResource, ShaderError } from "@shaderlift/ir";
import { checkFit, storedFormat } from "../run/image-rules.ts";
import { VK } from "./constants.ts";
import { VULKAN_FORMATS } from "./formats.ts";
import type { BindingPlan, BufferPlan, DescriptorPlan, ImagePlan } from "./plan.ts";
import { planSampler } from "./samplers.ts";

const VIEW_TYPES = {
  "1d": [VK.IMAGE_VIEW_TYPE_1D, VK.IMAGE_VIEW_TYPE_1D_ARRAY],
  "2d": [VK.IMAGE_VIEW_TYPE_2D, VK.IMAGE_VIEW_TYPE_2D_ARRAY],
  "3d": [VK.IMAGE_VIEW_TYPE_3D, VK.IMAGE_VIEW_TYPE_3D],
  cube: [VK.IMAGE_VIEW_TYPE_CUBE, VK.IMAGE_VIEW_TYPE_CUBE_ARRAY],
};

const IMAGE_TYPES = { "1d": VK.IMAGE_TYPE_1D, "2d": VK.IMAGE_TYPE_2D, "3d": VK.IMAGE_TYPE_3D, cube: VK.IMAGE_TYPE_2D };

/** In the order of `VkComponentSwizzle`, from 1. */
const SWIZZLES: readonly Swizzle[] = ["0", "1", "r", "g", "b", "a"];

/** A format, and the `VkFormatFeatureFlags` that a run relies on it having. */
export interface FormatNeed {
  readonly name: string;
  readonly tiling: "optimalTilingFeatures" | "bufferFeatures";
  readonly features: number;
}

/** Plans the images of one run. Bindings of one texture share a Vulkan image, so each sees what the others write. */
export class ImagePlanner {
  readonly images: ImagePlan[] = [];
  readonly buffers: BufferPlan[] = [];
  readonly needs: FormatNeed[] = [];
  private readonly imagesOf = new Map<Texture, ImagePlan[]>();
  private readonly bufferOf = new Map<Texture, { bytes: Uint8Array; written: boolean }>();

  plan(binding: ImageBinding, elements: readonly BoundImage[]): BindingPlan {
    const { set, index, resource } = binding;
    const descriptors = elements.map((element) => this.describe(binding, element));
    return { set, index, descriptorType: descriptorTypeOf(resource), descriptors };
  }

  private describe({ resource, written }: ImageBinding, { texture, sampler }: BoundImage): DescriptorPlan {
    checkFit(resource, texture);
    const { dimension, arrayed } = resource;
    const sampled = resource.binding === "sampled";
    const stored = storedFormat(resource, texture);
    const name = sampled ? stored : (resource.format ?? stored);
    const format = vulkanFormat(name);
    if (dimension === "buffer") {
      const features = sampled
        ? VK.FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT
        : VK.FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT;
      this.needs.push({ name, tiling: "bufferFeatures", features });
      const buffer = this.texelBuffer(texture);
      buffer.written ||= written;
      return { kind: "texels", buffer, format };
    }
    const features = sampled ? VK.FORMAT_FEATURE_SAMPLED_IMAGE_BIT : VK.FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    this.needs.push({ name, tiling: "optimalTilingFeatures", features });

    const usage = sampled ? VK.IMAGE_USAGE_SAMPLED_BIT : VK.IMAGE_USAGE_STORAGE_BIT;
    const image = this.image(texture, IMAGE_TYPES[dimension], stored);
    image.usage |= usage;
    image.written ||= written;
    if (name !== stored) image.flags |= VK.IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK.IMAGE_CREATE_EXTENDED_USAGE_BIT;
    const copies = this.imagesOf.get(texture) ?? [];
    if (copies.length > 1 && copies.some((copy) => copy.written)) {
      throw new ShaderError("missing-feature", "Vulkan cannot view a written image with two dimensions, or as depth");
    }
    if (dimension === "cube") image.flags |= VK.IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    const view = {
      image,
      viewType: VIEW_TYPES[dimension][arrayed ? 1 : 0],
      format,
      usage,
      layerCount: arrayed ? image.arrayLayers : dimension === "cube" ? 6 : 1,
      levelCount: sampled && !sampler?.unnormalized ? texture.levels.length : 1,
      components: sampled ? texture.swizzle?.map((channel) => SWIZZLES.indexOf(channel) + 1) : undefined,
    };
    return { kind: "image", view, sampler: sampler && planSampler(sampler, resource) };
  }

  private texelBuffer(texture: Texture): { bytes: Uint8Array; written: boolean } {
    const known = this.bufferOf.get(texture);
    if (known) return known;
    const buffer = { bytes: texture.levels[0], written: false };
    this.bufferOf.set(texture, buffer);
    this.buffers.push(buffer);
    return buffer;
  }

  private image(texture: Texture, imageType: number, formatName: string): ImagePlan {
    const format = vulkanFormat(formatName);
    const siblings = this.imagesOf.get(texture) ?? [];
    const known = siblings.find((image) => image.imageType === imageType && image.format === format);
    if (known) return known;
    const image = planImage(texture, imageType, formatName);
    this.imagesOf.set(texture, [...siblings, image]);
    this.images.push(image);
    return image;
  }
}

export function planImage(texture: Texture, imageType: number, formatName: string): ImagePlan {
  const { width, height, depth, levels } = texture;
  const solid = imageType === VK.IMAGE_TYPE_3D;
  return {
    imageType,
    format: vulkanFormat(formatName),
    aspect: formatName.startsWith("depth") ? VK.IMAGE_ASPECT_DEPTH_BIT : VK.IMAGE_ASPECT_COLOR_BIT,
    extent: [width, height, solid ? depth : 1],
    arrayLayers: solid ? 1 : depth,
    levels,
    flags: 0,
    usage: 0,
    written: false,
  };
}

export function vulkanFormat(name: string): number {
  const format = VULKAN_FORMATS.get(name);
  if (format === undefined) throw new ShaderError("missing-feature", `Vulkan has no format ${name}`);
  return format;
}

function descriptorTypeOf({ binding, dimension }: ImageResource): number {
  if (dimension === "buffer") {
    return binding === "sampled" ? VK.DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER : VK.DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  }
  return binding === "sampled" ? VK.DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK.DESCRIPTOR_TYPE_STORAGE_IMAGE;
}

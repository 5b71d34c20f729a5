import {
  type BoundImage,
  levelSize,
  type Sampler,
  type Texture,
  texelFormat,
  type Wrap,
} from "@shaderlift/interpreter";
import { type ImageBinding, type ImageResource, ShaderError } from "@shaderlift/ir";
import { imageLayout } from "@shaderlift/wgsl";
import { checkFit, storedFormat } from "../run/image-rules.ts";
import { type BindingPlan, TEXTURE, type TexturePlan } from "./plan.ts";

const ADDRESS_MODES: Readonly<Partial<Record<Wrap, GPUAddressMode>>> = {
  repeat: "repeat",
  mirror: "mirror-repeat",
  clamp: "clamp-to-edge",
};

const FOREIGN_FORMATS = new Set(["b5g6r5unorm", "bgr5a1unorm", "bgra4unorm"]);

const OPTIONAL_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^(r|rg|rgba)16[us]norm$/, "texture-formats-tier1"],
  [/^bc/, "texture-compression-bc"],
];

export function lacking(what: string): ShaderError {
  return new ShaderError("missing-feature", `WebGPU has no ${what}`);
}

export function planTexture(texture: Texture, usage: number): TexturePlan {
  const { bytes: blockBytes, blockSize } = texelFormat(texture.format);
  return {
    dimension: texture.dimension === "3d" ? "3d" : "2d",
    format: texture.format as GPUTextureFormat,
    blockBytes,
    blockSize,
    levels: texture.levels.map((bytes, level) => ({ size: levelSize(texture, level), bytes })),
    usage,
  };
}

/** Plans the images of one run. Bindings of one texture in one format share a WebGPU texture. */
export class ImagePlanner {
  readonly written = new Set<TexturePlan>();
  private readonly plansOf = new Map<Texture, TexturePlan[]>();

  constructor(private readonly features: readonly string[]) {}

  plan(binding: ImageBinding, elements: readonly BoundImage[]): BindingPlan[] {
    const { resource } = binding;
    const { viewDimension, hasSampler, access, format } = imageLayout(binding);
    return elements.flatMap(({ texture, sampler }, element): BindingPlan[] => {
      checkFit({ ...resource, format }, texture);
      const index = binding.index + element * (access ? 1 : 2);
      const plan = this.texture(binding, texture, format ?? storedFormat(resource, texture));
      const layers = viewDimension === "cube" ? 6 : viewDimension.endsWith("array") ? texture.depth : 1;
      const view = {
        dimension: viewDimension,
        arrayLayerCount: layers,
        mipLevelCount: access ? 1 : texture.levels.length,
      };
      if (access) {
        const storageTexture = { access, format: plan.format, viewDimension };
        return [{ layout: { binding: index, storageTexture }, resource: { texture: plan, view } }];
      }
      const sampling = hasSampler && sampler ? planSampler(sampler, resource) : undefined;
      const filters = [sampling?.magFilter, sampling?.minFilter, sampling?.mipmapFilter].includes("linear");
      const floats = resource.compare ? "depth" : filters ? "float" : "unfilterable-float";
      const sampleType = resource.kind === "float" ? floats : resource.kind;
      const image: BindingPlan = {
        layout: { binding: index, texture: { sampleType, viewDimension } },
        resource: { texture: plan, view: { ...view, ...this.swizzle(texture) } },
      };
      if (!sampling) return [image];
      const type = resource.compare ? "comparison" : filters ? "filtering" : "non-filtering";
      return [image, { layout: { binding: index + 1, sampler: { type } }, resource: { sampler: sampling } }];
    });
  }

  private texture({ resource, written }: ImageBinding, texture: Texture, format: string): TexturePlan {
    if (FOREIGN_FORMATS.has(format)) throw lacking(`format ${format}`);
    const feature = OPTIONAL_FORMATS.find(([formats]) => formats.test(format))?.[1];
    if (feature && !this.features.includes(feature)) throw lacking(`format ${format} on this device`);
    const dimension = resource.dimension === "3d" ? "3d" : "2d";
    const siblings = this.plansOf.get(texture) ?? [];
    if (written ? siblings.length > 0 : siblings.some((plan) => this.written.has(plan))) {
      throw lacking("second binding of an image that is written");
    }
    const known = siblings.find((plan) => plan.format === format && plan.dimension === dimension);
    const plan = known ?? planTexture({ ...texture, dimension, format }, 0);
    plan.usage |= resource.binding === "sampled" ? TEXTURE.sampled : TEXTURE.storage;
    if (!known) this.plansOf.set(texture, [...siblings, plan]);
    if (written) this.written.add(plan);
    return plan;
  }

  private swizzle(texture: Texture): { swizzle?: string } {
    const swizzle = texture.swizzle?.join("") ?? "rgba";
    if (swizzle === "rgba") return {};
    if (!this.features.includes("texture-component-swizzle")) throw lacking("swizzled textures on this device");
    return { swizzle };
  }
}

/** The shader decides whether the sampler compares, and the guest's sampler how. */
function planSampler(sampler: Sampler, { compare, kind, dimension }: ImageResource): GPUSamplerDescriptor {
  if (sampler.unnormalized) throw lacking("samplers that count texels");
  if (sampler.lodBias) throw lacking("samplers with a bias");
  const axes = { buffer: 0, cube: 0, "1d": 1, "2d": 2, "3d": 3 }[dimension];
  const [addressModeU, addressModeV, addressModeW] = sampler.wrap.map((wrap, axis) => {
    const mode = axis < axes ? ADDRESS_MODES[wrap] : "clamp-to-edge";
    if (!mode) throw lacking(`wrap mode ${wrap}`);
    return mode;
  });
  const lodMinClamp = Math.max(sampler.minLod ?? 0, 0);
  return {
    addressModeU,
    addressModeV,
    addressModeW,
    // WebGPU filters no integers.
    ...(kind === "float" && {
      magFilter: sampler.magFilter,
      minFilter: sampler.minFilter,
      mipmapFilter: sampler.mipFilter,
    }),
    ...(compare && { compare: sampler.compare ?? "less-equal" }),
    lodMinClamp,
    lodMaxClamp: Math.max(sampler.maxLod ?? 32, lodMinClamp),
  };
}

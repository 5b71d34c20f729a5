import {
  type BoundImage,
  levelSize,
  type Sampler,
  type Swizzle,
  type Texture,
  type Wrap,
} from "@shaderlift/interpreter";
import { COMPARE_FUNCTIONS, type ImageBinding, type ImageResource, ShaderError } from "@shaderlift/ir";
import { f32Bits } from "@shaderlift/ir/numbers";
import { checkFit, storedFormat } from "../run/image-rules.ts";
import { GL } from "./constants.ts";
import { openGlFormat } from "./formats.ts";
import type { BufferPlan, SamplerPlan, TexturePlan, UnitPlan } from "./plan.ts";

/** For each dimension: the storage, its plain view and its array view. */
const TARGETS = {
  "1d": [GL.TEXTURE_1D_ARRAY, GL.TEXTURE_1D, GL.TEXTURE_1D_ARRAY],
  "2d": [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_2D, GL.TEXTURE_2D_ARRAY],
  "3d": [GL.TEXTURE_3D, GL.TEXTURE_3D, GL.TEXTURE_3D],
  cube: [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_CUBE_MAP, GL.TEXTURE_CUBE_MAP_ARRAY],
};

const SWIZZLES: Record<Swizzle, number> = { r: GL.RED, g: GL.GREEN, b: GL.BLUE, a: GL.ALPHA, 0: GL.ZERO, 1: GL.ONE };

const WRAPS: Record<Wrap, number> = {
  repeat: GL.REPEAT,
  mirror: GL.MIRRORED_REPEAT,
  clamp: GL.CLAMP_TO_EDGE,
  border: GL.CLAMP_TO_BORDER,
  "mirror-clamp": GL.MIRROR_CLAMP_TO_EDGE,
};

const NO_LOD_CLAMP = 1000;

/** Plans the units of one run. Bindings of one texture share its storage, so each sees what the others write. */
export class UnitPlanner {
  readonly textures: TexturePlan[] = [];
  private readonly copiesOf = new Map<Texture, TexturePlan[]>();
  private readonly bufferOf = new Map<Texture, BufferPlan>();

  get buffers(): BufferPlan[] {
    return [...this.bufferOf.values()];
  }

  plan({ index, resource, written }: ImageBinding, elements: readonly BoundImage[]): UnitPlan[] {
    return elements.map(({ texture, sampler }, at) => {
      checkFit(resource, texture);
      const stored = storedFormat(resource, texture);
      const name = resource.binding === "sampled" ? stored : (resource.format ?? stored);
      if (stored.startsWith("bgr") && (name !== stored || resource.dimension === "buffer")) {
        throw new ShaderError("missing-feature", `OpenGL cannot keep the bytes of ${stored} in their order`);
      }
      return {
        index: index + at,
        source: this.source(resource, texture, stored, written),
        format: openGlFormat(name).internal,
        sampler: sampler && planSampler(sampler, resource),
      };
    });
  }

  private source(
    { dimension, arrayed }: ImageResource,
    texture: Texture,
    stored: string,
    written: boolean,
  ): UnitPlan["source"] {
    if (dimension === "buffer") {
      const buffer = this.bufferOf.get(texture) ?? { bytes: texture.levels[0], written };
      this.bufferOf.set(texture, buffer);
      buffer.written ||= written;
      return buffer;
    }
    const [target, plain, array] = TARGETS[dimension];
    const storage = this.storage(texture, target, stored, written);
    const layers = arrayed ? texture.depth : dimension === "cube" ? 6 : 1;
    const swizzle = texture.swizzle?.map((channel) => SWIZZLES[channel]);
    return { texture: storage, target: arrayed ? array : plain, layers, swizzle };
  }

  private storage(texture: Texture, target: number, name: string, written: boolean): TexturePlan {
    const copies = this.copiesOf.get(texture) ?? [];
    this.copiesOf.set(texture, copies);
    const { internal } = openGlFormat(name);
    let storage = copies.find((copy) => copy.target === target && copy.format.internal === internal);
    if (!storage) {
      storage = planTexture(texture, target, name);
      copies.push(storage);
      this.textures.push(storage);
    }
    storage.written ||= written;
    if (copies.length === 1 || !copies.some((copy) => copy.written)) return storage;
    throw new ShaderError("missing-feature", "OpenGL cannot view a written image with two dimensions, or as depth");
  }
}

export function planTexture(texture: Texture, target: number, format: string = texture.format): TexturePlan {
  const levels = texture.levels.map((bytes, level): TexturePlan["levels"][number] => {
    const [width, height, depth] = levelSize(texture, level);
    return { size: target === GL.TEXTURE_1D_ARRAY ? [width, depth, 1] : [width, height, depth], bytes };
  });
  return { target, format: openGlFormat(format), levels, written: false };
}

function planSampler(sampler: Sampler, { compare, kind }: ImageResource): SamplerPlan {
  if (sampler.unnormalized) {
    throw new ShaderError("missing-feature", "OpenGL has no sampler whose coordinates count texels");
  }
  const integer = kind !== "float";
  // A texture of integers that is filtered is incomplete.
  const linear = (filter: string): number => Number(!integer && filter === "linear");
  const [s, t, r] = sampler.wrap.map((wrap) => WRAPS[wrap]);
  return {
    parameters: [
      [GL.TEXTURE_MAG_FILTER, GL.NEAREST + linear(sampler.magFilter)],
      [GL.TEXTURE_MIN_FILTER, GL.NEAREST_MIPMAP_NEAREST + linear(sampler.minFilter) + 2 * linear(sampler.mipFilter)],
      [GL.TEXTURE_WRAP_S, s],
      [GL.TEXTURE_WRAP_T, t],
      [GL.TEXTURE_WRAP_R, r],
      [GL.TEXTURE_LOD_BIAS, sampler.lodBias ?? 0],
      [GL.TEXTURE_MIN_LOD, sampler.minLod ?? 0],
      [GL.TEXTURE_MAX_LOD, sampler.maxLod ?? NO_LOD_CLAMP],
      [GL.TEXTURE_COMPARE_MODE, compare ? GL.COMPARE_REF_TO_TEXTURE : GL.NONE],
      [GL.TEXTURE_COMPARE_FUNC, GL.NEVER + COMPARE_FUNCTIONS.indexOf(sampler.compare ?? "less-equal")],
    ],
    border: (sampler.borderColor ?? [0, 0, 0, 0]).map((value) => (integer ? value : f32Bits(value)) >>> 0),
  };
}

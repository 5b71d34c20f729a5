import type { Sampler, Wrap } from "@shaderlift/interpreter";
import { COMPARE_FUNCTIONS, type ImageResource } from "@shaderlift/ir";
import { f32Bits } from "@shaderlift/ir/numbers";
import { VK } from "./constants.ts";
import type { SamplerPlan } from "./plan.ts";

// Each list is in the order of the Vulkan enum.
const FILTERS = ["nearest", "linear"];
const ADDRESS_MODES: readonly Wrap[] = ["repeat", "mirror", "clamp", "border", "mirror-clamp"];
/** The enum has a float and then an integer entry for each. */
const BORDER_COLORS = ["0,0,0,0", "0,0,0,1", "1,1,1,1"];

const LOD_CLAMP_NONE = 1000;

/** The shader decides whether the sampler compares, and the guest's sampler how. */
export function planSampler(sampler: Sampler, { compare, kind }: ImageResource): SamplerPlan {
  const { unnormalized, borderColor = [0, 0, 0, 0] } = sampler;
  const integer = kind !== "float";
  // Vulkan filters no integers.
  const filter = (name: string): number => (integer ? 0 : FILTERS.indexOf(name));
  const [addressModeU, addressModeV, addressModeW] = sampler.wrap.map((wrap) => ADDRESS_MODES.indexOf(wrap));
  const named = sampler.wrap.includes("border") ? BORDER_COLORS.indexOf(borderColor.join()) : 0;
  return {
    magFilter: filter(sampler.magFilter),
    minFilter: filter(unnormalized ? sampler.magFilter : sampler.minFilter),
    mipmapMode: unnormalized ? 0 : filter(sampler.mipFilter),
    addressModeU,
    addressModeV,
    addressModeW,
    mipLodBias: sampler.lodBias ?? 0,
    compareEnable: compare ? 1 : 0,
    compareOp: COMPARE_FUNCTIONS.indexOf(sampler.compare ?? "less-equal"),
    minLod: unnormalized ? 0 : (sampler.minLod ?? 0),
    maxLod: unnormalized ? 0 : (sampler.maxLod ?? LOD_CLAMP_NONE),
    borderColor: (named < 0 ? VK.BORDER_COLOR_FLOAT_CUSTOM_EXT : 2 * named) + Number(integer),
    customBorder: named < 0 ? borderColor.map((value) => (integer ? value : f32Bits(value)) >>> 0) : undefined,
    unnormalizedCoordinates: unnormalized ? 1 : 0,
  };
}

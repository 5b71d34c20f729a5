import { type BufferBinding, ShaderError, type Stage } from "@shaderlift/ir";
import type { BufferRange } from "../run/allocation.ts";
import { VK } from "./constants.ts";
import type { DeviceInfo } from "./native/device.ts";
import type { BindingPlan, BufferPlan } from "./plan.ts";

export const STAGE_BITS: Readonly<Record<Stage, number>> = {
  compute: VK.SHADER_STAGE_COMPUTE_BIT,
  vertex: VK.SHADER_STAGE_VERTEX_BIT,
  tessControl: VK.SHADER_STAGE_TESSELLATION_CONTROL_BIT,
  tessEval: VK.SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
  geometry: VK.SHADER_STAGE_GEOMETRY_BIT,
  fragment: VK.SHADER_STAGE_FRAGMENT_BIT,
};

/** Whether the device has several subgroup sizes, and lets a stage choose. */
export function canPinSubgroups({ subgroupSizes, features }: DeviceInfo, stage: Stage): boolean {
  if (!subgroupSizes || subgroupSizes.minSubgroupSize === subgroupSizes.maxSubgroupSize) return false;
  return features.has("subgroupSizeControl") && (subgroupSizes.requiredSubgroupSizeStages & STAGE_BITS[stage]) !== 0;
}

export function planBuffer(
  binding: BufferBinding,
  range: BufferRange,
  { features, properties }: DeviceInfo,
): BindingPlan {
  const { set, index, resource } = binding;
  const { allocation, offset, size } = range;
  const limit = properties.limits[resource.binding === "uniform" ? "maxUniformBufferRange" : "maxStorageBufferRange"];
  if (size > limit) throw new ShaderError("missing-feature", `a buffer has ${size} bytes; the device binds ${limit}`);
  // A range cannot be empty. Without null descriptors, one byte holds no word either.
  const buffer: BufferPlan | undefined = size === 0 && features.has("nullDescriptor") ? undefined : allocation;
  return {
    set,
    index,
    descriptorType:
      resource.binding === "uniform" ? VK.DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK.DESCRIPTOR_TYPE_STORAGE_BUFFER,
    descriptors: [{ kind: "range", buffer, offset, size: Math.max(size, 1) }],
  };
}

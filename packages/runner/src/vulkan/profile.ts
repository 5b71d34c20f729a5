import type { AtomicFeature, DenormalBehavior, Profile, Stage } from "@shaderlift/ir";
import { LAVAPIPE_FAULTS } from "../run/probe.ts";
import { VK } from "./constants.ts";
import type { DeviceInfo, Feature } from "./native/device.ts";
import { STAGE_BITS } from "./stages.ts";

const NVIDIA = 0x10de;
const LAVAPIPE = 0x1_0005;

const SUBGROUP_OPERATIONS =
  VK.SUBGROUP_FEATURE_BASIC_BIT |
  VK.SUBGROUP_FEATURE_VOTE_BIT |
  VK.SUBGROUP_FEATURE_BALLOT_BIT |
  VK.SUBGROUP_FEATURE_SHUFFLE_BIT |
  VK.SUBGROUP_FEATURE_QUAD_BIT;

const ATOMICS: readonly [AtomicFeature, ...Feature[]][] = [
  ["int64", "shaderBufferInt64Atomics"],
  ["sharedInt64", "shaderSharedInt64Atomics", "workgroupMemoryExplicitLayout"],
  ["imageInt64", "shaderImageInt64Atomics"],
  ["f32Add", "shaderBufferFloat32AtomicAdd"],
  ["f32MinMax", "shaderBufferFloat32AtomicMinMax"],
  ["f64Add", "shaderBufferFloat64AtomicAdd"],
];

/** Each float atomic on buffers, and the same on shared memory. */
const SHARED_FLOAT_ATOMICS: readonly [Feature, Feature][] = [
  ["shaderBufferFloat32AtomicAdd", "shaderSharedFloat32AtomicAdd"],
  ["shaderBufferFloat32AtomicMinMax", "shaderSharedFloat32AtomicMinMax"],
  ["shaderBufferFloat64AtomicAdd", "shaderSharedFloat64AtomicAdd"],
];

/** The profile as far as the device reports it. `measureProfile` finds out the rest. */
export function reportedProfile(device: DeviceInfo): Profile {
  const { properties, subgroups, floatControls } = device;
  const has = (...features: Feature[]): boolean => features.every((feature) => device.features.has(feature));
  const hasSubgroups = (subgroups.supportedOperations & SUBGROUP_OPERATIONS) === SUBGROUP_OPERATIONS;
  const denormals = (bits: 16 | 32 | 64): DenormalBehavior =>
    floatControls.denormBehaviorIndependence !== VK.SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE &&
    floatControls[`shaderDenormPreserveFloat${bits}`] &&
    floatControls[`shaderDenormFlushToZeroFloat${bits}`]
      ? "selectable"
      : "unknown";
  const atomics = ATOMICS.filter(([, ...features]) => has(...features)).map(([name]) => name);
  const sharedToo = SHARED_FLOAT_ATOMICS.every(([inBuffers, inShared]) => !has(inBuffers) || has(inShared));
  if (sharedToo && has("workgroupMemoryExplicitLayout")) atomics.push("sharedFloat");
  return {
    name: properties.deviceName,
    spirvVersion: has("maintenance4") ? "1.6" : "1.5",
    subgroupSize: hasSubgroups ? subgroups.subgroupSize : 0,
    subgroupStages: (Object.keys(STAGE_BITS) as Stage[]).filter(
      (stage) => hasSubgroups && subgroups.supportedStages & STAGE_BITS[stage],
    ),
    float16: has("shaderFloat16"),
    float64: has("shaderFloat64"),
    int64: has("shaderInt64"),
    fusedMultiplyAdd: false,
    exactReciprocals: properties.vendorID === NVIDIA,
    flushesSelects: properties.vendorID === NVIDIA,
    misreadsNestedExits: properties.vendorID === NVIDIA,
    movesPatchOutputs: properties.vendorID === NVIDIA,
    foldsDenormals: properties.vendorID === NVIDIA,
    strayLanes: properties.vendorID === NVIDIA,
    denormals: { f16: denormals(16), f32: denormals(32), f64: denormals(64) },
    floatControls: ([16, 32, 64] as const).every(
      (bits) =>
        floatControls[`shaderSignedZeroInfNanPreserveFloat${bits}`] &&
        floatControls[`shaderRoundingModeRTEFloat${bits}`],
    ),
    narrowStores: has("storageBuffer8BitAccess", "storageBuffer16BitAccess", "shaderInt8", "shaderInt16"),
    atomics,
    robustAccess: has("robustBufferAccess2", "robustImageAccess2"),
    deviceAddresses: has("bufferDeviceAddress", "shaderInt64"),
    demote: has("shaderDemoteToHelperInvocation"),
    nonUniformImages: has(
      "shaderSampledImageArrayNonUniformIndexing",
      "shaderStorageImageArrayNonUniformIndexing",
      "shaderUniformTexelBufferArrayNonUniformIndexing",
      "shaderStorageTexelBufferArrayNonUniformIndexing",
    ),
    constantGatherOffsets: !has("shaderImageGatherExtended"),
    maxInvocations: properties.limits.maxComputeWorkGroupInvocations,
    maxSharedBytes: properties.limits.maxComputeSharedMemorySize,
    ...(properties.vendorID === LAVAPIPE ? LAVAPIPE_FAULTS : {}),
  };
}

import type { DenormalBehavior, Profile } from "@shaderlift/ir";
import { invocationLimit } from "@shaderlift/ir/backend";

/** The profile that uses only what both a device and `wanted` have. So it is always safe to run on that device. */
export function narrowProfile(device: Profile, wanted: Profile): Profile {
  const both = (ability: keyof Profile): boolean => device[ability] === true && wanted[ability] === true;
  const either = (fault: keyof Profile): boolean => device[fault] === true || wanted[fault] === true;
  const denormals = (type: keyof Profile["denormals"]): DenormalBehavior =>
    [device.denormals[type], "selectable"].includes(wanted.denormals[type]) ? device.denormals[type] : "unknown";
  // The size of a subgroup is the device's to choose.
  const subgroupSize = wanted.subgroupSize > 0 ? device.subgroupSize : 0;
  return {
    ...wanted,
    spirvVersion: [wanted.spirvVersion, device.spirvVersion].sort()[0],
    subgroupSize,
    subgroupStages: device.subgroupStages.filter((stage) => subgroupSize > 0 && wanted.subgroupStages.includes(stage)),
    float16: both("float16"),
    float64: both("float64"),
    int64: both("int64"),
    fusedMultiplyAdd: both("fusedMultiplyAdd"),
    exactReciprocals: both("exactReciprocals"),
    denormals: { f16: denormals("f16"), f32: denormals("f32"), f64: denormals("f64") },
    flushesProducts: both("flushesProducts"),
    flushesInGraphics: either("flushesInGraphics"),
    conversionDenormals: device.conversionDenormals,
    floatControls: both("floatControls"),
    unorderedZeros: either("unorderedZeros"),
    narrowStores: both("narrowStores"),
    atomics: device.atomics.filter((atomic) => wanted.atomics.includes(atomic)),
    robustAccess: both("robustAccess"),
    deviceAddresses: both("deviceAddresses"),
    demote: both("demote"),
    nonUniformImages: both("nonUniformImages"),
    staticUniformity: either("staticUniformity"),
    maxInvocations: Math.min(invocationLimit(device), invocationLimit(wanted)),
    constantGatherOffsets: either("constantGatherOffsets"),
    foldsFloats: either("foldsFloats"),
    losesZeroSigns: either("losesZeroSigns"),
    flushesZeroTests: either("flushesZeroTests"),
    flushesSelects: either("flushesSelects"),
    foldsHalves: either("foldsHalves"),
    foldsDenormals: either("foldsDenormals"),
    leakyLoops: either("leakyLoops"),
    misreadsNestedExits: either("misreadsNestedExits"),
    movesPatchOutputs: either("movesPatchOutputs"),
    strayLanes: either("strayLanes"),
    blockingFences: device.blockingFences,
    maxSharedBytes: Math.min(device.maxSharedBytes, wanted.maxSharedBytes),
  };
}

import { DESKTOP, type Profile } from "./profile.ts";

/** Vulkan 1.0 with no optional feature. */
const BASELINE: Profile = {
  name: "baseline",
  spirvVersion: "1.0",
  subgroupSize: 0,
  subgroupStages: [],
  float16: false,
  float64: false,
  int64: false,
  fusedMultiplyAdd: false,
  exactReciprocals: false,
  denormals: { f16: "unknown", f32: "unknown", f64: "unknown" },
  floatControls: false,
  foldsFloats: true,
  foldsDenormals: true,
  losesZeroSigns: true,
  flushesZeroTests: true,
  flushesSelects: true,
  unorderedZeros: true,
  misreadsNestedExits: true,
  movesPatchOutputs: true,
  narrowStores: false,
  atomics: [],
  robustAccess: false,
  deviceAddresses: false,
  demote: false,
  constantGatherOffsets: true,
  maxSharedBytes: 16384,
};

/** As measured on driver 580. It flushes f32 in arithmetic, but not in a minimum or maximum, and no module can choose. */
const NVIDIA: Profile = {
  ...DESKTOP,
  name: "nvidia",
  exactReciprocals: true,
  denormals: { f16: "keep", f32: "unknown", f64: "keep" },
  flushesProducts: true,
  flushesSelects: true,
  atomics: ["int64", "sharedInt64", "imageInt64", "f32Add", "f64Add", "sharedFloat"],
};

/** What GCN and RDNA devices have in common. */
const AMD: Profile = {
  ...DESKTOP,
  name: "amd",
  foldsHalves: false,
  foldsDenormals: false,
  misreadsNestedExits: false,
  movesPatchOutputs: false,
  strayLanes: false,
  subgroupSize: 64,
  atomics: ["int64", "imageInt64"],
  maxSharedBytes: 32768,
};

/** What devices from Xe on have in common. The host pins their subgroups, which may otherwise have 8 or 16 lanes. */
const INTEL: Profile = {
  ...DESKTOP,
  name: "intel",
  foldsHalves: false,
  foldsDenormals: false,
  misreadsNestedExits: false,
  movesPatchOutputs: false,
  strayLanes: false,
  subgroupStages: ["compute"],
  float64: false,
  denormals: { f16: "unknown", f32: "selectable", f64: "unknown" },
  atomics: [],
  maxSharedBytes: 32768,
};

/** Mesa's software driver, as measured on 22.3. */
const LAVAPIPE_22: Profile = {
  ...DESKTOP,
  name: "lavapipe-22",
  subgroupSize: 8,
  subgroupStages: ["compute", "fragment"],
  fusedMultiplyAdd: false,
  exactReciprocals: true,
  denormals: { f16: "keep", f32: "keep", f64: "keep" },
  flushesInGraphics: true,
  unorderedZeros: true,
  foldsFloats: true,
  losesZeroSigns: true,
  foldsHalves: false,
  foldsDenormals: false,
  misreadsNestedExits: false,
  movesPatchOutputs: false,
  strayLanes: false,
  leakyLoops: true,
  blockingFences: true,
  atomics: ["int64", "f32Add", "f32MinMax"],
  nonUniformImages: false,
  maxSharedBytes: 32768,
};

/** The same, as measured on 26.2. It flushes in arithmetic, but not in a minimum or maximum. */
const LAVAPIPE_26: Profile = {
  ...LAVAPIPE_22,
  name: "lavapipe-26",
  float16: false,
  fusedMultiplyAdd: true,
  denormals: { f16: "keep", f32: "unknown", f64: "unknown" },
  flushesInGraphics: false,
  flushesProducts: true,
  unorderedZeros: false,
  flushesZeroTests: true,
  flushesSelects: true,
  blockingFences: false,
  atomics: ["int64", "sharedInt64", "imageInt64", "f32Add", "f32MinMax", "sharedFloat"],
  nonUniformImages: true,
};

/** WebGPU with no optional feature and its default limits. It may clamp an access that is out of bounds. */
const WEBGPU: Profile = {
  ...BASELINE,
  name: "webgpu",
  flushesZeroTests: false,
  flushesSelects: false,
  demote: true,
  maxInvocations: 256,
  staticUniformity: true,
};

/** The profiles that have a name. */
export const PROFILES = {
  desktop: DESKTOP,
  loose: { ...DESKTOP, name: "loose", loose: true } satisfies Profile,
  nvidia: NVIDIA,
  amd: AMD,
  intel: INTEL,
  "lavapipe-22": LAVAPIPE_22,
  "lavapipe-26": LAVAPIPE_26,
  baseline: BASELINE,
  webgpu: WEBGPU,
} as const;

/** The name of a built-in profile. */
export type ProfileName = keyof typeof PROFILES;

/** The keys of `PROFILES`. */
export const PROFILE_NAMES = Object.keys(PROFILES) as readonly ProfileName[];

import { DESKTOP, type Profile } from "./profile.ts";

/** What every Vulkan 1.0 device has, so that output for it runs anywhere. */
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
  unorderedZeros: true,
  narrowStores: false,
  atomics: [],
  robustAccess: false,
  deviceAddresses: false,
  demote: false,
  constantGatherOffsets: true,
  maxSharedBytes: 16384,
};

/** The profiles that have a name. */
export const PROFILES = { desktop: DESKTOP, baseline: BASELINE } as const;

export type ProfileName = keyof typeof PROFILES;

export const PROFILE_NAMES = Object.keys(PROFILES) as readonly ProfileName[];

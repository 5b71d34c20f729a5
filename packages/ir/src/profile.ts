import { STAGES, type Stage } from "./program/shader.ts";

/** What a float type's denormals do on a host. With `selectable`, a module chooses for all of its instructions. */
export type DenormalBehavior = "keep" | "flush" | "selectable" | "unknown";

/** An atomic operation that only some hosts have. */
export type AtomicFeature =
  | "int64"
  | "sharedInt64"
  /** On images of the format `r64uint`. Only SPIR-V has them. */
  | "imageInt64"
  | "f32Add"
  | "f32MinMax"
  | "f64Add"
  | "f16x2"
  /** The float atomics above work on shared memory too. */
  | "sharedFloat"
  /** Wrapping increment and decrement. */
  | "wrap";

/** What a host can do. What it lacks is lowered in the IR, or refused by name. */
export interface Profile {
  readonly name: string;
  readonly spirvVersion: "1.0" | "1.1" | "1.2" | "1.3" | "1.4" | "1.5" | "1.6";
  /** Lanes in a subgroup with ballots, votes and shuffles, or 0 for none. A host with a range of sizes pins this one. */
  readonly subgroupSize: number;
  /** The stages that have those operations. */
  readonly subgroupStages: readonly Stage[];
  readonly float16: boolean;
  readonly float64: boolean;
  readonly int64: boolean;
  /** Whether a fused multiply-add really rounds once. */
  readonly fusedMultiplyAdd: boolean;
  /** Whether an f32 reciprocal is good enough to build division on: correctly rounded, or NVIDIA's own. */
  readonly exactReciprocals: boolean;
  readonly denormals: Readonly<Record<"f16" | "f32" | "f64", DenormalBehavior>>;
  /** Whether f32 multiplies flush their results, on a host whose f32 denormals are otherwise `unknown`. */
  readonly flushesProducts?: boolean;
  /** Whether stages other than compute may flush f32 and f64 denormals, whatever `denormals` says. */
  readonly flushesInGraphics?: boolean;
  /** What conversions between float types do to denormals, if that need not be what arithmetic does. */
  readonly conversionDenormals?: "keep" | "unknown";
  /** Whether a module can ask that signed zeros, infinities and NaN be kept, and that results round to nearest. */
  readonly floatControls: boolean;
  /** Whether the minimum or maximum of -0 and +0 may be either. */
  readonly unorderedZeros?: boolean;
  /** Whether its compiler takes x × 0 and x − x for 0, or x + 0 for x, whatever the module asks. */
  readonly foldsFloats?: boolean;
  /** Whether its compiler takes max(x, -0) for max(x, 0), or saturates -0 to -0. */
  readonly losesZeroSigns?: boolean;
  /** Whether its compiler may turn an integer test for a zero magnitude into a float comparison that flushes. */
  readonly flushesZeroTests?: boolean;
  /** Whether its compiler may turn a select between two compared floats into a minimum or maximum that flushes. */
  readonly flushesSelects?: boolean;
  /** Whether its compiler drops a conversion to f16 that is converted back, and so the rounding. */
  readonly foldsHalves?: boolean;
  /** Whether its compiler, where it finds a denormal to be constant, may keep one that would be flushed, or flush an f16. */
  readonly foldsDenormals?: boolean;
  /** Whether a value that is read after its loop may be wrong: from a turn that other lanes took later, or from none. */
  readonly leakyLoops?: boolean;
  /** Whether its compiler may take lanes to run an arm together because a loop's only way out lies inside that arm. */
  readonly misreadsNestedExits?: boolean;
  /** Whether its compiler may, in tessellation control, read an output after a later write, or lose a write in a loop. */
  readonly movesPatchOutputs?: boolean;
  /** Whether lanes that a loop or switch has parted may stay apart after it. GLSL for OpenGL assumes so unless told. */
  readonly strayLanes?: boolean;
  /** Whether it is a software host that takes a fence for a barrier, so that all must meet equally many. */
  readonly blockingFences?: boolean;
  /** Whether 8- and 16-bit stores to buffers exist. */
  readonly narrowStores: boolean;
  /** Atomics beyond those on 32-bit integers. */
  readonly atomics: readonly AtomicFeature[];
  /** Whether buffer and image accesses out of bounds give zero and write nothing, as under robustness2. */
  readonly robustAccess: boolean;
  readonly deviceAddresses: boolean;
  readonly demote: boolean;
  /** Whether each lane may choose its own element of an image array. */
  readonly nonUniformImages?: boolean;
  /** Whether gathers too take only small constant texel offsets. */
  readonly constantGatherOffsets?: boolean;
  readonly maxSharedBytes: number;
  /** The most invocations in a workgroup. The default is 1,024. */
  readonly maxInvocations?: number;
  /** Whether the host's compiler must be able to prove that a whole workgroup reaches each barrier, as WGSL's must. */
  readonly staticUniformity?: boolean;
  /**
   * Set by the emitters of source code, whose memory is untyped words. They call a function for each op that
   * `needsRoutine`, most atomics that the host lacks and each buffer access that `mayLeaveBuffer`, and check the bounds of texels, so lowering leaves those in place.
   */
  readonly sourceCode?: boolean;
  /** The emitter calls routines for float ops, as one of source code does. Only an emitter sets this. */
  readonly floatRoutines?: boolean;
  /** The emitter itself writes the parts of each compound op. Only an emitter sets this. */
  readonly writesCompounds?: boolean;
  /** The emitter itself puts off a discard where `needsDeferredDiscard` says so. Only an emitter sets this. */
  readonly defersDiscards?: boolean;
  /** For speed on the GPU, gives up exact denormals, fusing, reciprocals, and lockstep in groups of several waves. */
  readonly loose?: boolean;
}

/** The most invocations that a workgroup may have on this host. */
export function invocationLimit({ maxInvocations = 1024 }: Profile): number {
  return maxInvocations;
}

/** A capable desktop Vulkan 1.3 host. */
export const DESKTOP: Profile = {
  name: "desktop",
  spirvVersion: "1.6",
  subgroupSize: 32,
  subgroupStages: STAGES,
  float16: true,
  float64: true,
  int64: true,
  fusedMultiplyAdd: true,
  exactReciprocals: false,
  denormals: { f16: "selectable", f32: "selectable", f64: "selectable" },
  floatControls: true,
  foldsHalves: true,
  foldsDenormals: true,
  misreadsNestedExits: true,
  movesPatchOutputs: true,
  strayLanes: true,
  narrowStores: true,
  atomics: ["int64", "imageInt64", "f32Add"],
  robustAccess: true,
  deviceAddresses: true,
  demote: true,
  nonUniformImages: true,
  maxSharedBytes: 49152,
};

/** Remembers what `derive` gives for each profile. Lowering keeps its verdicts by profile, so a narrowed one must last. */
export function perProfile<Result extends object>(derive: (profile: Profile) => Result): (profile: Profile) => Result {
  const results = new WeakMap<Profile, Result>();
  let latest: { readonly profile: Profile; readonly result: Result } | undefined;
  return (profile) => {
    if (latest?.profile !== profile) {
      latest = { profile, result: results.get(profile) ?? derive(profile) };
      results.set(profile, latest.result);
    }
    return latest.result;
  };
}

/** A host as one stage meets it. */
export function profileForStage(profile: Profile, stage: Stage): Profile {
  return profile.flushesInGraphics && stage !== "compute" ? whileFlushing(profile) : profile;
}

const whileFlushing = perProfile(
  (profile): Profile => ({
    ...profile,
    denormals: { ...profile.denormals, f32: "unknown", f64: "unknown" },
    flushesInGraphics: false,
    // A compiler that counts on denormals being kept is free to make both changes.
    flushesZeroTests: true,
    flushesSelects: true,
  }),
);

import { lower, PROFILES, type Profile, type Program, reflect, ShaderError, type Varying } from "@shaderlift/ir";
import { type BindingNumbering, perProfile, profileForStage } from "@shaderlift/ir/backend";
import type { SourceModule, SourceOptions } from "@shaderlift/source";
import { Bundle, changingBuffers, limitUniforms } from "./buffers.ts";
import { declareCentroids } from "./centroids.ts";
import { Emitter } from "./emitter.ts";
import { replaceFences } from "./fences.ts";
import { AGREEMENT_BYTES } from "./syntax.ts";

/** For `emitWgsl`. */
export interface WgslOptions extends SourceOptions {
  /**
   * Puts the storage buffers into two bindings, as happens anyway past WebGPU's default limit. Ask for it when written
   * buffers overlap others in memory, since WebGPU refuses to bind those apart.
   */
  readonly bundle?: boolean;
  /** For a vertex stage: the `reflection.shader.inputs` of its fragment stage, which WebGPU wants its outputs to match. */
  readonly varyings?: Readonly<Record<number, Varying>>;
}

/** What `emitWgsl` gives. */
export interface WgslModule extends SourceModule {
  /**
   * If storage buffers share bindings: the index of a uniform buffer that has 16 bytes for each of `reflection.buffers`.
   * The first word says where in its binding that buffer starts, and the second how long it is, both in words.
   */
  readonly bundleLayout?: number;
}

/** WebGPU's default limit on storage buffers in a stage. */
const MAX_STORAGE_BUFFERS = 8;

let emitter: Emitter | undefined;

/** Lowers a program for a host and writes it as WGSL. Its `reflection.requires` lists WebGPU's optional features. */
export function emitWgsl(program: Program, profile: Profile = PROFILES.webgpu, options?: WgslOptions): WgslModule {
  const { stage } = program.info;
  if (stage !== "compute" && stage !== "vertex" && stage !== "fragment") {
    throw new ShaderError("missing-feature", `WebGPU has no ${stage === "geometry" ? stage : "tessellation"} stage`);
  }
  const host = expressible(profileForStage(profile, stage));
  const lowered = limitUniforms(lower(replaceFences(declareCentroids(program)), host, options));
  const storage = lowered.uses.buffers.filter(({ binding }) => binding === "storage").length;
  const bundles = storage > (options?.bundle ? 0 : MAX_STORAGE_BUFFERS);
  const requires: string[] = [];
  const next = numbering(lowered, bundles);
  const reflection = reflect(lowered, requires, next);
  emitter ??= new Emitter(lowered, host);
  const module = emitter.emit(lowered, host, reflection, { requires, bundles, next }, options);
  return bundles ? { ...module, bundleLayout: Bundle.Layout } : module;
}

/** A profile less what WGSL cannot say, so that lowering replaces that too. */
const expressible = perProfile((profile): Profile => {
  const { denormals, fusedMultiplyAdd, exactReciprocals, unorderedZeros, leakyLoops, loose } = profile;
  return {
    ...PROFILES.webgpu,
    name: profile.name,
    sourceCode: true,
    constantGatherOffsets: false,
    // The emitter hides every float from the compiler itself.
    foldsFloats: false,
    losesZeroSigns: false,
    flushesZeroTests: profile.flushesZeroTests,
    flushesSelects: profile.flushesSelects,
    denormals: { ...PROFILES.webgpu.denormals, f32: denormals.f32 === "selectable" ? "unknown" : denormals.f32 },
    flushesProducts: profile.flushesProducts,
    fusedMultiplyAdd,
    exactReciprocals,
    unorderedZeros,
    leakyLoops,
    misreadsNestedExits: profile.misreadsNestedExits,
    loose,
    maxSharedBytes: profile.maxSharedBytes - AGREEMENT_BYTES,
    maxInvocations: profile.maxInvocations,
  };
});

/** Each element of an image takes an index, and the one after it for its sampler if it is sampled. */
function numbering(program: Program, bundles: boolean): BindingNumbering {
  const changing = bundles ? changingBuffers(program) : undefined;
  let next = bundles ? Bundle.Count : 0;
  let buffer = -1;
  return (resource) => {
    buffer++;
    if (changing && resource.binding === "storage" && !("elements" in resource)) {
      return changing.has(buffer) ? Bundle.Changing : Bundle.Constant;
    }
    const index = next;
    next += "elements" in resource ? resource.elements.length * (resource.binding === "sampled" ? 2 : 1) : 1;
    return index;
  };
}

// What a host is asked to do. Nothing here depends on the guest, or on the job format.

import type { BoundImage, Topology } from "@shaderlift/interpreter";
import type { GuestState, ImageResource, Profile, Program } from "@shaderlift/ir";
import type { GuestMemory } from "./memory.ts";

/** Runs workloads on the interpreter or a driver. What it cannot run, it refuses with a `ShaderError`. */
export interface Host {
  /** For people: the device and its driver. */
  readonly name: string;
  /** What it emits for. */
  readonly profile?: Profile;
  /** Changes the workload's memory, written state blocks and storage images in place, and gives what was drawn. */
  run(workload: Workload): Promise<Outputs>;
  close(): void | Promise<void>;
}

/** `depth`, `color0` and any other target that the fragment stage writes: four words a pixel, row 0 first. */
export type Outputs = Record<string, Uint8Array>;

/** What a host runs, in one convention for all guests. */
export type Workload = ComputeWorkload | DrawWorkload;

/** A dispatch, ready for any host. */
export interface ComputeWorkload {
  readonly kind: "compute";
  readonly stages: readonly [StageWork];
  readonly memory: GuestMemory;
  readonly groups: readonly [number, number, number];
}

/** A draw, ready for any host. */
export interface DrawWorkload {
  readonly kind: "draw";
  /** In pipeline order. */
  readonly stages: readonly StageWork[];
  readonly memory: GuestMemory;
  readonly topology: Topology;
  readonly patchVertices?: number;
  readonly vertexCount: number;
  readonly instanceCount: number;
  /** `vertexCount` final vertex indices. Without them, they count from 0. */
  readonly indices?: Uint32Array;
  /** For each location that the vertex stage reads: four words for every vertex index in the draw. */
  readonly attributes: ReadonlyMap<number, Uint8Array>;
  /** Without one, nothing is rasterised. */
  readonly target?: Target;
}

/** The order of a triangle's vertices. */
export type Winding = "clockwise" | "counterclockwise";

/**
 * Clip-space y = -1 is row 0 and depth is z / w, from 0 to 1. Every output starts as zeros. The first vertex provokes.
 * Nothing is culled, blended or fails the depth test.
 */
export interface Target {
  readonly width: number;
  readonly height: number;
  /** Seen with row 0 on top. */
  readonly frontFace: Winding;
}

/** A lifted stage, with what it binds. */
export interface StageWork extends StageEnvironment {
  /** Not yet lowered for any host. */
  readonly program: Program;
}

/** The guest's side of one stage. */
export interface StageEnvironment {
  readonly state: GuestState;
  /** Four words a vertex, by location. */
  readonly attributes?: ReadonlyMap<number, Uint8Array>;
  /** What a descriptor's words stand for, or `undefined` for no image. One image is always the same `Texture`. */
  readonly image: (resource: ImageResource, words: DescriptorWords) => BoundImage | undefined;
  /** Called after the run, for a guest whose images lie in its memory. */
  finish?(): void;
}

/** An `ImageDescriptor` with its origins worked out. */
export interface DescriptorWords {
  readonly image: readonly number[];
  readonly sampler?: readonly number[];
}

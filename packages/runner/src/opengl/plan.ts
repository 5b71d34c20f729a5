// One run, as plain data in OpenGL's own terms. It crosses to the driver's process, where `native/` carries it out.

import type { Stage } from "@shaderlift/ir";
import type { DispatchPlan } from "../run/dispatch-plan.ts";

export interface Plan {
  readonly language: "glsl" | "glasm";
  readonly stages: readonly StagePlan[];
  readonly buffers: readonly BufferPlan[];
  readonly textures: readonly TexturePlan[];
  readonly work: DispatchPlan | DrawPlan;
  /** The one of `buffers` whose device address the last `reserve` gave. */
  readonly reserved?: BufferPlan;
}

/** The contents of the plan's buffers, and the levels of its textures, where they are `written`. */
export interface PlanResult {
  readonly buffers: readonly (Uint8Array | undefined)[];
  readonly textures: readonly (readonly Uint8Array[] | undefined)[];
}

export interface StagePlan {
  readonly stage: Stage;
  readonly text: string;
  readonly buffers: readonly RangePlan[];
  readonly units: readonly UnitPlan[];
}

export interface BufferPlan {
  readonly bytes: Uint8Array;
  written: boolean;
}

export interface RangePlan {
  /** A pointer is passed in the program's local parameter of that index. */
  readonly as: "uniform" | "storage" | "pointer";
  readonly index: number;
  readonly buffer: BufferPlan;
  readonly offset: number;
  readonly size: number;
}

export interface FormatPlan {
  readonly internal: number;
  /** How texels cross to and from the driver. A compressed format has none. */
  readonly transfer?: readonly [format: number, type: number];
}

/** The storage behind any number of views. */
export interface TexturePlan {
  /** A 1D array, a 2D array or a 3D texture. */
  readonly target: number;
  readonly format: FormatPlan;
  /** In a 1D array, the height counts layers. */
  readonly levels: readonly { readonly size: readonly [number, number, number]; readonly bytes: Uint8Array }[];
  written: boolean;
}

export interface ViewPlan {
  readonly texture: TexturePlan;
  readonly target: number;
  readonly layers: number;
  readonly swizzle?: readonly number[];
}

export interface SamplerPlan {
  readonly parameters: readonly (readonly [name: number, value: number])[];
  /** The bits of the border colour. */
  readonly border: readonly number[];
}

/** A texture unit if it has a sampler, and else an image unit. */
export interface UnitPlan {
  readonly index: number;
  readonly source: ViewPlan | BufferPlan;
  readonly format: number;
  readonly sampler?: SamplerPlan;
}

export interface DrawPlan {
  readonly kind: "draw";
  readonly mode: number;
  readonly patchVertices?: number;
  readonly vertexCount: number;
  readonly instanceCount: number;
  /** 32 bits each. */
  readonly indices?: BufferPlan;
  /** Four words a vertex. */
  readonly attributes: readonly { readonly location: number; readonly type: number; readonly buffer: BufferPlan }[];
  readonly target?: TargetPlan;
}

export interface TargetPlan {
  readonly frontFace: number;
  /** One bit for each clip distance that the last stage before the rasteriser writes. */
  readonly clipDistances: number;
  readonly perSample: boolean;
  readonly colors: readonly { readonly texture: TexturePlan; readonly writeMask: number }[];
  readonly depth: TexturePlan;
}

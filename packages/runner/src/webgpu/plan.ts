// One run, as plain data in WebGPU's own terms. In Node it crosses to the process that holds the driver.

import type { DispatchPlan } from "../run/dispatch-plan.ts";

export interface Plan {
  readonly stages: readonly StagePlan[];
  readonly work: DispatchPlan | DrawPlan;
  /** Those that are read back. */
  readonly buffers: readonly BufferPlan[];
  readonly textures: readonly TexturePlan[];
}

/** The contents of the plan's buffers, and the first level of its textures. */
export interface PlanResult {
  readonly buffers: readonly Uint8Array[];
  readonly textures: readonly Uint8Array[];
}

export interface DeviceInfo {
  readonly name: string;
  readonly features: readonly string[];
}

/** What carries plans out: a `Driver`, or a process that holds one. */
export interface Executor {
  describe(): Promise<DeviceInfo>;
  execute(plan: Plan): Promise<PlanResult>;
  close(): void;
}

export interface BufferPlan {
  readonly bytes: Uint8Array;
}

export interface TexturePlan {
  readonly dimension: GPUTextureDimension;
  readonly format: GPUTextureFormat;
  /** The bytes of a block of texels, and its width and height. */
  readonly blockBytes: number;
  readonly blockSize: number;
  /** Each holds all of its layers, tightly packed. */
  readonly levels: readonly { readonly size: readonly [number, number, number]; readonly bytes: Uint8Array }[];
  usage: number;
}

export type ResourcePlan =
  | { readonly buffer: BufferPlan; readonly offset: number; readonly size: number }
  | { readonly texture: TexturePlan; readonly view: GPUTextureViewDescriptor }
  | { readonly sampler: GPUSamplerDescriptor };

export interface BindingPlan {
  readonly layout: Omit<GPUBindGroupLayoutEntry, "visibility">;
  readonly resource: ResourcePlan;
}

/** Its bindings are the group whose number is its place in the plan. */
interface StagePlan {
  readonly visibility: number;
  readonly code: string;
  readonly bindings: readonly BindingPlan[];
}

export interface DrawPlan {
  readonly kind: "draw";
  readonly primitive: GPUPrimitiveState;
  readonly vertexCount: number;
  readonly instanceCount: number;
  /** 32 bits each. */
  readonly indices?: BufferPlan;
  readonly attributes: readonly { readonly location: number; readonly format: GPUVertexFormat }[];
  /** For each vertex, four words of each attribute. */
  readonly vertices: BufferPlan;
  readonly colors: readonly { readonly texture: TexturePlan; readonly writeMask: number }[];
  readonly depth: TexturePlan;
}

// Node has no globals for WebGPU's flags.
export const STAGE = { vertex: 1, fragment: 2, compute: 4 };
export const BUFFER = { mapRead: 1, source: 4, destination: 8, index: 16, vertex: 32, uniform: 64, storage: 128 };
export const TEXTURE = { source: 1, destination: 2, sampled: 4, storage: 8, attachment: 16 };

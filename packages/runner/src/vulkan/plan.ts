// One run, as plain data in Vulkan's own terms. It crosses to the driver's process, where `native/` carries it out.
import type { DispatchPlan } from "../run/dispatch-plan.ts";
import type { Info } from "./native/marshal.ts";

export interface Plan {
  readonly buffers: readonly BufferPlan[];
  readonly images: readonly ImagePlan[];
  readonly stages: readonly StagePlan[];
  readonly work: DispatchPlan | DrawPlan;
  /** The one of `buffers` whose device address the last `reserve` gave. */
  readonly reserved?: BufferPlan;
  /** How many more times to run a dispatch, by the device's clock. */
  readonly timedRuns?: number;
}

/** The contents of the plan's buffers, and the levels of its images, where they are `written`. */
export interface PlanResult {
  readonly buffers: readonly (Uint8Array | undefined)[];
  readonly images: readonly (readonly Uint8Array[] | undefined)[];
  /** What each timed run took. */
  readonly micros?: readonly number[];
}

export interface BufferPlan {
  readonly bytes: Uint8Array;
  readonly written: boolean;
}

export interface ImagePlan {
  readonly imageType: number;
  readonly format: number;
  readonly aspect: number;
  readonly extent: readonly [number, number, number];
  readonly arrayLayers: number;
  /** Each holds all of its layers, tightly packed. */
  readonly levels: readonly Uint8Array[];
  flags: number;
  usage: number;
  written: boolean;
}

export interface ViewPlan {
  readonly image: ImagePlan;
  readonly viewType: number;
  readonly format: number;
  readonly usage: number;
  readonly layerCount: number;
  readonly levelCount: number;
  readonly components?: readonly number[];
}

export interface SamplerPlan extends Info<"SamplerCreateInfo"> {
  /** The bits of a border colour that Vulkan has no name for. */
  readonly customBorder?: readonly number[];
}

export type DescriptorPlan =
  /** Without a buffer, it is a null descriptor. */
  | { readonly kind: "range"; readonly buffer?: BufferPlan; readonly offset: number; readonly size: number }
  | { readonly kind: "texels"; readonly buffer: BufferPlan; readonly format: number }
  | { readonly kind: "image"; readonly view: ViewPlan; readonly sampler?: SamplerPlan };

export interface BindingPlan {
  readonly set: number;
  readonly index: number;
  readonly descriptorType: number;
  readonly descriptors: readonly DescriptorPlan[];
}

export interface StagePlan {
  readonly stage: number;
  readonly words: Uint32Array;
  /** The size to pin, on a device that has several. */
  readonly subgroupSize?: number;
  readonly bindings: readonly BindingPlan[];
}

export interface DrawPlan {
  readonly kind: "draw";
  readonly topology: number;
  readonly patchControlPoints?: number;
  readonly vertexCount: number;
  readonly instanceCount: number;
  /** 32 bits each. */
  readonly indices?: BufferPlan;
  /** Four words a vertex. */
  readonly attributes: readonly { readonly location: number; readonly format: number; readonly buffer: BufferPlan }[];
  readonly target?: TargetPlan;
}

export interface TargetPlan {
  readonly frontFace: number;
  readonly colors: readonly { readonly image: ImagePlan; readonly writeMask: number }[];
  readonly depth: ImagePlan;
}

import type { Program } from "@shaderlift/ir";
import type { Bindings, RunResult } from "../bindings.ts";
import type { Topology } from "./primitives.ts";

/** A stage of a draw, with its resources. */
export interface BoundStage {
  readonly program: Program;
  readonly bindings?: Bindings;
}

/** All that `draw` needs. */
export interface DrawCall {
  /** A vertex stage and any others, in any order. */
  readonly stages: readonly BoundStage[];
  readonly topology: Topology;
  readonly patchVertices?: number;
  readonly vertexCount: number;
  readonly instanceCount?: number;
  /** `vertexCount` vertex indices. Without them, they count from 0. */
  readonly indices?: Uint32Array;
  /** Each is added to every index of its kind. */
  readonly baseVertex?: number;
  readonly baseInstance?: number;
  /** By location: four words for each vertex index. What is left out is zero. */
  readonly attributes?: ReadonlyMap<number, Uint8Array>;
  /** Without one, nothing is rasterised. */
  readonly target?: Target;
}

/**
 * Clip-space y = -1 is row 0, and depth is z / w from 0 to 1. A pixel has one sample, at its centre. The first vertex
 * provokes. Nothing is blended, and no face is culled or fails a depth test.
 */
export interface Target {
  readonly width: number;
  readonly height: number;
  /** Seen with row 0 on top. Clockwise if left out. */
  readonly frontFace?: "clockwise" | "counterclockwise";
}

/** The pixels or vertices that a draw made. */
export interface DrawResult extends RunResult {
  /**
   * Four words for each pixel, row 0 first and zeros where nothing was drawn: `depth`, and `color0` and on as the
   * fragment stage has them. With no target, four for each vertex of the last stage: `position`, and `varying0` and on.
   */
  readonly outputs: Record<string, Uint8Array>;
}

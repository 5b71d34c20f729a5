import type { Builder } from "../build/builder.ts";

/** What every frontend takes besides a shader and its state. These serve tools; an emulator needs none of them. */
export interface LiftOptions {
  /** With `false`, nothing is folded or shared. That is for comparing results. */
  readonly optimize?: boolean;
  /** A subclass to build with, such as `TracingBuilder`. */
  readonly builder?: typeof Builder;
  /** Stands in for the shader's machine code. All else that its file says still holds. */
  readonly code?: Uint8Array;
}

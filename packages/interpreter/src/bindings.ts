import type { BoundImage } from "./images/texture.ts";

/** Bytes at a 64-bit address. */
export interface MemoryRegion {
  readonly address: bigint;
  readonly data: Uint8Array;
}

/** What one program reads and writes. The interpreter changes the bytes in place, so arrays may overlap. */
export interface Bindings {
  /** In the order of `program.uses.buffers`. */
  readonly buffers?: readonly Uint8Array[];
  /** In the order of `program.uses.images`, each with its elements. An element with no image reads as zeros. */
  readonly images?: readonly (readonly (BoundImage | undefined)[])[];
  /** Guest memory, for `Space.Global`. */
  readonly memory?: readonly MemoryRegion[];
  /** Host memory, for `Space.Device`. */
  readonly device?: readonly MemoryRegion[];
}

/** What dispatches and draws both take. */
export interface RunOptions {
  /**
   * Imitates a host whose subgroups have this many lanes, or that has none (0). Where that is less than the guest's
   * wave, each subgroup runs on its own and cross-lane ops see no further.
   */
  readonly subgroupSize?: number;
  /**
   * Refuses a run in which a "must" of the op table is broken and the result then reaches a branch, an address, memory
   * or an output. With `subgroupSize`, also one in which part of a workgroup misses a barrier.
   */
  readonly strict?: boolean;
  /** The most instructions that the waves of one workgroup, or one wave of a graphics stage, may run. */
  readonly maxSteps?: number;
}

/** The limit on steps where a run's options give none. */
export const DEFAULT_MAX_STEPS = 10_000_000;

/** A run records no more missed addresses than this. */
export const MAX_MISSES = 4096;

/** What a run gives besides its writes to memory. */
export interface RunResult {
  /** Distinct guest addresses that no region of `memory` holds. Loads there gave zero and stores did nothing. */
  readonly misses: readonly bigint[];
  /** Instructions run, each counted once for its whole wave. */
  readonly steps: number;
}

import type { Outputs } from "./workload.ts";

export interface ColorTarget {
  /** Four words a pixel. */
  readonly bytes: Uint8Array;
  /** One bit for each component that the shader writes. */
  readonly writeMask: number;
}

/** Names a driver's colour targets by their locations, and widens its depth buffer of one word a pixel to four. */
export function outputsOf(colors: readonly ColorTarget[], depth: Uint8Array): Outputs {
  const outputs: Outputs = {};
  colors.forEach(({ bytes, writeMask }, location) => {
    if (writeMask || location === 0) outputs[`color${location}`] = bytes;
  });
  const depths = new Uint32Array(depth.buffer);
  const vectors = new Uint32Array(depths.length * 4);
  for (let pixel = 0; pixel < depths.length; pixel++) vectors[pixel * 4] = depths[pixel];
  return { ...outputs, depth: new Uint8Array(vectors.buffer) };
}

// The targets that every driver draws into, and the outputs that they become.
import type { Texture } from "@shaderlift/interpreter";
import type { Reflection } from "@shaderlift/ir";
import type { Outputs, Target } from "./workload.ts";

export interface BlankTargets {
  /** By location. Each mask leaves out the components that the shader does not write, which would be undefined. */
  readonly colors: readonly { readonly texture: Texture; readonly writeMask: number }[];
  readonly depth: Texture;
}

/** Zeroed targets for a fragment stage: four words a pixel for each location up to its last, and a depth buffer. */
export function blankTargets({ width, height }: Target, fragment?: Reflection): BlankTargets {
  const zeros = (format: string, texelBytes: number): Texture => {
    return { dimension: "2d", format, width, height, depth: 1, levels: [new Uint8Array(width * height * texelBytes)] };
  };
  const outputs = fragment?.outputs.locations ?? [];
  const colors = Array.from({ length: (outputs.at(-1)?.location ?? 0) + 1 }, (_, location) => {
    const output = outputs.find((variable) => variable.location === location);
    return { texture: zeros(`rgba32${output?.declared.kind ?? "float"}`, 16), writeMask: output?.components ?? 0 };
  });
  return { colors, depth: zeros("depth32float", 4) };
}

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

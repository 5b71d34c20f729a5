import type { Program, ShaderInfo } from "@shaderlift/ir";
import { asFloats } from "@shaderlift/testing";
import type { BoundStage, DrawCall } from "../../src/index.ts";
import { floats, shader } from "./programs.ts";

/** Attribute 0 is the position. Attribute 1's x goes to varying 0, and to `slot` if there is one. */
export function passThrough(slot = "generic1.x"): Program {
  const position = ["x", "y", "z", "w"].map(
    (axis) => `%${axis} = input.f32 generic0.${axis}\noutput.f32 position.${axis}, %${axis}`,
  );
  const rest = `%value = input.f32 generic1.x\noutput.f32 generic0.x, %value\noutput.f32 ${slot}, %value`;
  return shader({ stage: "vertex" }, `${position.join("\n")}\n${rest}`);
}

/** A fragment stage in which `%value` is varying 0, and whose `%color` goes to red. */
export function painter(
  body = "%color = fadd.f32 %value, 0.0",
  info: Partial<ShaderInfo> = {},
  header = "",
): BoundStage {
  const text = `${header}\n%value = input.f32 generic0.x\n${body}\noutput.f32 generic0.x, %color`;
  return { program: shader({ stage: "fragment", ...info }, text) };
}

/** x and y in pixels of a 4 × 4 target, a value, and then depth and w. */
export type Corner = readonly number[];

export function scene(corners: readonly Corner[], call: Partial<DrawCall> = {}, fragment = painter()): DrawCall {
  const positions = corners.flatMap(([x, y, , depth = 0.5, w = 1]) => [(x / 2 - 1) * w, (y / 2 - 1) * w, depth * w, w]);
  return {
    stages: [{ program: passThrough() }, fragment],
    topology: "triangles",
    vertexCount: corners.length,
    attributes: new Map([
      [0, floats(...positions)],
      [1, floats(...corners.flatMap(([, , value = 1]) => [value, 0, 0, 0]))],
    ]),
    target: { width: 4, height: 4 },
    ...call,
  };
}

/** The first of every four floats. */
export function firsts(vectors: Uint8Array): number[] {
  return asFloats(vectors).filter((_, at) => at % 4 === 0);
}

/** One triangle over the whole target, whose value is x + 10y. */
export const COVER: readonly Corner[] = [
  [0, 0, 0],
  [8, 0, 8],
  [0, 8, 80],
];

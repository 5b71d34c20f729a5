import { ShaderError } from "@shaderlift/ir";
import { PRIMITIVE_VERTICES } from "@shaderlift/ir/backend";
import type { Records } from "./records.ts";

/** Every `Topology`. */
export const TOPOLOGIES = [
  "points",
  "lines",
  "line-strip",
  "triangles",
  "triangle-strip",
  "triangle-fan",
  "lines-adjacency",
  "triangles-adjacency",
  "patches",
] as const;

/** How a draw's vertices make primitives. */
export type Topology = (typeof TOPOLOGIES)[number];

export interface Primitive {
  /** Records of its vertices. The one that provokes is first, not counting adjacent ones. */
  readonly vertices: readonly number[];
  readonly id: number;
}

/** What one stage hands to the next. */
export interface Mesh {
  readonly vertices: Records;
  readonly primitives: Iterable<Primitive>;
}

const VERTICES: Readonly<Record<Exclude<Topology, "patches">, number>> = {
  ...PRIMITIVE_VERTICES,
  "line-strip": 2,
  "triangle-strip": 3,
  "triangle-fan": 3,
};

export function verticesPerPrimitive(topology: Topology, patchVertices = 0): number {
  const size = topology === "patches" ? patchVertices : VERTICES[topology];
  if (!(size > 0)) throw new ShaderError("malformed", "a draw of patches needs patchVertices");
  return size;
}

/** The primitives of `count` consecutive vertices from `first` on, in Vulkan's vertex order. */
export function* assemble(topology: Topology, first: number, count: number, patchVertices = 0): Generator<Primitive> {
  const size = verticesPerPrimitive(topology, patchVertices);
  const step = topology === "line-strip" || topology === "triangle-strip" || topology === "triangle-fan" ? 1 : size;
  for (let id = 0; id * step + size <= count; id++) {
    const at = first + id * step;
    if (topology === "triangle-fan") yield { id, vertices: [at + 1, at + 2, first] };
    else if (topology === "triangle-strip" && id & 1) yield { id, vertices: [at, at + 2, at + 1] };
    else yield { id, vertices: Array.from({ length: size }, (_, index) => at + index) };
  }
}

export function withoutAdjacency(vertices: readonly number[]): readonly number[] {
  if (vertices.length === 4) return vertices.slice(1, 3);
  return vertices.length === 6 ? vertices.filter((_, index) => index % 2 === 0) : vertices;
}

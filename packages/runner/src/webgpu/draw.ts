import type { Topology } from "@shaderlift/interpreter";
import type { Reflection } from "@shaderlift/ir";
import { blankTargets } from "../run/targets.ts";
import type { DrawWorkload, Target } from "../run/workload.ts";
import { lacking, planTexture } from "./images.ts";
import { type DrawPlan, TEXTURE } from "./plan.ts";

const TOPOLOGIES: Readonly<Partial<Record<Topology, GPUPrimitiveTopology>>> = {
  points: "point-list",
  lines: "line-list",
  "line-strip": "line-strip",
  triangles: "triangle-list",
  "triangle-strip": "triangle-strip",
  "triangle-fan": "triangle-list",
};

/** The fixed state of a draw. The vertex inputs and the colour targets follow from reflection. */
export function planDraw(draw: DrawWorkload, target: Target, [vertex, fragment]: readonly Reflection[]): DrawPlan {
  const topology = TOPOLOGIES[draw.topology];
  if (!topology) throw lacking(`topology ${draw.topology}`);
  const indices = draw.topology === "triangle-fan" ? unfold(draw) : draw.indices;
  const { colors, depth } = blankTargets(target, fragment);
  const { locations } = vertex.inputs;
  return {
    kind: "draw",
    primitive: {
      topology,
      frontFace: target.frontFace === "clockwise" ? "cw" : "ccw",
      ...(topology.endsWith("strip") && { stripIndexFormat: "uint32" }),
    },
    vertexCount: indices?.length ?? draw.vertexCount,
    instanceCount: draw.instanceCount,
    indices: indices && { bytes: new Uint8Array(indices.slice().buffer) },
    attributes: locations.map(({ location, declared }) => ({ location, format: `${declared.kind ?? "float"}32x4` })),
    vertices: { bytes: interleave(locations.map(({ location }) => draw.attributes.get(location) ?? new Uint8Array())) },
    colors: colors.map(({ texture, writeMask }) => ({ texture: planTexture(texture, TEXTURE.attachment), writeMask })),
    depth: planTexture(depth, TEXTURE.attachment),
  };
}

/** A fan as a list of triangles, each starting with the vertex that provokes it. */
function unfold({ indices, vertexCount }: DrawWorkload): Uint32Array {
  return Uint32Array.from({ length: 3 * Math.max(vertexCount - 2, 0) }, (_, at) => {
    const place = at % 3 === 2 ? 0 : Math.floor(at / 3) + 1 + (at % 3);
    return indices?.[place] ?? place;
  });
}

function interleave(attributes: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(attributes.length * (attributes[0]?.length ?? 0));
  for (const [index, attribute] of attributes.entries()) {
    for (let at = 0; at < attribute.length; at += 16)
      bytes.set(attribute.subarray(at, at + 16), at * attributes.length + 16 * index);
  }
  return bytes;
}

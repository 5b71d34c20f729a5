import type { Texture, Topology } from "@shaderlift/interpreter";
import type { NumberKind, Reflection } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { blankTargets } from "../run/targets.ts";
import type { DrawWorkload, Target } from "../run/workload.ts";
import { GL } from "./constants.ts";
import { planTexture } from "./images.ts";
import type { DrawPlan, TargetPlan, TexturePlan } from "./plan.ts";

const MODES: Record<Topology, number> = {
  points: GL.POINTS,
  lines: GL.LINES,
  "line-strip": GL.LINE_STRIP,
  triangles: GL.TRIANGLES,
  "triangle-strip": GL.TRIANGLE_STRIP,
  "triangle-fan": GL.TRIANGLE_FAN,
  "lines-adjacency": GL.LINES_ADJACENCY,
  "triangles-adjacency": GL.TRIANGLES_ADJACENCY,
  patches: GL.PATCHES,
};

const ATTRIBUTE_TYPES: Record<NumberKind, number> = { float: GL.FLOAT, uint: GL.UNSIGNED_INT, sint: GL.INT };

/** The fixed state of a draw. The vertex inputs and the colour targets follow from reflection. */
export function planDraw(draw: DrawWorkload, reflections: readonly Reflection[]): DrawPlan {
  const { topology, vertexCount, instanceCount, indices, target } = draw;
  const fragment = reflections.find(({ shader }) => shader.stage === "fragment");
  return {
    kind: "draw",
    mode: MODES[topology],
    patchVertices: topology === "patches" ? draw.patchVertices : undefined,
    vertexCount,
    instanceCount,
    indices: indices && { bytes: new Uint8Array(indices.slice().buffer), written: false },
    attributes: reflections[0].inputs.locations.map(({ location, declared }) => ({
      location,
      type: ATTRIBUTE_TYPES[declared.kind ?? "float"],
      buffer: { bytes: draw.attributes.get(location) ?? new Uint8Array(), written: false },
    })),
    target: target && planTarget(target, clipDistancesOf(draw), fragment),
  };
}

/** OpenGL clips only against the distances that the host enables. */
function clipDistancesOf({ stages }: DrawWorkload): number {
  const slots = stages.findLast(({ program }) => program.info.stage !== "fragment")?.program.uses.outputSlots ?? [];
  const distances = slots.filter((slot) => slot >= Slot.ClipDistance && slot < Slot.CullDistance);
  return distances.reduce((bits, slot) => bits | (1 << (slot - Slot.ClipDistance)), 0);
}

function planTarget(target: Target, clipDistances: number, fragment?: Reflection): TargetPlan {
  const { colors, depth } = blankTargets(target, fragment);
  const attach = (texture: Texture): TexturePlan => ({ ...planTexture(texture, GL.TEXTURE_2D_ARRAY), written: true });
  return {
    // OpenGL judges winding with row 0 at the bottom.
    frontFace: target.frontFace === "clockwise" ? GL.CCW : GL.CW,
    clipDistances,
    perSample: fragment?.shader.perSample === true,
    colors: colors.map(({ texture, writeMask }) => ({ texture: attach(texture), writeMask })),
    depth: attach(depth),
  };
}

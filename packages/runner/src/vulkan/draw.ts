import type { Texture, Topology } from "@shaderlift/interpreter";
import type { Reflection } from "@shaderlift/ir";
import { blankTargets, outputsOf } from "../run/targets.ts";
import type { DrawWorkload, Outputs, Target } from "../run/workload.ts";
import { VK } from "./constants.ts";
import { planImage, vulkanFormat } from "./images.ts";
import type { DrawPlan, ImagePlan, TargetPlan } from "./plan.ts";

const TOPOLOGIES: Record<Topology, number> = {
  points: VK.PRIMITIVE_TOPOLOGY_POINT_LIST,
  lines: VK.PRIMITIVE_TOPOLOGY_LINE_LIST,
  "line-strip": VK.PRIMITIVE_TOPOLOGY_LINE_STRIP,
  triangles: VK.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
  "triangle-strip": VK.PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
  "triangle-fan": VK.PRIMITIVE_TOPOLOGY_TRIANGLE_FAN,
  "lines-adjacency": VK.PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
  "triangles-adjacency": VK.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY,
  patches: VK.PRIMITIVE_TOPOLOGY_PATCH_LIST,
};

/** The fixed state of a draw. The vertex inputs and the colour targets follow from reflection. */
export function planDraw(draw: DrawWorkload, reflections: readonly Reflection[]): DrawPlan {
  const { topology, vertexCount, instanceCount, indices, target } = draw;
  const fragment = reflections.find(({ shader }) => shader.stage === "fragment");
  return {
    kind: "draw",
    topology: TOPOLOGIES[topology],
    patchControlPoints: topology === "patches" ? draw.patchVertices : undefined,
    vertexCount,
    instanceCount,
    indices: indices && { bytes: new Uint8Array(indices.slice().buffer), written: false },
    attributes: reflections[0].inputs.locations.map((input) => ({
      location: input.location,
      format: vulkanFormat(`rgba32${input.declared.kind ?? "float"}`),
      buffer: { bytes: draw.attributes.get(input.location) ?? new Uint8Array(), written: false },
    })),
    target: target && planTarget(target, fragment),
  };
}

/** What the targets hold once a run's result has been copied into them. */
export function drawnOutputs({ colors, depth }: TargetPlan): Outputs {
  const targets = colors.map(({ image, writeMask }) => ({ bytes: image.levels[0], writeMask }));
  return outputsOf(targets, depth.levels[0]);
}

function planTarget(target: Target, fragment?: Reflection): TargetPlan {
  const { colors, depth } = blankTargets(target, fragment);
  const attach = (texture: Texture, usage: number): ImagePlan => ({
    ...planImage(texture, VK.IMAGE_TYPE_2D, texture.format),
    usage,
    written: true,
  });
  return {
    frontFace: target.frontFace === "clockwise" ? VK.FRONT_FACE_CLOCKWISE : VK.FRONT_FACE_COUNTER_CLOCKWISE,
    colors: colors.map(({ texture, writeMask }) => ({
      image: attach(texture, VK.IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
      writeMask,
    })),
    depth: attach(depth, VK.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT),
  };
}

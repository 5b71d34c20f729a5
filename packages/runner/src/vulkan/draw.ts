import type { InterfaceVariable, Reflection } from "@shaderlift/ir";
import type { Topology } from "../job/schema.ts";
import { outputsOf } from "../run/outputs.ts";
import type { DrawWorkload, Outputs, Target } from "../run/workload.ts";
import { VK } from "./constants.ts";
import { vulkanFormat } from "./images.ts";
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
      format: formatOf(input),
      buffer: { bytes: draw.attributes.get(input.location) ?? new Uint8Array(), written: false },
    })),
    target: target && planTarget(target, fragment?.outputs.locations ?? []),
  };
}

/** What the targets hold once a run's result has been copied into them. */
export function drawnOutputs({ colors, depth }: TargetPlan): Outputs {
  const targets = colors.map(({ image, writeMask }) => ({ bytes: image.levels[0], writeMask }));
  return outputsOf(targets, depth.levels[0]);
}

/** Every location is a vector of four words. */
function formatOf(variable: InterfaceVariable | undefined): number {
  return vulkanFormat(`rgba32${variable?.declared.kind ?? "float"}`);
}

function planTarget({ width, height, frontFace }: Target, outputs: readonly InterfaceVariable[]): TargetPlan {
  const zeros = (format: number, texelBytes: number, aspect: number, usage: number): ImagePlan => ({
    imageType: VK.IMAGE_TYPE_2D,
    format,
    aspect,
    extent: [width, height, 1],
    arrayLayers: 1,
    levels: [new Uint8Array(width * height * texelBytes)],
    flags: 0,
    usage,
    written: true,
  });
  const colors = Array.from({ length: (outputs.at(-1)?.location ?? 0) + 1 }, (_, location) => {
    const output = outputs.find((variable) => variable.location === location);
    const image = zeros(formatOf(output), 16, VK.IMAGE_ASPECT_COLOR_BIT, VK.IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    // A component that the shader does not write would be undefined.
    return { image, writeMask: output?.components ?? 0 };
  });
  return {
    frontFace: frontFace === "clockwise" ? VK.FRONT_FACE_CLOCKWISE : VK.FRONT_FACE_COUNTER_CLOCKWISE,
    colors,
    depth: zeros(
      vulkanFormat("depth32float"),
      4,
      VK.IMAGE_ASPECT_DEPTH_BIT,
      VK.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
    ),
  };
}

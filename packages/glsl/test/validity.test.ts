import { type ImageResource, PROFILES, type Program } from "@shaderlift/ir";
import { ImageOperand, Op, Residency, Slot } from "@shaderlift/ir/opcodes";
import { hasTool, validateGlsl } from "@shaderlift/testing";
import { describe, test } from "vitest";
import { CAPABLE, Harness, PORTABLE, RECENT } from "../../spirv/test/programs.ts";
import { emitGlsl } from "../src/index.ts";

const { Bias, GradientX, GradientY, Layer, Lod, MinLod, OffsetX, Reference, X } = ImageOperand;
const AXES = { "1d": 1, "2d": 2, "3d": 3, cube: 3 };

/** Every way to sample, gather and query that GLSL has for an image with no recent extension. */
function sampling(dimension: keyof typeof AXES, arrayed: boolean, compare: boolean): Program {
  const h = new Harness("fragment");
  const { b } = h;
  const resource: ImageResource = {
    binding: "sampled",
    kind: "float",
    dimension,
    arrayed,
    compare,
    elements: [{ image: [0] }],
  };
  const image = b.resources.image(resource);
  const run = (first: ImageOperand): number[] => Array.from({ length: AXES[dimension] }, (_, at) => first + at);
  const use = (op: Op, given: number[], zeros: number[] = [], mode = 0): void => {
    const operands = b.imageOperands();
    const filters = op !== Op.ImageSize;
    const place = filters ? [...run(X), ...(arrayed ? [Layer] : []), ...(compare ? [Reference] : [])] : [];
    for (const position of [...place, ...given]) operands[position] = h.unknown();
    for (const position of zeros) operands[position] = b.zero;
    const result = b.image(op, image, operands, mode);
    b.output(Slot.Generic, b.extract(result, 0));
    if (mode) h.keep(b.extract(result, 4));
  };
  const takesLevel = !compare || AXES[dimension] + Number(arrayed) < 3;
  use(Op.ImageSize, []);
  for (const mode of [Residency.Ignored, Residency.Reported]) {
    use(Op.Sample, [], [], mode);
    use(Op.Sample, [MinLod], [], mode);
    if (takesLevel) for (const position of [Lod, Bias]) use(Op.Sample, [position], [], mode);
    if (!(compare && arrayed && dimension === "cube")) {
      use(Op.Sample, [...run(GradientX), ...run(GradientY)], [], mode);
      use(Op.Sample, [], dimension === "cube" ? [Lod] : [Lod, ...run(OffsetX)], mode);
    }
    if (dimension !== "cube" && !compare) use(Op.Fetch, [Lod], [], mode);
    if (dimension === "2d") use(Op.Gather, run(OffsetX), [], mode);
  }
  return b.finish();
}

const SAMPLING = (["1d", "2d", "3d", "cube"] as const).flatMap((dimension) =>
  (dimension === "3d" ? [0] : [0, 1, 2, 3]).map(
    (flags) =>
      [
        `${dimension}${flags & 1 ? " array" : ""}${flags & 2 ? " shadow" : ""}`,
        () => sampling(dimension, (flags & 1) > 0, flags > 1),
      ] as const,
  ),
);

/** SPIR-V's programs on images sample in ways that GLSL has no function for. */
const PROGRAMS = [...PORTABLE.filter(([name]) => !name.startsWith("image")), ...RECENT, ...SAMPLING];

describe.skipIf(!hasTool("glslangValidator"))("glslangValidator accepts", () => {
  test.each(PROGRAMS)("%s", (_, build) => {
    const program = build();
    const { stage } = program.info;
    validateGlsl(emitGlsl(program, CAPABLE, { api: "vulkan" }).text, stage, "vulkan");
    validateGlsl(
      emitGlsl(program, { ...PROFILES.baseline, int64: true, float64: true, atomics: ["int64"] }).text,
      stage,
    );
  });
});

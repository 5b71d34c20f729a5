// The interpreter's rasteriser, tessellator and texture unit against a driver's, on seeded random input.
import { levelBytes, TEXEL_FORMATS } from "@shaderlift/interpreter";
import type { Program, TessellationState } from "@shaderlift/ir";
import { ImageOperand, Op, Slot } from "@shaderlift/ir/opcodes";
import { asFloats, base64, range } from "@shaderlift/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { interpreterHost, type Job, runJob } from "../src/index.ts";
import { onDrivers } from "./hosts.ts";
import { build, floats, jobOf, outputVector, PASS_THROUGH } from "./support.ts";

const SIZE = 32;
const COVER = floats([-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1]);

async function randoms(count: number, low: number, high: number): Promise<number[]> {
  const steps = await fc.sample(fc.noBias(fc.nat(2 ** 20)), { seed: count, numRuns: count });
  return steps.map((step) => low + ((high - low) * step) / 2 ** 20);
}

function drawing(programs: Program[], draw: object, attributes: object, fragment: object = {}): Promise<Job> {
  return jobOf(programs, { draw: { width: SIZE, height: SIZE, ...draw } }, { vertex: { attributes }, fragment });
}

/** Shows a varying, the facing, depth and the reciprocal of w. */
const INSPECTOR = build("fragment", (b) => {
  const facing = b.select(b.input(Slot.FrontFacing), b.float(1), b.float(2));
  outputVector(b, Slot.Generic, [
    b.input(Slot.Generic),
    facing,
    b.input(Slot.FragCoord + 2),
    b.input(Slot.FragCoord + 3),
  ]);
});

onDrivers((run) => {
  /** `strays` pixels may differ, where Vulkan lets a driver choose. */
  async function compare(job: Promise<Job>, tolerance: number, strays = 0): Promise<void> {
    const ours = asFloats((await runJob(await job, interpreterHost({ strict: true }))).outputs.color0);
    const theirs = asFloats((await run(job)).outputs.color0);
    const agrees = (at: number): boolean =>
      Object.is(ours[at], theirs[at]) || Math.abs(ours[at] - theirs[at]) <= tolerance * Math.max(Math.abs(ours[at]), 1);
    const differing = range(ours.length / 4).filter((pixel) => !range(4).every((at) => agrees(4 * pixel + at)));
    const shown = differing
      .slice(0, 3)
      .map((pixel) => [pixel, ...[ours, theirs].map((all) => all.slice(4 * pixel, 4 * pixel + 4))]);
    expect(ours.some(Boolean)).toBe(true);
    expect(differing.length, JSON.stringify(shown)).toBeLessThanOrEqual(strays);
  }

  test.each([
    ["triangles", 30, 0.5, 0],
    ["triangle-strip", 12, 0.5, 0],
    ["triangle-fan", 9, 0.5, 0],
    ["triangles", 21, -1, 2],
  ])("draws %s of %i vertices, with w from %f", async (topology, vertexCount, leastW, strays) => {
    const values = await randoms(4 * vertexCount, -1, 1);
    const positions = values.map((value, at) => [2 * value, 2 * value, value + 0.7, leastW + value + 1][at % 4]);
    await compare(
      drawing([PASS_THROUGH, INSPECTOR], { topology, vertexCount }, { 0: floats(positions), 1: floats(values) }),
      0.01,
      strays,
    );
  });

  test.each<[TessellationState["domain"], TessellationState["spacing"], TessellationState["output"]]>([
    ["triangles", "equal", "clockwise"],
    ["triangles", "fractional-odd", "counterclockwise"],
    ["quads", "fractional-even", "clockwise"],
    ["triangles", "equal", "points"],
    ["quads", "equal", "points"],
  ])("tessellates %s with %s spacing, as %s", async (domain, spacing, output) => {
    const control = build(
      "tessControl",
      (b) => {
        outputVector(b, Slot.TessOuter, [[2.5], [1], [4.2], [2]]);
        outputVector(b, Slot.TessInner, [[4.5], [3]]);
      },
      { patchVertices: 1 },
    );
    const evaluation = build(
      "tessEval",
      (b) => {
        const [x, y] = range(2).map((axis) =>
          b.fma(b.input(Slot.TessCoord + axis), b.float(1.7), b.float(-0.8 - axis / 30)),
        );
        outputVector(b, Slot.Position, [x, y, [0.5], [1]]);
        b.output(Slot.PointSize, b.float(1));
        b.output(Slot.Generic, x);
      },
      { tessellation: { domain, spacing, output } },
    );
    const draw = { topology: "patches", patchVertices: 1, vertexCount: 1 };
    await compare(drawing([PASS_THROUGH, control, evaluation, INSPECTOR], draw, {}), 0.001);
  });

  /** Draws what an image op gives, for operands that vary across the target. */
  async function lookups(op: Op, texture: object & { type: string }, operands: ImageOperand[]): Promise<Job> {
    const [dimension, array] = texture.type.split("-") as ["2d", string?];
    const program = build("fragment", (b) => {
      const image = b.resources.image({
        binding: "sampled",
        dimension,
        arrayed: !!array,
        kind: "float",
        elements: [{ image: [1] }],
      });
      const given = b.imageOperands();
      for (const [at, operand] of operands.entries()) given[operand] = b.input(Slot.Generic + at);
      const texel = b.image(op, image, given);
      outputVector(
        b,
        Slot.Generic,
        range(4).map((at) => b.extract(texel, at)),
      );
    });
    const attributes = { 0: COVER, 1: floats([-1.23, -1.07, 0.61, -0.3, 4.1, -0.9, -1.3, 1.1, -0.7, 3.9, -0.83, 3.7]) };
    return drawing([PASS_THROUGH, program], { topology: "triangles", vertexCount: 3 }, attributes, {
      textures: { 1: texture },
    });
  }

  const { X, Y, Z, Layer, Lod } = ImageOperand;
  test.each<[string, "Sample" | "Gather", number, string, ImageOperand[]]>([
    ["2d", "Sample", 1, "repeat", [X, Y, Lod]],
    ["2d", "Sample", 1, "mirror", [X, Y, Lod]],
    ["2d", "Sample", 1, "mirror-clamp", [X, Y, Lod]],
    ["2d", "Sample", 1, "border", [X, Y, Lod]],
    ["2d", "Gather", 1, "repeat", [X, Y]],
    ["2d-array", "Sample", 3, "clamp", [X, Y, Lod, Layer]],
    ["3d", "Sample", 4, "repeat", [X, Y, Z, Lod]],
    ["cube", "Sample", 6, "clamp", [X, Y, Z, Lod]],
    ["cube", "Gather", 6, "clamp", [X, Y, Z]],
  ])("filters a %s texture by %s, of depth %i and with %s wrapping", async (type, op, depth, wrap, operands) => {
    const shape = { format: "rgba32float", width: 4, height: 4, depth };
    const counts = range(3).map((level) => levelBytes({ ...shape, dimension: type === "3d" ? type : "2d" }, level) / 4);
    const levels = await Promise.all(counts.map(async (count) => floats(await randoms(count, 0, 1))));
    const texture = { type, ...shape, levels, sampler: { filter: "linear", mipFilter: "linear", wrap } };
    await compare(lookups(Op[op], texture, operands), 0.001);
  });

  const floatFormats = [...TEXEL_FORMATS].filter(([, { kind }]) => kind === "float").map(([name]) => name);
  test.each(floatFormats)("decodes %s", async (format) => {
    const shape = { format, width: 8, height: 8, depth: 1 };
    const bytes = Uint8Array.from(await randoms(levelBytes({ ...shape, dimension: "2d" }, 0), 0, 256));
    const texture = { type: "2d", ...shape, levels: [base64(bytes)], sampler: { wrap: "repeat" } };
    // Drivers decode blocks and channels of 5 or 6 bits in 8 bits, and approximate the sRGB curve.
    const tolerance = format.startsWith("bc") ? 0.02 : /srgb|5[ga]/.test(format) ? 0.003 : 1e-6;
    await compare(lookups(Op.Sample, texture, [X, Y]), tolerance);
  });
});

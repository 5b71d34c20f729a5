import type { TessellationState } from "@shaderlift/ir";
import { range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { draw } from "../src/index.ts";
import { tessellate } from "../src/raster/tessellator.ts";
import { firsts, painter, passThrough, scene } from "./support/drawing.ts";
import { shader } from "./support/programs.ts";

type Domain = TessellationState["domain"];
type Spacing = TessellationState["spacing"];

test.each<[Domain, Spacing, number[], number[], number, number]>([
  ["triangles", "equal", [1, 1, 1], [1], 3, 1],
  ["triangles", "equal", [2, 1, 1], [1], 5, 4],
  ["triangles", "equal", [3, 3, 3], [3], 12, 13],
  ["triangles", "equal", [4, 1, 6], [5], 23, 33],
  ["triangles", "fractional-even", [1, 2.5, 4], [3], 17, 22],
  ["quads", "equal", [1, 1, 1, 1], [1, 1], 4, 2],
  ["quads", "equal", [4, 2, 9, 3], [6, 7], 48, 76],
  ["quads", "equal", [1, 1, 1, 1], [2, 5], 8, 10],
  ["quads", "fractional-odd", [1.5, 3, 4, 1], [2, 3.5], 20, 26],
])("%s with %s spacing and levels %j, %j are covered once", (domain, spacing, outer, inner, pointCount, triangles) => {
  const { points, primitives } = tessellate({ domain, spacing, output: "clockwise" }, outer, inner);
  const areas = primitives.map((corners) => {
    const [a, b, c] = corners.map((corner) => points[corner]);
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  });
  expect([points.length, areas.length]).toEqual([pointCount, triangles]);
  expect(Math.min(...areas)).toBeGreaterThan(0);
  expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(domain === "quads" ? 1 : 0.5, 9);
});

test("isolines leave out v = 1, and a level of zero discards the patch", () => {
  const state: TessellationState = { domain: "isolines", spacing: "equal", output: "lines" };
  const { points, primitives } = tessellate(state, [2, 2], []);
  expect(points.map(([u, v]) => `${u},${v}`).join(" ")).toBe("0,0 0.5,0 1,0 0,0.5 0.5,0.5 1,0.5");
  expect(primitives).toHaveLength(4);
  expect(tessellate(state, [2, 0], []).primitives).toEqual([]);
});

test("control points meet at a barrier, and the patch is evaluated across the target", () => {
  const levels = ["tessOuter.x", "tessOuter.y", "tessOuter.z", "tessOuter.w", "tessInner.x", "tessInner.y"];
  const control = shader(
    { stage: "tessControl", patchVertices: 2 },
    `%id = input.i32 invocationId
    %value = input.f32 generic0.x, %id
    output.f32 generic0.x, %value
    barrier.workgroup
    %second = readoutput.f32 generic0.x, 1
    output.f32 patch0.x, %second
    ${levels.map((slot) => `output.f32 ${slot}, 3.0`).join("\n")}`,
  );
  const evaluation = shader(
    { stage: "tessEval", tessellation: { domain: "quads", spacing: "equal", output: "clockwise" } },
    `%u = input.f32 tessCoord.x
    %v = input.f32 tessCoord.y
    %x = fma.f32 %u, 2.0, -1.0
    %y = fma.f32 %v, 2.0, -1.0
    %base = input.f32 generic0.x, 0
    %slope = input.f32 patch0.x
    %value = fma.f32 %u, %slope, %base
    output.f32 position.x, %x
    output.f32 position.y, %y
    output.f32 position.w, 1.0
    output.f32 generic0.x, %value`,
  );
  const stages = [{ program: passThrough() }, { program: control }, { program: evaluation }, painter()];
  const call = scene(
    [
      [0, 0, 10],
      [0, 0, 8],
    ],
    { topology: "patches", patchVertices: 2, stages },
  );
  for (const subgroupSize of [undefined, 0]) {
    const reds = firsts(draw(call, { subgroupSize }).outputs.color0);
    expect(reds).toEqual(range(16, (at) => expect.closeTo(11 + 2 * (at % 4), 4)));
  }
});

import { Slot } from "@shaderlift/ir/opcodes";
import { range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { type DrawCall, draw, type Sampler, type Texture } from "../src/index.ts";
import { COVER, type Corner, firsts, painter, passThrough, scene } from "./support/drawing.ts";
import { asInts, floats, OUT, shader } from "./support/programs.ts";

const reds = (call: DrawCall): number[] => firsts(draw(call, { strict: true }).outputs.color0);
const picture = (call: DrawCall): string =>
  reds(call)
    .join("")
    .replace(/.{4}(?!$)/g, "$& ");
const valued = (value: number, ...corners: Corner[]): Corner[] => corners.map(([x, y]) => [x, y, value]);
const FLAT = painter(undefined, { inputs: { [Slot.Generic]: { interpolation: "flat" } } });

describe("coverage", () => {
  const upper = valued(1, [0.5, 0.5], [3.5, 0.5], [0.5, 3.5]);
  const lower = valued(2, [3.5, 0.5], [3.5, 3.5], [0.5, 3.5]);

  test("follows the top-left rule in either winding and order", () => {
    for (const corners of [[...upper, ...lower], [...upper, ...lower].toReversed()]) {
      expect(picture(scene(corners))).toBe("1110 1120 1220 0000");
    }
  });

  test("strips and fans keep their winding, and the first vertex provokes", () => {
    const strip = [
      [0, 0, 1],
      [4, 0, 2],
      [0, 4, 3],
      [4, 4, 4],
    ];
    expect(picture(scene(strip, { topology: "triangle-strip" }, FLAT))).toBe("1112 1122 1222 2222");
    const fan = [strip[0], strip[1], strip[3], strip[2]];
    expect(picture(scene(fan, { topology: "triangle-fan" }, FLAT))).toBe("2222 4222 4422 4442");
    const facing = painter("%front = input.bool frontFacing\n%color = select.f32 %front, 1.0, 2.0");
    expect(new Set(reds(scene(strip, { topology: "triangle-strip" }, facing)))).toEqual(new Set([1]));
    expect(reds(scene(COVER, { target: { width: 1, height: 1, frontFace: "counterclockwise" } }, facing))).toEqual([2]);
  });

  test("is clipped by depth and by distance", () => {
    expect(
      picture(
        scene([
          [0, 0, 1, -0.5],
          [8, 0, 1, 3.5],
          [0, 8, 1, -0.5],
        ]),
      ),
    ).toBe("0110 0110 0110 0110");
    expect(
      picture(
        scene([
          [0, 0, 1, 1, 3],
          [8, 0, 1, 1, 7],
          [0, 8, 1, 1],
        ]),
      ),
    ).toBe("1111 1111 1111 1111");
    const sloped = [
      [0, 0, -2],
      [8, 0, -2],
      [0, 8, 6],
    ];
    const through = (slot: string, corners: Corner[]): string =>
      picture(scene(corners, { stages: [{ program: passThrough(slot) }, painter("%color = fabs.f32 1.0")] }));
    expect(through("clipDistance.3", sloped)).toBe("0000 0000 1111 1111");
    expect(through("cullDistance.0", sloped)).toBe("1111 1111 1111 1111");
    expect(through("cullDistance.0", valued(-1, ...sloped))).toBe("0000 0000 0000 0000");
  });

  test("of a floor that passes behind the eye ends at its far edge", () => {
    const attributes = new Map([[0, floats(-99, 1, 1, 2, 99, 1, 1, 2, 0, 1, -1, -2)]]);
    const depth = painter("%color = input.f32 fragCoord.w");
    expect(reds(scene(COVER, { attributes }, depth))).toEqual(range(16, (at) => (at < 12 ? 0 : 0.75)));
  });

  test("of lines leaves out the last pixel", () => {
    const strip = [
      [0.5, 0.5, 1],
      [3.5, 0.5, 4],
      [3.5, 3.5, 7],
      [0.5, 2.5, 4],
    ];
    expect(picture(scene(strip, { topology: "line-strip" }, FLAT))).toBe("1114 0004 0704 0077");
    expect(picture(scene(strip.slice(0, 2), { topology: "lines" }))).toBe("1230 0000 0000 0000");
    expect(
      picture(
        scene(
          [
            [-1e6, 1.5],
            [1e6, 1.5],
          ],
          { topology: "lines" },
        ),
      ),
    ).toBe("0000 1111 0000 0000");
  });

  test("of a point is a square of its size", () => {
    const stages = [
      { program: passThrough("pointSize") },
      painter("%s = input.f32 pointCoord.x\n%color = fmul.f32 %s, 4.0"),
    ];
    expect(
      picture(
        scene(
          [
            [2, 1, 2],
            [0.5, 3.5, 1],
          ],
          { topology: "points", stages },
        ),
      ),
    ).toBe("0130 0130 0000 2000");
  });
});

describe("interpolation", () => {
  const receding = [
    [0, 0, 0],
    [9, 0, 1, 0.5, 3],
    [0, 9, 0],
  ];

  test("is perspective-correct unless it is linear", () => {
    // Pixel 1 is a sixth of the way across: (1/6 ÷ 3) ÷ (5/6 + 1/6 ÷ 3).
    expect(reds(scene(receding))[1]).toBeCloseTo(1 / 16, 6);
    const linear = painter(undefined, { inputs: { [Slot.Generic]: { interpolation: "linear" } } });
    expect(reds(scene(receding, {}, linear))[1]).toBeCloseTo(1 / 6, 6);
  });

  test("takes an offset from the centre", () => {
    const moved = painter("%color = interpolate.f32.offset generic0.x, 0.25, -0.5");
    expect(reds(scene(COVER, {}, moved))[5]).toBe(11.75);
  });
});

describe("quads", () => {
  test("give derivatives at a triangle's edge", () => {
    const speck = [
      [1, 1, 11],
      [2.5, 1, 12.5],
      [1, 2.5, 26],
    ];
    expect(reds(scene(speck, {}, painter("%color = derivative.y.fine %value"))).filter(Boolean)).toEqual([10]);
  });

  test("have fine derivatives for each row, and one coarse", () => {
    const slope = (detail: string): number[] =>
      reds(scene(COVER, {}, painter(`%square = fmul.f32 %value, %value\n%color = derivative.x.${detail} %square`)));
    expect([slope("fine")[4], slope("coarse")[4]]).toEqual([16.5 ** 2 - 15.5 ** 2, 6.5 ** 2 - 5.5 ** 2]);
  });

  test("keep demoted lanes, which write nothing", () => {
    const counter = new Uint8Array(4);
    const { program } = painter(
      `%top = fcompare.f32.lt %value, 10.0
      if %top
        demote
      endif
      %old = atomic.i32.i32.buffer.add buffer0, 0, 1
      %color = derivative.y.coarse %value`,
      {},
      OUT,
    );
    const drawn = reds(
      scene(COVER, { target: { width: 3, height: 4 } }, { program, bindings: { buffers: [counter] } }),
    );
    expect([drawn, asInts(counter)]).toEqual([range(12, (at) => (at < 3 ? 0 : expect.closeTo(10, 4))), [9]]);
  });

  test("give the level of detail", () => {
    const image = 'image0 {"binding":"sampled","dimension":"1d","kind":"float","elements":[{"image":[0]}]}';
    const levels = [floats(0, 0, 0, 0), floats(1, 1), floats(2)];
    const texture: Texture = { dimension: "1d", format: "r32float", width: 4, height: 1, depth: 1, levels };
    const sampler: Sampler = {
      magFilter: "linear",
      minFilter: "linear",
      mipFilter: "linear",
      wrap: ["clamp", "clamp", "clamp"],
    };
    const first = (lookup: string, element: number): number => {
      const body = `%u = fmul.f32 %value, 0.05\n%texel = ${lookup}\n%color = extract.f32 ${element}, %texel`;
      const { program } = painter(body, {}, image);
      return reds(scene(COVER, {}, { program, bindings: { images: [[{ texture, sampler }]] } }))[0];
    };
    expect(first("sample.f32 image0, x=%u, bias=0.5", 0)).toBeCloseTo(1.5, 5);
    expect(first("imagelod image0, x=%value", 0)).toBe(2);
    expect(first("imagelod image0, x=%value", 1)).toBeCloseTo(Math.log2(40), 5);
  });
});

test("depth is z / w, or what the shader writes, within 0 and 1", () => {
  const depths = (call: DrawCall): number[] => firsts(draw(call).outputs.depth);
  expect(
    depths(
      scene([
        [0, 0, 0, 0],
        [8, 0, 0, 1, 4],
        [0, 8, 0, 0],
      ]),
    )[1],
  ).toBeCloseTo(1.5 / 8, 6);
  const writing = painter("%color = fmul.f32 %value, 0.125\noutput.f32 depth, %color");
  expect(depths(scene(COVER, {}, writing)).slice(0, 4)).toEqual([5.5 / 8, 6.5 / 8, 7.5 / 8, 1]);
});

test("vertices see their indices, bases included", () => {
  const program = shader(
    { stage: "vertex" },
    `%vertex = input.i32 vertexIndex
    %instance = input.i32 instanceIndex
    %data = input.f32 generic2.y
    output.f32 generic0.x, %vertex
    output.f32 generic0.y, %instance
    output.f32 generic0.z, %data`,
  );
  const attributes = new Map([[2, new Uint8Array(Int32Array.from(range(12, (at) => at)).buffer)]]);
  const counts = { vertexCount: 2, instanceCount: 2, baseVertex: 1, baseInstance: 7 };
  const { outputs } = draw({
    stages: [{ program }],
    topology: "points",
    indices: Uint32Array.of(1, 0),
    attributes,
    ...counts,
  });
  expect(asInts(outputs.varying0)).toEqual([2, 7, 9, 0, 1, 7, 5, 0, 2, 8, 9, 0, 1, 8, 5, 0]);
});

test("a geometry stage emits strips from each invocation, up to its limit", () => {
  const emit = (x: string, y: string): string =>
    `output.f32 position.x, ${x}\noutput.f32 position.y, ${y}\nemitvertex 0`;
  const program = shader(
    { stage: "geometry", geometry: { input: "lines", output: "line-strip", maxVertices: 4, invocations: 2 } },
    `%id = input.i32 invocationId
    %y = input.f32 position.y, %id
    %value = input.f32 generic0.x, %id
    output.f32 generic0.x, %value
    output.f32 position.w, 1.0
    ${emit("-1.0", "%y")}\n${emit("-0.5", "%y")}
    endprimitive 0
    ${emit("0.0", "%y")}\n${emit("0.5", "%y")}\n${emit("1.0", "%y")}`,
  );
  const call = scene(
    [
      [0, 0.5, 3],
      [0, 2.5, 5],
    ],
    { topology: "lines" },
  );
  expect(picture({ ...call, stages: [...call.stages, { program }] })).toBe("3030 0000 5050 0000");
  expect(() => draw({ ...call, topology: "points", stages: [...call.stages, { program }] })).toThrow("takes lines");
});

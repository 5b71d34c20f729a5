import type { ImageResource } from "@shaderlift/ir";
import { asFloats, range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { type BoundImage, dispatch, type Sampler, type Texture, type Wrap } from "../src/index.ts";
import { asInts, floats, OUT, shader, words } from "./support/programs.ts";

const NEAREST: Sampler = {
  magFilter: "nearest",
  minFilter: "nearest",
  mipFilter: "nearest",
  wrap: ["clamp", "clamp", "clamp"],
};
const LINEAR: Sampler = { ...NEAREST, magFilter: "linear", minFilter: "linear", mipFilter: "linear" };

function texture(
  dimension: Texture["dimension"],
  [width, height = 1, depth = 1]: number[],
  ...levels: number[][]
): Texture {
  return { dimension, format: "r32float", width, height, depth, levels: levels.map((level) => floats(...level)) };
}

/** Runs one instruction whose text names `image0`, and gives the first `count` elements of its result. */
function run(instruction: string, images: BoundImage[], declared: Partial<ImageResource> = {}, count = 1): Uint8Array {
  const elements = images.map((_, index) => ({ image: [index] }));
  const resource = { binding: "sampled", dimension: images[0].texture.dimension, kind: "float", elements, ...declared };
  const type = /^\w+\.i32|^imagesize/.test(instruction) ? "i32" : "f32";
  const stores = range(
    count,
    (at) => `%e${at} = extract.${type} ${at}, %tuple\nstore.buffer buffer0, ${4 * at}, %e${at}`,
  );
  const body = `${OUT}\nimage0 ${JSON.stringify(resource)}\n${count ? "%tuple = " : ""}${instruction}\n${stores.join("\n")}`;
  const out = new Uint8Array(4 * count);
  dispatch(shader({ stage: "compute" }, body), { buffers: [out], images: [images] }, [1, 1, 1], { strict: true });
  return out;
}

function sample(image: Texture, sampler: Sampler, operands: string, declared?: Partial<ImageResource>): number {
  return asFloats(run(`sample.f32 image0, ${operands}`, [{ texture: image, sampler }], declared))[0];
}

const ROW = texture("1d", [4], [10, 20, 30, 40]);
const SQUARE = texture("2d", [2, 2], [1, 2, 3, 4]);
const MIPS = texture("2d", [4, 4], Array(16).fill(0), Array(4).fill(10), [20]);

describe("filtering", () => {
  test("weighs the nearest texels along each axis", () => {
    expect(sample(ROW, LINEAR, "x=0.1875, lod=0.0")).toBe(12.5);
    expect(sample(SQUARE, LINEAR, "x=0.375, y=0.625, lod=0.0")).toBe(2.75);
    const volume = texture("3d", [2, 2, 2], [0, 1, 2, 3, 4, 5, 6, 7]);
    expect(sample(volume, LINEAR, "x=0.25, y=0.75, z=0.375, lod=0.0")).toBe(3);
    expect(sample(ROW, { ...LINEAR, unnormalized: true }, "x=2.0, lod=0.0")).toBe(25);
  });

  test.each<[Wrap, number[]]>([
    ["repeat", [40, 30, 40, 10, 20]],
    ["mirror", [40, 20, 10, 40, 30]],
    ["clamp", [10, 10, 10, 40, 40]],
    ["border", [7, 7, 7, 7, 7]],
    ["mirror-clamp", [40, 20, 10, 40, 40]],
  ])("wraps by %s", (wrap, expected) => {
    const sampler: Sampler = { ...NEAREST, wrap: [wrap, wrap, wrap], borderColor: [7, 0, 0, 0] };
    expect([-5, -2, -1, 4, 5].map((at) => sample(ROW, sampler, `x=${(at + 0.5) / 4}, lod=0.0`))).toEqual(expected);
  });

  test("adds offsets in texels, and rounds layers to even", () => {
    expect(sample(ROW, NEAREST, "x=0.9, lod=0.0, offsetx=-2")).toBe(20);
    const layers = texture("2d", [1, 1, 4], [0, 1, 2, 3]);
    const at = (layer: number): number =>
      sample(layers, LINEAR, `x=0.5, y=0.5, layer=${layer}, lod=0.0`, { arrayed: true });
    expect([-1.5, 0.5, 1.5, 2.5, 9.5].map(at)).toEqual([0, 0, 2, 2, 3]);
  });

  test.each<[string, Partial<Sampler>, number]>([
    ["lod=0.25", {}, 2.5],
    ["lod=9.0", {}, 20],
    ["lod=0.5", { mipFilter: "nearest" }, 0],
    ["lod=0.51", { mipFilter: "nearest" }, 10],
    ["lod=0.5", { lodBias: 1 }, 15],
    ["lod=2.0", { maxLod: 0.5 }, 5],
    ["dxdx=0.3, dydx=0.4, dxdy=0.1, dydy=0.0", {}, 10],
    ["dxdx=0.0, dydx=0.0, dxdy=0.0, dydy=0.0, minlod=1.5", {}, 15],
  ])("picks a level for %s and %j", (operands, sampler, expected) => {
    expect(sample(MIPS, { ...LINEAR, ...sampler }, `x=0.5, y=0.5, ${operands}`)).toBeCloseTo(expected, 5);
  });

  test("magnifies and minifies with their own filters", () => {
    const sampler: Sampler = { ...NEAREST, minFilter: "linear" };
    expect(["0.0", "0.25"].map((lod) => sample(ROW, sampler, `x=0.25, lod=${lod}`))).toEqual([20, 15]);
  });

  test("compares before it filters", () => {
    const operands = "x=0.5, y=0.5, lod=0.0, reference=2.0";
    expect(sample(SQUARE, { ...LINEAR, compare: "less-equal" }, operands, { compare: true })).toBe(0.75);
    expect(sample(SQUARE, { ...LINEAR, compare: "greater" }, operands, { compare: true })).toBe(0.25);
  });

  test("gathers counterclockwise from the lower left", () => {
    const gather = (channel: string): number[] =>
      asFloats(run(`gather.f32.${channel} image0, x=0.5, y=0.5`, [{ texture: SQUARE, sampler: NEAREST }], {}, 4));
    expect([gather("r"), gather("a")]).toEqual([
      [3, 4, 2, 1],
      [1, 1, 1, 1],
    ]);
  });
});

describe("a cube map", () => {
  // Each texel holds 10 × face + 2 × row + column.
  const CUBE = texture(
    "cube",
    [2, 2, 6],
    range(24, (at) => 10 * (at >> 2) + (at & 3)),
  );
  const toward = (sampler: Sampler, ...direction: number[]): number =>
    sample(CUBE, sampler, `${direction.map((part, at) => `${"xyz"[at]}=${part.toFixed(2)}`).join(", ")}, lod=0.0`);

  test("orients its faces as Vulkan's table does", () => {
    const directions = [
      [1, 0.5, -0.5],
      [-1, 0.5, 0.5],
      [0.5, 1, -0.5],
      [0.5, -1, 0.5],
      [0.5, 0.5, 1],
      [-0.5, 0.5, -1],
    ];
    expect(directions.map((direction) => toward(NEAREST, ...direction))).toEqual([1, 11, 21, 31, 41, 51]);
  });

  test("is filtered across edges and corners", () => {
    expect(toward(LINEAR, 1, 0.5, 1)).toBe((41 + 0) / 2);
    expect(toward(LINEAR, -0.5, -1, -1)).toBe((53 + 32) / 2);
    expect(toward(LINEAR, 1, 1, 1)).toBeCloseTo((41 + 0 + 23) / 3, 5);
  });

  test("takes its level from the change on the face", () => {
    const mips = texture("cube", [2, 2, 6], Array(24).fill(0), Array(6).fill(8));
    // Moving along z by 4√2 changes x / z by √2, and so s by √2 texels.
    const operands = `x=1.0, y=0.0, z=2.0, dxdx=0.0, dydx=0.0, dzdx=${4 * Math.SQRT2}, dxdy=0.0, dydy=0.0, dzdy=0.0`;
    expect(sample(mips, LINEAR, operands)).toBeCloseTo(4, 5);
  });
});

describe("texels", () => {
  const fetch = (image: Texture, operands: string, declared?: Partial<ImageResource>): number[] =>
    asFloats(run(`fetch.f32 image0, ${operands}`, [{ texture: image }], declared, 4));

  test("are filled out and swizzled, and are zeros out of bounds", () => {
    expect(fetch(SQUARE, "x=0, y=1, lod=0")).toEqual([3, 0, 0, 1]);
    expect(fetch({ ...SQUARE, swizzle: ["a", "0", "1", "r"] }, "x=0, y=1, lod=0")).toEqual([1, 0, 1, 3]);
    for (const outside of ["x=2, y=0, lod=0", "x=0, y=-1, lod=0", "x=0, y=0, lod=1"]) {
      expect(fetch(SQUARE, outside)).toEqual([0, 0, 0, 0]);
    }
  });

  test("are found by sample and by element", () => {
    const multisampled = { ...texture("2d", [2], [1, 2, 3, 4]), samples: 2 };
    expect(fetch(multisampled, "x=1, y=0, sample=0", { multisampled: true })[0]).toBe(3);
    const images = [{ texture: SQUARE }, { texture: MIPS }];
    expect(asFloats(run("fetch.f32 image0, element=1, x=0, y=0, lod=2", images))).toEqual([20]);
  });

  test("are written in the image's format, or in the one that the shader names", () => {
    const image: Texture = { ...texture("2d", [2]), format: "rgba8unorm", levels: [words(0, 0)] };
    const store = (operands: string): Uint8Array =>
      run(
        `imagestore.f32 image0, ${operands}, data0=1.0, data1=0.2, data2=0.0, data3=0.4`,
        [{ texture: image }],
        { binding: "storage" },
        0,
      );
    store("x=1, y=0");
    store("x=0, y=1");
    const raw = { binding: "storage", kind: "uint", format: "r32uint" } as const;
    run("imageatomic.i32.i32.add image0, x=1, y=0, data0=1", [{ texture: image }], raw, 0);
    expect(asInts(image.levels[0])).toEqual([0, 0x6600_3400]);
    expect(asInts(run("imageload.i32 image0, x=1, y=0", [{ texture: image }], raw))).toEqual([0x6600_3400]);
  });
});

test("a cube array's size counts whole cubes", () => {
  const cubes = texture("cube", [2, 2, 12], Array(48).fill(0), Array(12).fill(0));
  expect(asInts(run("imagesize image0", [{ texture: cubes }], { arrayed: true }, 3))).toEqual([2, 2, 2]);
});

test("a texture with too few bytes is refused", () => {
  expect(() => sample(texture("1d", [4], [1]), NEAREST, "x=0.0, lod=0.0")).toThrow("has 4 bytes and needs 16");
});

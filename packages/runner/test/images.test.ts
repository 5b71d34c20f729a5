import { type Builder, DESKTOP, type ImageResource, type Value } from "@shaderlift/ir";
import { AtomicOp, ImageOperand, Op, Slot, Space } from "@shaderlift/ir/opcodes";
import { asFloats, asWords, base64, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import type { JobResult } from "../src/index.ts";
import { onDrivers, onEveryHost, type Run } from "./hosts.ts";
import { build, floats, jobOf, storage, words } from "./support.ts";

const { X, Y, Z, Layer, Lod, Reference, Element, Data, OffsetX } = ImageOperand;
const HANDLE_1 = { binding: "sampled", dimension: "2d", kind: "float", elements: [{ image: [1] }] } as const;

function access(b: Builder, op: Op, resource: Partial<ImageResource>, given: Record<number, Value>, mode = 0): Value {
  return b.image(op, b.resources.image({ ...HANDLE_1, ...resource }), Object.assign(b.imageOperands(), given), mode);
}

/** Runs a shader that stores the words which `body` gives. */
function compute(run: Run, state: object, body: (b: Builder) => Value[]): Promise<JobResult> {
  const program = build("compute", (b) => {
    for (const [at, value] of body(b).entries()) b.store(Space.Buffer, b.int(4 * at), value, storage(b, 0, 16));
  });
  const fields = { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", size: 16 }] };
  return run(jobOf([program], fields, { compute: state }));
}

const stored = ({ memory }: JobResult): Uint8Array => memory.regions[0].bytes;
const counting = (length: number): string => floats(range(length));

onEveryHost((run) => {
  async function sample(texture: object, resource: object, at: Record<number, number>): Promise<number> {
    const result = await compute(run, { textures: { 1: { format: "r32float", ...texture } } }, (b) => {
      const operands = Object.entries({ [Lod]: 0, ...at }).map(([position, value]) => [position, b.float(value)]);
      return [b.extract(access(b, Op.Sample, resource, Object.fromEntries(operands)), 0)];
    });
    return asFloats(stored(result))[0];
  }

  test.each<[string, number[], Record<number, number>, number]>([
    ["1d", [4, 1, 1], { [X]: 0.6 }, 2],
    ["1d-array", [2, 1, 2], { [X]: 0.6, [Layer]: 1 }, 3],
    ["2d", [2, 2, 1], { [X]: 0.1, [Y]: 0.9 }, 2],
    ["2d-array", [2, 2, 3], { [X]: 0.9, [Y]: 0.1, [Layer]: 2 }, 9],
    ["3d", [2, 2, 2], { [X]: 0.1, [Y]: 0.9, [Z]: 0.9 }, 6],
    ["cube", [1, 1, 6], { [X]: 0, [Y]: -1, [Z]: 0 }, 3],
    ["cube-array", [1, 1, 12], { [X]: 0, [Y]: 0, [Z]: 1, [Layer]: 1 }, 10],
  ])("samples a %s texture", async (type, [width, height, depth], at, expected) => {
    const texture = { type, width, height, depth, levels: [counting(width * height * depth)] };
    const [dimension, array] = type.split("-");
    expect(await sample(texture, { dimension, arrayed: Boolean(array) }, at)).toBe(expected);
  });

  test.each<[object, number, number, number]>([
    [{ filter: "linear" }, 0.5, 0, 3],
    [{ wrap: "clamp" }, 1.25, 0, 4],
    [{ wrap: "repeat" }, 1.25, 0, 2],
    [{ wrap: "mirror" }, 1.75, 0, 2],
    [{ wrap: "mirror-clamp" }, -0.75, 0, 4],
    [{ wrap: "border", borderColor: [1, 1, 1, 1] }, 1.25, 0, 1],
    [{ wrap: "border", borderColor: [0.5, 0, 0, 0] }, 1.25, 0, 0.5],
    [{ mipFilter: "linear" }, 0.25, 0.5, 6],
    [{ minLod: 1 }, 0.25, 0, 10],
  ])("filters with %j", async (sampler, x, lod, expected) => {
    const texture = { type: "2d", width: 2, levels: [floats([2, 4]), floats([10])], sampler };
    expect(await sample(texture, {}, { [X]: x, [Y]: 0.5, [Lod]: lod })).toBe(expected);
  });

  test("filters 8-bit texels to more than 8 bits", async () => {
    const levels = [base64(Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0))];
    const texture = { type: "2d", format: "rgba8unorm", width: 2, levels, sampler: { filter: "linear" } };
    expect(255 * (await sample(texture, {}, { [X]: 0.5, [Y]: 0.5 }))).toBeCloseTo(0.5, 1);
  });

  test.each(["depth32float", "r32float"])("compares with a %s texture", async (format) => {
    const sampler = { filter: "linear", compare: "less-equal" };
    const texture = { type: "2d", format, width: 2, levels: [floats([0.25, 0.75])], sampler };
    expect(await sample(texture, { compare: true }, { [X]: 0.625, [Y]: 0.5, [Reference]: 0.5 })).toBe(0.75);
  });

  test.each<[string, string, number]>([
    ["rgba8unorm", base64(Uint8Array.of(255, 0, 0, 0)), 1],
    ["rgba16float", base64(Uint16Array.of(0xc100, 0, 0, 0)), -2.5],
    ["rgba32float", floats([7, 0, 0, 0]), 7],
  ])("decodes %s", async (format, texel, expected) => {
    expect(await sample({ type: "2d", format, width: 1, levels: [texel] }, {}, { [X]: 0, [Y]: 0 })).toBe(expected);
  });

  test.each([
    ["constant", 1, -1],
    ["constant", -19, 10],
    ["computed", 1, -1],
    ["computed", 31, -32],
  ])("gathers at the %s offset %i, %i", async (kind, x, y) => {
    const texture = {
      type: "2d",
      format: "r32float",
      width: 8,
      height: 4,
      levels: [counting(32)],
      sampler: { wrap: "repeat" },
    };
    const result = await compute(run, { textures: { 1: texture } }, (b) => {
      const zero = kind === "constant" ? b.zero : b.load(Space.Buffer, b.int(12), storage(b, 0, 16));
      const at = {
        [X]: b.float(0.25),
        [Y]: b.float(0.5),
        [OffsetX]: b.iadd(zero, b.int(x)),
        [OffsetX + 1]: b.iadd(zero, b.int(y)),
      };
      const texels = access(b, Op.Gather, {}, at);
      return range(4).map((element) => b.extract(texels, element));
    });
    // The point lies between columns 1 and 2, and rows 1 and 2.
    const texel = (column: number, row: number): number => 8 * ((row + y) & 3) + ((column + x) & 7);
    expect([...asFloats(stored(result))]).toEqual([texel(1, 2), texel(2, 2), texel(2, 1), texel(1, 1)]);
  });

  test("indexes an array of images, whose gaps read as zero", async () => {
    const texel = (value: number): object => ({ type: "2d", format: "r32uint", width: 1, levels: [words([value])] });
    const elements = [1, 2, 3].map((handle) => ({ image: [handle] }));
    const result = await compute(run, { textures: { 1: texel(11), 3: texel(33) } }, (b) => {
      const zero = b.load(Space.Buffer, b.int(12), storage(b, 0, 16));
      return range(3).map((element) => {
        const at = { [Element]: b.iadd(zero, b.int(element)), [X]: b.zero, [Y]: b.zero, [Lod]: b.zero };
        return b.extract(access(b, Op.Fetch, { kind: "uint", elements }, at), 0);
      });
    });
    expect(asWords(stored(result))).toEqual([11, 0, 33, 0]);
  });

  test("reads and writes texel buffers", async () => {
    const buffer = (values: number[]): object => ({
      type: "buffer",
      format: "r32uint",
      width: 2,
      levels: [words(values)],
    });
    const result = await compute(run, { textures: { 1: buffer([5, 6]) }, images: { 1: buffer([1, 1]) } }, (b) => {
      const shape = { dimension: "buffer", kind: "uint" } as const;
      const value = b.extract(access(b, Op.Fetch, shape, { [X]: b.int(1) }), 0);
      const writable = { ...shape, binding: "storage", format: "r32uint" } as const;
      return [access(b, Op.ImageAtomic, writable, { [X]: b.int(1), [Data]: value }, AtomicOp.Add)];
    });
    expect(asWords(stored(result))[0]).toBe(1);
    expect(asWords(result.images.get(1) ?? new Uint8Array())).toEqual([1, 7]);
  });

  test("reads and writes the layers of a 1D image", async () => {
    const images = { 1: { type: "1d-array", format: "r32uint", width: 2, depth: 3, levels: [words(range(6))] } };
    const rows = { binding: "storage", dimension: "1d", arrayed: true, kind: "uint", format: "r32uint" } as const;
    const result = await compute(run, { images }, (b) => {
      access(b, Op.ImageStore, rows, { [X]: b.zero, [Layer]: b.int(1), [Data]: b.int(9) });
      return [b.extract(access(b, Op.ImageLoad, rows, { [X]: b.int(1), [Layer]: b.int(2) }), 0)];
    });
    expect(asWords(stored(result))[0]).toBe(5);
    expect(asWords(result.images.get(1) ?? new Uint8Array())).toEqual([0, 1, 9, 3, 4, 5]);
  });

  test("writes one image through two formats", async () => {
    const images = { 1: { type: "2d", format: "rgba8unorm", width: 3, levels: [words([0x1234_5678, 0, 0])] } };
    const result = await compute(run, { images }, (b) => {
      const texel = (x: number, data: Value[]): Record<number, Value> => ({
        [X]: b.int(x),
        [Y]: b.zero,
        ...Object.fromEntries(data.map((value, at) => [Data + at, value])),
      });
      const raw = { binding: "storage", kind: "uint", format: "r32uint" } as const;
      const word = b.extract(access(b, Op.ImageLoad, raw, texel(0, [])), 0);
      access(b, Op.ImageStore, raw, texel(1, [word, b.zero, b.zero, b.zero]));
      const color = [1, 0, 0, 1].map((value) => b.float(value));
      access(b, Op.ImageStore, { binding: "storage", format: "rgba8unorm" }, texel(2, color));
      return [];
    });
    expect(asWords(result.images.get(1) ?? new Uint8Array())).toEqual([0x1234_5678, 0x1234_5678, 0xff00_00ff]);
  });
});

onDrivers(
  (run) => {
    /** No compiler can see that it is a constant. */
    const computed = (b: Builder, at: Record<number, number>): Record<number, Value> =>
      Object.fromEntries(
        Object.entries(at).map(([key, value]) => [key, b.iadd(b.input(Slot.LocalIndex), b.int(value))]),
      );

    test("with no robustness, a fetch gives zero past each bound", async () => {
      const levels = [words([1, 2, 3, 4, 5, 6, 7, 8]), words([9, 10])];
      const textures = { 1: { type: "2d-array", format: "r32uint", width: 2, height: 2, depth: 2, levels } };
      const fetched = async (...places: number[][]): Promise<number[]> => {
        const result = await compute(run, { textures }, (b) =>
          places.map(([x, layer, lod, offset]) => {
            const at = { ...computed(b, { [X]: x, [Y]: 0, [Layer]: layer, [Lod]: lod }), [OffsetX]: b.int(offset) };
            return b.extract(access(b, Op.Fetch, { kind: "uint", arrayed: true }, at), 0);
          }),
        );
        return asWords(stored(result));
      };
      expect(await fetched([1, 1, 0, 0], [0, 1, 1, 0], [-1, 0, 0, 2], [1, 0, 0, 1])).toEqual([6, 10, 2, 0]);
      expect(await fetched([-1, 0, 0, 0], [1, 0, 1, 0], [0, 2, 0, 0], [0, 0, 2, 0])).toEqual([0, 0, 0, 0]);
    });

    test("with no robustness, a cube has no seventh face", async () => {
      const images = {
        1: { type: "cube", format: "r32uint", width: 1, height: 1, depth: 6, levels: [words([1, 2, 3, 4, 5, 6])] },
      };
      const cube = { binding: "storage", dimension: "cube", kind: "uint", format: "r32uint" } as const;
      const result = await compute(run, { images }, (b) => {
        const face = (z: number): Record<number, Value> => computed(b, { [X]: 0, [Y]: 0, [Z]: z });
        const found = [5, 6, -1].map((z) => b.extract(access(b, Op.ImageLoad, cube, face(z)), 0));
        for (const z of [4, 6]) access(b, Op.ImageStore, cube, { ...face(z), [Data]: b.int(9) });
        return found;
      });
      expect(asWords(stored(result))).toEqual([6, 0, 0, 0]);
      expect(asWords(result.images.get(1) ?? new Uint8Array())).toEqual([1, 2, 3, 4, 9, 6]);
    });
  },
  { profile: { ...DESKTOP, robustAccess: false } },
);

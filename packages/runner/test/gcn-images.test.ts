import { TEXEL_FORMATS } from "@shaderlift/interpreter";
import { expect, test } from "vitest";
import { imageView, samplerOf } from "../src/guests/gcn-descriptors.ts";
import { GcnImages } from "../src/guests/gcn-images.ts";
import { GuestMemory } from "../src/run/memory.ts";

/** A descriptor from its fields, by their first bits. */
function descriptor(fields: Record<number, number>): number[] {
  const words = Array<number>(8).fill(0);
  for (const [first, value] of Object.entries(fields)) words[Number(first) >> 5] |= value << Number(first);
  return words;
}

/** 2 by 2 texels of one byte at 0x100, packed, with the channels in order. */
const PLANE = { 0: 1, 52: 1, 64: 1, 78: 1, 96: 0o7654, 116: 31, 124: 9 };

function bind(fields: Record<number, number>, binding: "sampled" | "storage" = "sampled") {
  const memory = new GuestMemory([{ address: 0x100n, size: 64, data: Uint8Array.from({ length: 64 }, (_, at) => at) }]);
  const images = new GcnImages(memory);
  const view = imageView(descriptor({ ...PLANE, ...fields }), { binding });
  return { memory, images, texture: view && images.texture(view, binding === "storage") };
}

test("rows lie a pitch apart, and stores go back between the padding", () => {
  const { memory, images, texture } = bind({ 116: 8, 141: 3 }, "storage");
  expect(texture?.levels).toEqual([Uint8Array.of(0, 1, 4, 5)]);
  texture?.levels[0].set([99], 3);
  memory.write(0x100n, Uint8Array.of(77));
  images.writeBack();
  expect([...memory.read(0x100n, 7)]).toEqual([77, 1, 2, 3, 4, 99, 6]);
});

test("a view takes its levels and layers from a packed array", () => {
  const array = { 124: 13, 128: 2, 112: 1, 160: 1, 173: 2 };
  expect(bind(array).texture).toMatchObject({
    depth: 2,
    levels: [Uint8Array.of(4, 5, 6, 7, 8, 9, 10, 11), Uint8Array.of(13, 14)],
  });
  expect(bind({ ...array, 108: 1 }).texture).toMatchObject({ width: 1, height: 1, levels: [Uint8Array.of(13, 14)] });
});

test("selects name the hardware's channels, lowest bits first", () => {
  expect(bind({ 52: 10, 96: 0o1056 }).texture?.swizzle).toEqual(["b", "g", "0", "1"]);
  expect(bind({ 52: 16 }).texture).toMatchObject({ format: "b5g6r5unorm", swizzle: ["b", "g", "r", "a"] });
});

test("every texel format has a T#, but those that are another one with other selects", () => {
  const reached = new Set<string | undefined>();
  for (let code = 0; code < 2048; code++) {
    try {
      reached.add(
        imageView(descriptor({ ...PLANE, 52: code & 1023 }), { binding: "sampled", compare: code > 1023 })?.shape
          .format,
      );
    } catch (error) {
      expect(String(error)).toContain("data format");
    }
  }
  expect([...TEXEL_FORMATS.keys()].filter((name) => !reached.has(name))).toEqual([
    "bgra8unorm",
    "bgra8unorm-srgb",
    "stencil8",
  ]);
});

test("a null T# is no image, and a tiled one is refused", () => {
  expect(bind({ 124: 0 }).texture).toBeUndefined();
  expect(() => bind({ 116: 14 })).toThrow("tile index 14");
});

test("an S# gives its sampler", () => {
  const words = descriptor({ 0: 1, 3: 6, 6: 2, 12: 3, 32: 0x80, 44: 0x300, 64: 0x3f00, 84: 1, 90: 2, 126: 2 });
  expect(samplerOf(words, { compare: true })).toEqual({
    magFilter: "linear",
    minFilter: "nearest",
    mipFilter: "linear",
    wrap: ["mirror", "border", "clamp"],
    compare: "less-equal",
    borderColor: [1, 1, 1, 1],
    lodBias: -1,
    minLod: 0.5,
    maxLod: 3,
    unnormalized: false,
  });
});

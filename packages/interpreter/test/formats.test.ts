import { expect, test } from "vitest";
import { levelBytes, TEXEL_FORMATS, texelFormat } from "../src/index.ts";

const fromHex = (hex: string): DataView =>
  new DataView(Uint8Array.from(hex.match(/\w\w/g) ?? [], (byte) => Number.parseInt(byte, 16)).buffer);

function decode(name: string, hex: string, index = 0): number[] {
  const texel = new Float64Array(4);
  texelFormat(name).decode(fromHex(hex), 0, texel, index);
  return [...texel.subarray(0, texelFormat(name).channels)];
}

const near = (values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 5));

test.each<[string, string, number[]]>([
  ["rgba8unorm", "00 33 66 ff", [0, 0.2, 0.4, 1]],
  ["bgra8unorm", "00 33 66 ff", [0.4, 0.2, 0, 1]],
  ["rgba8snorm", "80 81 7f 00", [-1, -1, 1, 0]],
  ["rgba8unorm-srgb", "0a 80 ff 33", [0.003035, 0.215861, 1, 0.2]],
  ["rg16sint", "0080 ff7f", [-32768, 32767]],
  ["rg16float", "003c 00c1", [1, -2.5]],
  ["rg32uint", "ffffffff 01000000", [0xffff_ffff, 1]],
  ["rgb10a2uint", "01 08 30 c0", [1, 2, 3, 3]],
  ["rg11b10ufloat", "c0 03 20 70", [1, 2, 0.5]],
  ["rgb9e5ufloat", "00 01 01 80", [1, 0.5, 0]],
  ["b5g6r5unorm", "00 f8", [1, 0, 0]],
])("%s reads %s", (name, hex, expected) => expect(decode(name, hex)).toEqual(near(expected)));

test.each<[string, number[], string]>([
  ["rgba8unorm", [-1, 0.2, 7, Number.NaN], "00 33 ff 00"],
  ["rg8snorm", [-2, 1], "81 7f"],
  ["rgba8unorm-srgb", [0.215861, -1, 2, 0.2], "80 00 ff 33"],
  ["rg16float", [1 + 2 ** -11, 65520], "003c 007c"],
  ["rg11b10ufloat", [1, 2, 0.5], "c0 03 20 70"],
  ["rg11b10ufloat", [1e9, -1, 2 ** -19], "bf 07 40 00"],
  ["r32sint", [-2], "fe ff ff ff"],
])("%s writes %j", (name, values, hex) => {
  const format = texelFormat(name);
  const view = new DataView(new ArrayBuffer(format.bytes));
  format.encode?.(view, 0, Float64Array.from(values));
  expect(new Uint8Array(view.buffer)).toEqual(new Uint8Array(fromHex(hex).buffer));
});

test("every format that can be written gives its bytes back", () => {
  for (const [name, format] of TEXEL_FORMATS) {
    if (!format.encode) continue;
    const stored = Uint8Array.from({ length: format.bytes }, (_, at) => 0x31 + 3 * at);
    const written = new Uint8Array(format.bytes);
    const texel = new Float64Array(4);
    format.decode(new DataView(stored.buffer), 0, texel, 0);
    format.encode(new DataView(written.buffer), 0, texel);
    expect(written, name).toEqual(stored);
  }
});

test.each<[string, string, number, number[]]>([
  ["bc1-rgba-unorm", "00f8 1f00 e4000000", 1, [0, 0, 1, 1]],
  ["bc1-rgba-unorm", "00f8 1f00 e4000000", 2, [2 / 3, 0, 1 / 3, 1]],
  ["bc1-rgba-unorm", "1f00 00f8 e4000000", 2, [0.5, 0, 0.5, 1]],
  ["bc1-rgba-unorm", "1f00 00f8 e4000000", 3, [0, 0, 0, 0]],
  ["bc2-rgba-unorm", "0030000000000000 1f00 00f8 e4000000", 3, [2 / 3, 0, 1 / 3, 0.2]],
  ["bc3-rgba-unorm", "ff00 000000000040 00f8 1f00 00000000", 15, [1, 0, 0, 6 / 7]],
  ["bc4-r-unorm", "00ff 100000000000", 1, [0.2]],
  ["bc5-rg-snorm", "817f 060000000000 817f 070000000000", 0, [-1, 1]],
])("%s block %s, texel %i", (name, hex, index, expected) => expect(decode(name, hex, index)).toEqual(near(expected)));

test("levels shrink to whole blocks, and only a 3D image loses slices", () => {
  const shape = { width: 10, height: 3, depth: 4 };
  expect(levelBytes({ ...shape, dimension: "2d", format: "bc1-rgba-unorm" }, 1)).toBe(2 * 1 * 4 * 8);
  expect(levelBytes({ ...shape, dimension: "3d", format: "r16float" }, 1)).toBe(5 * 1 * 2 * 2);
  expect(() => texelFormat("constructor")).toThrow("not supported");
});

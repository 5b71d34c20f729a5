import { ShaderError } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import { describe, expect, it } from "vitest";
import { decompressLzx } from "../src/containers/lzx.ts";
import { assembleXenos, isXenos, liftXenos, readXenos, xenosDumpStage } from "../src/index.ts";
import { bigWords, count, join, swapped, words } from "./support.ts";

const CODE = assembleXenos(`exec
  vfetch_full r1, r0.x, vf0
alloc position
exece
  mad oPos, r1, c4, c255
  max o0, r1, r1`);

const CONSTANT_TABLE = join(bigWords([0, 28, 0, 0, 1, 28, 0, 0, 48, 0x2_0004, 0x1_0000, 0, 0]), "scale\0\0\0");
const LITERAL_TABLE = bigWords([0, 0, 0, 0, 24, 0xff_0004, 0, 0, 0x2324_0001, 0x01_0203, 0]);
// One element, COLOR1 in slot 2, and one interpolator, TEXCOORD3 in o0.
const RECORD = bigWords([16, CODE.length, 0, 0, 0, 1 << 5, 0, 1, 0, 0x1_a002, 0xf053]);
const LITERALS = [0x3f80_0000, 0x4000_0000, 0x4040_0000, 0x4080_0000];

function container(): Uint8Array {
  const literalsAt = 36 + CONSTANT_TABLE.length;
  const recordAt = literalsAt + LITERAL_TABLE.length;
  const header = [0x102a_1101, recordAt + RECORD.length, 16 + CODE.length, 0, 36, literalsAt, recordAt, 0, 0];
  return join(bigWords(header), CONSTANT_TABLE, LITERAL_TABLE, RECORD, bigWords(LITERALS), CODE);
}

const CONTAINER = container();
const EFFECT = join(bigWords([0xfeff_0901, 0x102a_1100, CONTAINER.length]), CONTAINER);

function xnb(flags: number, body: Uint8Array): Uint8Array {
  return join("XNBx\x05", [flags], words([10 + body.length]), body);
}

/** LZX's bit stream, from values and their widths. */
function bitStream(...fields: [value: number, bits: number][]): Uint8Array {
  const digits = fields.map(([value, bits]) => value.toString(2).padStart(bits, "0")).join("");
  const halves = (digits.match(/.{1,16}/g) ?? []).map((half) => Number.parseInt(half.padEnd(16, "0"), 2));
  return new Uint8Array(Uint16Array.from(halves).buffer);
}

const STORED = join(bitStream([0, 1], [3, 3], [EFFECT.length, 24]), words([1, 1, 1]), EFFECT);
const half = (value: number): number[] => [value >> 8, value & 255];
const PACKED_XNB = xnb(0x80, join(words([EFFECT.length]), [0xff], half(EFFECT.length), half(STORED.length), STORED));
const CACHE = join("XESH\x20\x20\x12\x19", words([2, 1, CODE.length / 4]), CODE);

it.each([
  ["container", CONTAINER, undefined],
  ["effect", EFFECT, "vs0"],
  ["xnb", xnb(0, EFFECT), "vs0"],
  ["xnb", PACKED_XNB, "vs0"],
  ["xsh", CACHE, "0000000100000002"],
  ["code", CODE, undefined],
  ["code", swapped(CODE), undefined],
])("finds the code in a file of format %s", (format, bytes, name) => {
  expect(isXenos(bytes)).toBe(true);
  const shaders = readXenos(bytes);
  expect(shaders).toMatchObject([{ format, stage: "vertex", code: CODE }]);
  expect(shaders[0].name).toBe(name);
  for (let length = 0; length < bytes.length; length++) {
    expect(() => readXenos(bytes.subarray(0, length))).toThrow(ShaderError);
  }
});

it("takes a dump's stage from its name", () => {
  expect(["shader_1F.ucode.bin.frag", "a.VS.bin", "a.bin"].map(xenosDumpStage)).toEqual([
    "fragment",
    "vertex",
    undefined,
  ]);
});

it("unpacks LZX literals, new matches and repeated ones", () => {
  // Under this code for lengths, a 0 bit leaves one at 0 and a 1 bit makes it 2.
  const lengths = (size: number, used: number[]): [number, number][] => [
    ...Array.from({ length: 20 }, (_, symbol): [number, number] => [symbol === 0 || symbol === 15 ? 1 : 0, 4]),
    ...Array.from({ length: size }, (_, symbol): [number, number] => [Number(used.includes(symbol)), 1]),
  ];
  const [a, b, repeatThree, fourFromSlotFour] = [0, 1, 2, 3].map((code): [number, number] => [code, 2]);
  const tables = [...lengths(256, [97, 98]), ...lengths(256, [1, 4 * 8 + 2]), ...lengths(249, [])];
  const packed = bitStream([0, 1], [1, 3], [11, 24], ...tables, a, b, b, fourFromSlotFour, [1, 1], a, repeatThree);
  expect(Buffer.from(decompressLzx([{ packed, bytes: 11 }])).toString()).toBe("abbabbaabaa");
});

describe("a container", () => {
  const [shader] = readXenos(CONTAINER);

  it("gives its literals and names", () => {
    expect(shader.literals).toEqual([{ first: 255, words: LITERALS }]);
    expect(shader.loopLiterals).toEqual(new Map([[1, 0x01_0203]]));
    const { uses, info } = liftXenos(shader);
    expect(uses.buffers).toMatchObject([{ members: [{ name: "scale", offset: 64, bytes: 16 }] }]);
    expect(uses.bufferUsage[0].extent).toBe(80);
    expect(info.inputs).toEqual({ [Slot.Generic]: { name: "COLOR1" } });
    expect(info.outputs).toEqual({ [Slot.Generic + 4 * 3]: { name: "TEXCOORD3" } });
  });

  it("fetches from memory under a vertex declaration", () => {
    const element = { semantic: "color1", type: "float2", stream: 1, offset: 4, stride: 12 } as const;
    const program = liftXenos(shader, { vertexDeclaration: [element] });
    expect(program.uses.inputSlots).toEqual([Slot.VertexIndex]);
    expect(program.uses.buffers.map(({ name }) => name)).toContain("vf1");
    expect(count(program, Op.LoadConstant)).toBe(1 + 2 + 3);
    expect(() => liftXenos(shader, { vertexDeclaration: [{ ...element, offset: 2 }] })).toThrow("whole words");
  });

  it("has a semantic at one location, whichever register holds it", () => {
    const code = assembleXenos("exece\nmax oC0, r5, r5");
    const pixel = { format: "container", stage: "fragment", code, interpolators: new Map([[5, "TEXCOORD3"]]) } as const;
    expect(liftXenos(pixel).uses.inputSlots).toEqual(liftXenos(shader).uses.outputSlots.slice(4));
    expect(liftXenos(pixel, { locations: { TEXCOORD3: 0 } }).uses.inputSlots[0]).toBe(Slot.Generic);
  });
});

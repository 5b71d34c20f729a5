import { ShaderError } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import { count } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";
import { decompressLzx } from "../src/containers/lzx.ts";
import { assembleXenos, isXenos, liftXenos, readXenos, xenosDumpStage } from "../src/index.ts";
import { CACHE, CODE, CODED, CONTAINER, EFFECT, LITERALS, PACKED_XNB, xnb } from "./sample-files.ts";
import { swapped } from "./support.ts";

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
  expect(Buffer.from(decompressLzx([{ packed: CODED, bytes: 11 }])).toString()).toBe("abbabbaabaa");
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

import type { Program } from "@shaderlift/ir";
import { Mask, Op, Space } from "@shaderlift/ir/opcodes";
import { bytesOf, count } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { kernel, lifted, perThread, results, runCompute, shaderOf } from "./run.ts";

const FIRST = "MOV R12, c[0x0][0x140]; MOV R13, c[0x0][0x144];";

function usesGlobalSpace({ uses }: Program): boolean {
  return uses.forms.some((form) => (form & 0xff) === Op.Store && (form & Mask.Space) === Space.Global);
}

describe("global addresses", () => {
  const loop = (step: string): string => `${FIRST}
    top: IADD R0, R0, 0x1; STG.E [R12+0x4], R0; ${step}
    ISETP.LT.AND P0, PT, R0, R4, PT; @P0 BRA top; EXIT;`;

  test("a pointer that a loop advances stays in its buffer", () => {
    const { program, buffers } = runCompute(
      `MOV R4, c[0x2][0x0]; ${loop("IADD R12.CC, R12, 0x8; IADD.X R13, R13, RZ;")}`,
      [3],
    );
    expect(buffers[0].slice(0, 7)).toEqual([0, 1, 0, 2, 0, 3, 0]);
    expect(usesGlobalSpace(program)).toBe(false);
  });

  test("one that a loop moves to another buffer does not", () => {
    const { program, buffers } = runCompute(
      `MOV R4, c[0x2][0x0]; ${loop("MOV R12, c[0x0][0x150]; MOV R13, c[0x0][0x154];")}`,
      [3],
    );
    expect(buffers.map((words) => words[1])).toEqual([1, 3]);
    expect(usesGlobalSpace(program)).toBe(true);
  });

  test.each([
    [
      "the same buffer",
      "@P0 IADD R12.CC, R12, 0x4; @P0 IADD.X R13, R13, RZ;",
      [
        [0, 9],
        [0, 0],
      ],
      false,
    ],
    [
      "two buffers",
      "@P0 MOV R12, c[0x0][0x150]; @P0 MOV R13, c[0x0][0x154];",
      [
        [0, 0],
        [9, 0],
      ],
      true,
    ],
  ])("a choice between pointers into %s", (_, choice, expected, global) => {
    const source = `${FIRST} ISETP.NE.AND P0, PT, RZ, c[0x2][0x0], PT; ${choice} MOV R0, 0x9; STG.E [R12], R0; EXIT;`;
    const { program, buffers } = runCompute(source, [1]);
    expect(buffers.map((words) => words.slice(0, 2))).toEqual(expected);
    expect(usesGlobalSpace(program)).toBe(global);
  });

  test("a pointer that passes through memory is followed at run time", () => {
    const source = `${FIRST} STS.64 [0x8], R12; LDS.64 R14, [0x8]; MOV R0, 0x9; STG.E [R14+0x8], R0; EXIT;`;
    expect(runCompute(source).buffers[0][2]).toBe(9);
  });

  test("an access past a buffer's size does nothing", () => {
    const source = `${FIRST} MOV R0, 0x9; STG.E [R12+0x4f0], R0; LDG.E R0, [R12+0x4f0];`;
    expect(
      runCompute(kernel(source))
        .buffers.flat()
        .every((word) => word === 0),
    ).toBe(true);
  });
});

describe("narrow and wide accesses", () => {
  test.each([
    ["S", "[R5", ""],
    ["L", "[R5", ""],
    ["G.E", "[R12", `${FIRST} IADD R12.CC, R12, R5; IADD.X R13, R13, RZ;`],
  ])("LD%s and its store", (space, at, prepare) => {
    const source = `${prepare} ST${space} ${at}], R4; ST${space}.U8 ${at}+0x1], R6; ST${space}.U16 ${at}+0x6], R4;
      LD${space}.64 R0, ${at}]; LD${space}.S8 R2, ${at}+0x1]; LD${space}.U16 R3, ${at}+0x2];`;
    expect(results(source, [0x1122_3344, 32, 0x180])).toEqual([0x1122_8044, 0x3344_0000, 0xffff_ff80, 0x1122]);
  });

  test("shared memory out of bounds reads as zeros", () => {
    expect(results("STS.128 [RZ], R4; STS.128 [R5], R4; LDS.128 R0, [R5];", [1, 256, 3, 4])).toEqual([0, 0, 0, 0]);
  });
});

describe("constant buffers", () => {
  test("LDC.IS adds the upper half of its index to the bank", () => {
    const state = { constantBuffers: { 3: bytesOf([30, 31]), 4: bytesOf([40, 41]) } };
    expect(
      perThread("S2R R12, SR_TID.X; SHL R12, R12, 0x10; LDC.IS R0, c[0x2][R12+0x4];", 4, [20, 21], { state }),
    ).toEqual([21, 31, 41, 0]);
  });

  test("a computed bank takes one binding, and reads zeros past its end", () => {
    const state = { constantBuffers: { 3: bytesOf([3, 0x30, 0x300]) } };
    const source = `S2R R12, SR_TID.X; SHL R12, R12, 0x10;
      LDC.IS R0, c[0x2][R12]; LDC.IS R1, c[0x2][R12+0x4]; LDC.IS R12, c[0x2][R12+0x8]; LDC.IS R2, c[0x2][R12];
      IADD3 R0, R0, R1, R12; IADD R0, R0, R2;`;
    expect(perThread(source, 3, [0x1000, 0x20, 4], { state })).toEqual([0x1044, 0x333, 0x1000]);
    expect(lifted(shaderOf(`${source} STL [RZ], R0; EXIT;`)).uses.buffers).toHaveLength(1);
  });

  test.each([
    ["LDC.IS R0, c[0xc][R12+0x4];", [121, 131, 141, 0, 0, 171, 0, 0]],
    ["LDC.ISL R0, c[0xc][R12+0x4];", [121, 131, 0, 0, 0, 0, 0, 0]],
    ["LDC.IS R0, c[0xc][R12+-0x4];", [0, 0, 0, 0, 0, 0, 0, 0]],
    ["LOP.OR R12, R12, 0xfffc; LDC.IL R0, c[0xc][R12+0x4];", [130, 140, 0, 0, 170, 0, 0, 0]],
    ["LDC.IS R0, c[0x0][R12+0x4];", [0, 11, 0, 0, 0, 0, 0, 0]],
  ])("%s", (load, expected) => {
    const constantBuffers = Object.fromEntries([12, 13, 14, 17].map((n) => [n, bytesOf([10 * n, 10 * n + 1])]));
    const setup = { state: { constantBuffers }, shader: { literals: { 1: Uint8Array.of(0, 0, 0, 0, 11) } } };
    expect(perThread(`S2R R12, SR_TID.X; SHL R12, R12, 0x10; ${load}`, 8, [], setup)).toEqual(expected);
  });

  test("the compiler's literals become constants", () => {
    const shader = { literals: { 1: bytesOf([5, 6]) } };
    const { program, buffers } = runCompute(
      "MOV R0, c[0x1][0x4]; LDC.64 R2, c[0x0][0x140]; STG.E [R2], R0; EXIT;",
      [],
      { shader },
    );
    expect([buffers[0][0], count(program, Op.LoadConstant)]).toEqual([6, 1]);
  });
});

describe("atomics", () => {
  test("wrap, compare and count in lane order", () => {
    expect(perThread("MOV R12, 0x2; ATOMS.INC R0, [0x4], R12;", 5)).toEqual([0, 1, 2, 0, 1]);
    expect(perThread("S2R R12, SR_TID.X; IADD R13, R12, 0x2; ATOMS.CAS R0, [0x4], R12, R13;", 5)).toEqual([
      0, 2, 2, 4, 4,
    ]);
  });

  test("leave memory alone where the unit lacks the operation", () => {
    const source = `${FIRST} STG.E [R12+0x40], R4; ATOM.E.INC.S32 R0, [R12+0x40], R5; LDG.E R1, [R12+0x40];`;
    expect(results(source, [7, 255]).slice(0, 2)).toEqual([7, 7]);
  });
});

// ptxas branches on it, since ATOM cannot reach shared memory.
test.each([
  [0x100_0008, 0, true],
  [0x100_0008, 7, false],
  [0x200_0008, 0, false],
  [0xff_fffc, 0, true],
  [0x1ff_fffc, 0, false],
])(
  "the predicate of LEA tells whether 4 past %i, with upper word %i, is outside shared memory",
  (low, high, inside) => {
    const bank = new Uint8Array(0x200);
    bank.set(bytesOf([0x100_0000, 0x200_0000]));
    bank.set(bytesOf([0x10, 7]), 0x140);
    const source = `LEA R12.CC, R4, 0x4; BRA next; next: LEA.HI.X P0, R13, R4, RZ, R5; MOV R0, 0x1; @!P0 MOV R0, 0x2;`;
    const setup = { shader: { driver: "cuda" as const }, state: { constantBuffers: { 0: bank } } };
    expect(results(source, [low, high], setup)[0]).toBe(inside ? 2 : 1);
  },
);

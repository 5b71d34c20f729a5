import { Op, Slot } from "@shaderlift/ir/opcodes";
import { bytesOf, count } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { headerOf } from "./header.ts";
import { lifted, runDraw, shaderOf } from "./run.ts";

/** Offsets of header bytes. */
const GENERIC_INPUTS = 24;
const GENERIC_OUTPUTS = 54;
const TARGETS = 72;

const COPY = "ALD.128 R0, a[0x80]; AST.128 a[0x70], R0; ALD.128 R4, a[0x90]; AST.128 a[0x80], R4; EXIT;";
const VERTEX = shaderOf(COPY, "vertex", { header: headerOf("vertex", { [GENERIC_OUTPUTS]: 0xf }) });

/** A triangle over the whole target, whose w is 1, 2 and 4, and a varying whose x is 0, 8 and 0. */
const ATTRIBUTES = [
  [-1, -1, 0, 1, 6, -2, 0, 2, -4, 12, 0, 4],
  [0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0],
];

/** At a pixel of a target of two by two: 1 / w, and the varying divided by w. */
function interpolated(x: number, y: number): { inverseW: number; divided: number } {
  const [second, third] = [(x + 0.5) / 4, (y + 0.5) / 4];
  return { inverseW: 1 - second - third + second / 2 + third / 4, divided: (second * 8) / 2 };
}

function fragment(source: string, bytes: Record<number, number> = {}): ReturnType<typeof shaderOf> {
  return shaderOf(source, "fragment", {
    header: headerOf("fragment", { [GENERIC_INPUTS]: 0xaa, [TARGETS]: 0xf, ...bytes }),
  });
}

const closeTo = (...values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 5) as unknown);
const W = "IPA.PASS R8, a[0x7c], RZ; MUFU.RCP R8, R8;";

describe("fragment inputs", () => {
  test("IPA.PASS of a perspective input gives it divided by w", () => {
    const shader = fragment(
      `${W} IPA.PASS R0, a[0x80], RZ; IPA R1, a[0x80], R8; FMUL.FTZ R2, R8, R0; IPA.PASS R3, a[0x7c], RZ; EXIT;`,
    );
    const { inverseW, divided } = interpolated(1, 0);
    const { color0 } = runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 2 });
    expect(color0.slice(4, 8)).toEqual(closeTo(divided, divided / inverseW, divided / inverseW, inverseW));
  });

  test("the division by w and its undoing cancel", () => {
    const program = lifted(fragment(`${W} IPA R0, a[0x80], R8; IPA.PASS R1, a[0x84], RZ; FMUL R1, R1, R8; EXIT;`));
    expect(program.uses.inputSlots).toEqual([Slot.Generic, Slot.Generic + 1]);
  });

  test("the header says how each location is interpolated", () => {
    const shader = fragment("IPA.PASS R0, a[0x80], RZ; IPA.CONSTANT R1, a[0x90], RZ; EXIT;", {
      [GENERIC_INPUTS]: 3,
      [GENERIC_INPUTS + 1]: 1,
    });
    expect(lifted(shader).info.inputs).toEqual({
      [Slot.Generic]: { interpolation: "linear" },
      [Slot.Generic + 4]: { interpolation: "flat" },
    });
    expect(runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 2 }).color0[4]).toBeCloseTo((8 * 1.5) / 4);
  });

  test("without a header, what IPA.CONSTANT reads is flat, and the rest is perspective", () => {
    const shader = shaderOf("IPA.PASS R0, a[0x80], RZ; IPA.CONSTANT R1, a[0x90], RZ; EXIT;", "fragment");
    expect(lifted(shader).info.inputs).toEqual({ [Slot.Generic + 4]: { interpolation: "flat" } });
    const { color0 } = runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 2 });
    expect(color0[4]).toBeCloseTo(interpolated(1, 0).divided);
  });

  test("shuffles within a quad become derivatives", () => {
    const shader = fragment(`${W} IPA R4, a[0x80], R8;
      SHFL.BFLY PT, R0, R4, 0x1, 0x1c03; FSWZADD R0, R0, R4, PNNPPNNP;
      SHFL.BFLY PT, R1, R4, 0x2, 0x1c03; FSWZADD R1, R1, R4, PNPNNPNP; EXIT;`);
    const at = (x: number, y: number): number => interpolated(x, y).divided / interpolated(x, y).inverseW;
    const { color0 } = runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 2 });
    expect(color0.slice(12, 14)).toEqual(closeTo(at(1, 1) - at(0, 1), at(1, 1) - at(1, 0)));
    const program = lifted(shader);
    expect([count(program, Op.QuadShuffle), program.uses.inputSlots]).toEqual([0, [Slot.Generic]]);
  });
});

describe("fragment outputs", () => {
  test("take four registers for each target in use, and the depth follows the mask's place", () => {
    const moves = Array.from({ length: 10 }, (_, index) => `FADD R${index}, RZ, ${(index + 1) / 16};`).join("\n");
    const shader = fragment(`${moves} EXIT;`, { [TARGETS]: 0x01, [TARGETS + 1]: 0x0a, 76: 2 });
    const { color0, color2, depth } = runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 1 });
    expect([color0[0], color2[1], color2[3], depth[0]]).toEqual([1 / 16, 6 / 16, 8 / 16, 10 / 16]);
  });

  const set = (...registers: number[]): string =>
    registers.map((index) => `MOV R${index}, c[0x2][0x${4 * index}0];`).join("");
  const loop = (body: string): string =>
    `MOV R20, RZ;\ntop:\n${body} IADD R20, R20, 0x1; ISETP.LT.AND P0, PT, R20, c[0x2][0x0], PT; @P0 BRA top;`;
  test.each([
    ["one target", set(0, 1, 2, 3), 1, false],
    ["temporaries", `${set(4, 5)} FADD R0, R4, R5;`, 1, false],
    ["three targets", set(0, 7, 8), 3, false],
    ["eight targets", set(0, 4, 8, 12, 16, 20, 24, 28, 32), 8, false],
    ["two targets and the depth", set(0, 4, 9), 2, true],
    ["the depth alone", set(1), 0, true],
    ["a component that follows from another", `${set(0)} FMUL R1, R0, R0;`, 1, false],
    ["a stray register", set(0, 12), 1, false],
    ["a sum over a loop", `${set(0)} ${loop("FADD R4, R4, c[0x2][0x4];")}`, 2, false],
    ["a pointer that a loop moves", loop("LDC R8, c[0x2][R4]; FADD R0, R0, R8; IADD R4, R4, 0x4;"), 1, false],
  ])("with no header, are the registers that are left unread: %s", (_, source, targets, depth) => {
    const { outputSlots } = lifted(shaderOf(`${source} EXIT;`, "fragment")).uses;
    const colors = Array.from({ length: 4 * targets }, (_, at) => Slot.Generic + at);
    expect(outputSlots).toEqual(depth ? [Slot.Depth, ...colors] : colors);
  });

  test("a sample mask follows the targets, and a pixel that it leaves out is not written", () => {
    const source = "FADD R0, RZ, 0.5; IPA.PASS R4, a[0x70], RZ; F2I.U32.F32.TRUNC R4, R4; EXIT;";
    const { color0 } = runDraw([VERTEX, fragment(source, { 76: 1 })], { attributes: ATTRIBUTES, size: 2 });
    expect([color0[0], color0[4]]).toEqual([0, 0.5]);
  });

  test("KIL leaves a helper for the derivatives of its quad", () => {
    const shader = fragment(`IPA.PASS R4, a[0x70], RZ; FSETP.LT.AND P0, PT, R4, 1, PT; @P0 KIL;
      SHFL.BFLY PT, R0, R4, 0x1, 0x1c03; FSWZADD R0, R0, R4, PNNPPNNP; EXIT;`);
    const { color0 } = runDraw([VERTEX, shader], { attributes: ATTRIBUTES, size: 2 });
    expect([color0[0], color0[4]]).toEqual([0, 1]);
  });
});

describe("vertex stages", () => {
  const POINTS = [
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    [21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32],
  ];
  const vertexAt = (index: string): string =>
    `S2R R20, SR_INVOCATION_INFO; LOP.AND R21, R20, 0xff; BFE.U32 R20, R20, 0x810; XMAD R20, R20, R21, ${index}; ISBERD R20, [R20];`;

  test("attributes can be indexed", () => {
    const source = `MOV R4, c[0x2][0x0]; SHL R4, R4, 0x4; AL2P R5, R4, 0x84; ALD.PHYS R0, a[R5];
      AL2P.O R5, R4, 0x88; AST.PHYS a[R5], R0; EXIT;`;
    const shader = shaderOf(source, "vertex", {
      header: headerOf("vertex", { [GENERIC_INPUTS]: 0xff, [GENERIC_OUTPUTS]: 0xff }),
    });
    const { varying1 } = runDraw([shader], { attributes: POINTS, state: { constantBuffers: { 2: bytesOf([1]) } } });
    expect([varying1[2], varying1[6]]).toEqual([22, 26]);
  });

  test("both halves of a dual vertex program run", () => {
    const prologue = shaderOf(
      "ALD R0, a[0x80]; FSETP.GT.AND P0, PT, R0, 2, PT; @P0 EXIT; AST a[0x70], R0; EXIT;",
      "vertex",
    );
    const shader = shaderOf("ALD R0, a[0x90]; AST a[0x80], R0; EXIT;", "vertex", { prologue });
    const { position, varying0 } = runDraw([shader], { attributes: POINTS });
    expect([position[0], varying0[0], varying0[4]]).toEqual([1, 21, 25]);
  });

  test("the state says which distances cull", () => {
    const shader = shaderOf("AST.96 a[0x2c0], R0; EXIT;", "vertex");
    expect(lifted(shader, { cullDistances: 0b010 }).uses.outputSlots).toEqual([
      Slot.ClipDistance,
      Slot.ClipDistance + 1,
      Slot.CullDistance,
    ]);
  });

  test("a control shader reads its neighbour's output behind a barrier that it never asked for", () => {
    const control = shaderOf(
      `S2R R8, SR_INVOCATION_ID; ${vertexAt("R8")} ALD R0, a[0x80], R20; AST a[0x80], R0;
       ISETP.NE.AND P0, PT, R8, RZ, PT; @P0 EXIT;
       S2R R9, SR_LANEID; IADD R9, R9, -R8; IADD R9, R9, 0x2; ALD.O R0, a[0x80], R9; AST.P a[0x20], R0;
       MOV32I R0, 0x3f800000; MOV R1, R0; MOV R2, R0; MOV R3, R0; AST.P.128 a[RZ], R0; AST.P a[0x10], R0; EXIT;`,
      "tessControl",
      { header: headerOf("tessControl", { 11: 3 }) },
    );
    const evaluation = shaderOf("ALD.P R0, a[0x20]; AST a[0x80], R0; EXIT;", "tessEval", {
      header: headerOf("tessEval"),
    });
    expect(runDraw([VERTEX, control, evaluation], { attributes: POINTS, topology: "patches" }).varying0[0]).toBe(29);
    const program = lifted(control);
    expect([count(program, Op.Barrier), program.uses.inputSlots.includes(Slot.LaneIndex)]).toEqual([1, false]);
  });

  test("a geometry shader's input is guessed from the vertices that it reads", () => {
    const header = headerOf("geometry", { 15: 1, 16: 1 });
    const inputOf = (vertex: number): unknown => {
      const source = `MOV R8, ${vertex}; ${vertexAt("R8")} ALD R0, a[0x70], R20; AST a[0x70], R0; OUT.EMIT R1, RZ, RZ; EXIT;`;
      return lifted(shaderOf(source, "geometry", { header })).info.geometry?.input;
    };
    expect([2, 3, 5].map(inputOf)).toEqual(["triangles", "lines-adjacency", "triangles-adjacency"]);
  });

  test("only stream 0 goes on, whether the stream is fixed or computed", () => {
    const emit = (value: number, stream: string): string =>
      `FADD R0, RZ, ${value}; AST a[0x80], R0; OUT.EMIT R1, R1, ${stream};`;
    const source = `${emit(1, "0x1")} ${emit(2, "RZ")} ${emit(3, "c[0x2][0x0]")} ${emit(4, "c[0x2][0x4]")} EXIT;`;
    const header = headerOf("geometry", { 15: 1, 16: 4, [GENERIC_OUTPUTS]: 1 });
    const state = { topology: "triangles", constantBuffers: { 2: bytesOf([3, 0]) } } as const;
    const { varying0 } = runDraw([VERTEX, shaderOf(source, "geometry", { header })], { attributes: POINTS, state });
    expect(varying0.filter((_, at) => at % 4 === 0)).toEqual([2, 4]);
  });

  test("transform feedback comes from the state, and is a dependency", () => {
    const feedback = [{ slot: Slot.Generic + 1, buffer: 2, offset: 4, stride: 8, stream: 0 }];
    const { info, dependencies } = lifted(VERTEX, { feedback });
    expect([info.feedback, lifted(VERTEX).info.feedback]).toEqual([feedback, undefined]);
    expect(dependencies.find(({ query }) => query === "feedback")?.answer).toBe(JSON.stringify(feedback));
  });

  test("a passthrough geometry shader emits its input", () => {
    const header = headerOf("geometry", { 3: 1, [GENERIC_INPUTS]: 0xf, [GENERIC_OUTPUTS - 1]: 0x2 });
    const shader = shaderOf("MOV R0, 0x3; AST a[0x64], R0; EXIT;", "geometry", { header });
    const { position, varying0 } = runDraw([VERTEX, shader], { attributes: POINTS, state: { topology: "triangles" } });
    expect([position, varying0]).toEqual(POINTS);
    expect(lifted(shader).uses.outputSlots).toContain(Slot.Layer);
  });
});

// What the text means is tested in the runner, on the model and on the driver. These are its shape and its limits.
import { Builder, type Program, type ShaderInfo, type Stage, shaderInfo, type Value } from "@shaderlift/ir";
import { FIRST_OPENGL_INDICES } from "@shaderlift/ir/backend";
import { f32Bits } from "@shaderlift/ir/numbers";
import { Denormals, Op, Slot, Space } from "@shaderlift/ir/opcodes";
import { range } from "@shaderlift/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { emitGlasm } from "../src/index.ts";
import { writeFloat } from "../src/text/numbers.ts";

function build(stage: Stage, body: (b: Builder) => void, info: Partial<ShaderInfo> = {}): Program {
  const b = new Builder(shaderInfo({ stage, ...info }));
  body(b);
  return b.finish();
}

const buffer = (b: Builder, block = "data", binding: "uniform" | "storage" = "storage"): number =>
  b.resources.buffer({ binding, source: { kind: "state", block } });

const instructions = (program: Program): string[] =>
  emitGlasm(program)
    .text.split("\n")
    .filter((line) => /^\w+\.[A-Z]/.test(line));

test("signs, clamps, literals, inputs and constants cost no instruction", () => {
  const program = build("fragment", (b) => {
    const scale = b.loadConstant(buffer(b, "c", "uniform"), b.int(20));
    const sum = b.fma(b.fneg(b.fabs(b.input(Slot.Generic + 5))), scale, b.float(0.1), Denormals.Flush);
    b.output(Slot.Generic, b.fsaturate(sum, Denormals.Flush));
  });
  const [multiply, ...rest] = instructions(program);
  expect(multiply.split(/[ ,;]/).sort()).toEqual(["", "-|a1.y|", "0.1", "MAD.F.PREC.SAT", "R0.x", "c0[1].y"]);
  expect(rest).toEqual(["MOV.U result.color[0].x,R0.x;"]);
});

test("a float literal reads back as the same bits", async () => {
  const bytes = new Uint8Array(32);
  const readsBack = (bits: number): boolean => {
    const text = new TextDecoder().decode(bytes.subarray(0, writeFloat(bytes, 0, bits)));
    if ((bits & 0x7fff_ffff) > 0x7f80_0000) return text === "NAN";
    return f32Bits(Number(text.replace("INF", "Infinity"))) === bits;
  };
  const powers = range(84).map((power) => f32Bits(10 ** (power - 45)));
  const examples = [...powers, 1, 1 << 31, 0x7f7f_ffff, 0x7f80_0000].flatMap((bits): [number][] => [
    [bits],
    [(bits - 1) | 0],
  ]);
  await fc.assert(fc.property(fc.noBias(fc.integer()), readsBack), { seed: 1, numRuns: 20_000, examples });
});

test("registers are used again once their values are dead", () => {
  const program = build("compute", (b) => {
    for (const at of range(10_000))
      b.store(Space.Buffer, b.zero, b.imul(b.load(Space.Buffer, b.int(4), buffer(b)), b.int(at)), buffer(b));
  });
  expect(emitGlasm(program).text).toContain("\nTEMP T,R0;\n");
});

test("an op that must keep denormals is one routine, however often it is used", () => {
  const program = build("vertex", (b) => {
    b.output(
      Slot.Position,
      range(50).reduce<Value>((sum) => b.fmul(sum, sum), b.input(Slot.Generic)),
    );
  });
  const { text } = emitGlasm(program);
  expect([text.match(/^CAL /gm)?.length, text.match(/^RET;/gm)?.length]).toEqual([50, 1]);
});

test("storage buffers start where the stage before ended, and become pointers past the last binding", () => {
  const program = build("vertex", (b) => {
    for (const block of "abc") b.store(Space.Buffer, b.zero, b.zero, buffer(b, block));
  });
  const firstIndices = { ...FIRST_OPENGL_INDICES, storageBuffers: 14 };
  const { reflection } = emitGlasm(program, undefined, { firstIndices });
  expect(reflection.buffers.map(({ index, pointer }) => [index, pointer])).toEqual([
    [14, undefined],
    [15, undefined],
    [0, true],
  ]);
});

test.each<[string, Stage, (b: Builder) => void, Partial<ShaderInfo>?]>([
  [
    "65537 instructions; GLASM has 65536",
    "compute",
    (b) => range(65_537).map(() => b.store(Space.Buffer, b.zero, b.zero, buffer(b))),
  ],
  [
    "registers; GLASM has 4096",
    "compute",
    (b) => {
      const words = range(4100).map((at) => b.load(Space.Buffer, b.int(4 * at), buffer(b)));
      for (const word of words) b.store(Space.Buffer, b.zero, word, buffer(b));
    },
  ],
  [
    "words of local memory; GLASM has 4096",
    "compute",
    (b) => b.store(Space.Buffer, b.zero, b.load(Space.Local, b.input(Slot.GroupId)), buffer(b)),
    { localBytes: 20_000 },
  ],
  ["17 inputs; GLASM has 16", "vertex", (b) => b.output(Slot.Position, b.input(Slot.Generic + 4 * 16))],
  [
    "9 storage images; GLASM has 8",
    "compute",
    (b) => {
      const elements = range(9).map((handle) => ({ image: [handle] }));
      const image = b.resources.image({ binding: "storage", dimension: "1d", kind: "uint", elements });
      b.store(Space.Buffer, b.zero, b.extract(b.image(Op.ImageSize, image, b.imageOperands()), 0), buffer(b));
    },
  ],
  ["no stencilReference output in the fragment stage", "fragment", (b) => b.output(Slot.StencilReference, b.zero)],
])("it refuses with: %s", (message, stage, body, info) => {
  const before = emitGlasm(build("vertex", (b) => b.output(Slot.Position, b.zero))).text;
  expect(() => emitGlasm(build(stage, body, info))).toThrow(message);
  expect(emitGlasm(build("vertex", (b) => b.output(Slot.Position, b.zero))).text).toBe(before);
});

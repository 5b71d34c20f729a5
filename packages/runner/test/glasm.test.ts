// What NVIDIA's assembler folds, flushes or lays out in its own way, against the interpreter.
import type { Builder, Value } from "@shaderlift/ir";
import { f16Value, f32Bits, f32Value, f64Value, joinWords } from "@shaderlift/ir/numbers";
import { Compare, Denormals, ImageOperand, Op, Rounding, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asFloats, asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { interpreterHost, type Job, type JobResult, runJob } from "../src/index.ts";
import { onGlasm } from "./hosts.ts";
import { build, COVERING, floats, jobOf, PASS_THROUGH, storage, words } from "./support.ts";

const RESULTS = 0x10_0000;

/** The top words of zeros, denormals, ordinary numbers, the largest, infinity and NaN. */
const TOPS: Record<string, readonly [Type, readonly number[]]> = {
  f16: [Type.F16, [0, 0x8000, 1, 0x8200, 0x400, 0x3c00, 0xbe01, 0x3555, 0x7bff, 0xfc00, 0x7e00]],
  f32: [
    Type.F32,
    [
      0,
      1 << 31,
      1,
      0x8040_0001,
      0x80_0001,
      0x3f80_0000,
      0xbfc0_1001,
      0x3380_0001,
      0x7f7f_ffff,
      0xff80_0000,
      0x7fc0_0000,
    ],
  ],
  f64: [
    Type.F64,
    [
      0,
      1 << 31,
      1,
      0x8008_0000,
      0x3800_0001,
      0x3ff0_0000,
      0xbff8_0001,
      0x3fd5_5555,
      0x7fef_ffff,
      0xfff0_0000,
      0x7ff8_0000,
    ],
  ],
};

/** Each result with its type. */
function floatResults(b: Builder, type: Type, mode: Denormals, x: Value, y: Value, literals: Value[]): [Value, Type][] {
  const seconds = [y, x, b.fneg(b.fabs(y, type), type), ...literals];
  const own = seconds.flatMap((other) => [
    b.fadd(x, other, mode, type),
    b.fsub(x, other, mode, type),
    b.fmul(x, other, mode, type),
    b.fma(x, other, y, mode, type),
    b.fmin(x, other, mode, type),
    b.fmax(x, other, mode, type),
  ]);
  own.push(b.fsaturate(x, mode, type), b.fsaturate(b.fmul(y, x, mode, type), mode, type));
  const roundings = range(4).map((at) => at * Rounding.Down);
  own.push(...roundings.map((rounding) => b.fround(x, rounding | mode, type)));
  const tests = range(14).flatMap((at) =>
    [y, x].map((other) => b.fcompare((at + 1) * Compare.Lt, x, other, mode, type)),
  );
  const converted = [Type.F16, Type.F32, Type.F64]
    .filter((to) => to !== type)
    .flatMap((to) => roundings.map((rounding): [Value, Type] => [b.fconvert(to, type, x, rounding | mode), to]));
  return [
    ...own.map((value): [Value, Type] => [value, type]),
    ...tests.map((holds): [Value, Type] => [b.select(holds, b.int(1), b.zero), Type.I32]),
    ...converted,
    ...converted.map(([value, from]): [Value, Type] => [b.fconvert(type, from, value, mode), type]),
  ];
}

/** Any NaN is as good as another. */
function shown(low: number, high: number, type: Type): string {
  const value = type === Type.F64 ? f64Value(joinWords(low, high)) : type === Type.F16 ? f16Value(low) : f32Value(low);
  return type !== Type.I32 && Number.isNaN(value) ? "NaN" : joinWords(low, high).toString(16);
}

const computeJob = (program: ReturnType<typeof build>, groups: number, memory: object[]): Promise<Job> =>
  jobOf([program], { dispatch: { groups: [groups, 1, 1] }, memory });

onGlasm((run) => {
  const modes = { keep: Denormals.Keep, flush: Denormals.Flush };
  const cases = Object.keys(TOPS).flatMap((name) =>
    Object.entries(modes).map(([word, mode]) => [name, word, mode] as const),
  );

  test.each(cases)(
    "%s arithmetic that must %s denormals, on registers, modifiers and literals",
    async (name, _, mode) => {
      const [type, tops] = TOPS[name];
      const pairs = tops.flatMap((x) => tops.map((y) => [x, y]));
      let types: Type[] = [];
      const program = build("compute", (b) => {
        const whole = (top: Value): Value => (type === Type.F64 ? b.pack(b.zero, top) : top);
        const pair = b.input(Slot.GroupId);
        const [x, y] = b.loadWords(Space.Buffer, b.shl(pair, b.int(3)), 2, storage(b, 0, 8 * pairs.length)).map(whole);
        const results = floatResults(
          b,
          type,
          mode,
          x,
          y,
          tops.map((top) => whole(b.int(top))),
        );
        types = results.map(([, own]) => own);
        const stored = results.flatMap(([value, own]) =>
          own === Type.F64 ? [b.low(value), b.high(value)] : [value, b.zero],
        );
        const buffer = storage(b, RESULTS, 4 * stored.length * pairs.length);
        for (const [at, word] of stored.entries()) {
          b.store(Space.Buffer, b.iadd(b.imul(pair, b.int(4 * stored.length)), b.int(4 * at)), word, buffer);
        }
      });
      const job = await computeJob(program, pairs.length, [
        { address: "0x0", data: words(pairs.flat()) },
        { address: `0x${RESULTS.toString(16)}`, size: 8 * types.length * pairs.length },
      ]);
      const lines = ({ memory }: JobResult): string[] => {
        const found = asWords(memory.regions[1].bytes);
        return range(found.length / 2).map((at) => shown(found[2 * at], found[2 * at + 1], types[at % types.length]));
      };
      const expected = lines(await runJob(job, interpreterHost()));
      const wrong = lines(await run(job)).flatMap((line, at) => {
        const operands = pairs[Math.floor(at / types.length)].map((top) => (top >>> 0).toString(16));
        return line === expected[at]
          ? []
          : `result ${at % types.length} of ${operands.join()}: ${line}, not ${expected[at]}`;
      });
      expect(wrong).toEqual([]);
    },
  );

  test("float literals of every size keep their bits", async () => {
    const literals = range(508).map((at) => ((at % 254) + 1) * 2 ** 23 + (at < 254 ? (at * 0x4f_1bbd) & 0x7f_ffff : 0));
    literals.push(...[0.1, 1e-20, 123.456, 3e9, 1e30, -0.001, -2147483648].map((value) => f32Bits(value) >>> 0));
    const program = build("compute", (b) => {
      const buffer = storage(b, 0, 4 * literals.length);
      const one = b.load(Space.Buffer, b.zero, buffer);
      for (const [at, bits] of literals.entries()) {
        b.store(Space.Buffer, b.int(4 * at), b.fmul(one, b.int(bits), Denormals.Flush), buffer);
      }
    });
    const { memory } = await run(computeJob(program, 1, [{ address: "0x0", data: floats(literals.map(() => 1)) }]));
    expect(asWords(memory.regions[0].bytes)).toEqual(literals);
  });

  test("buffers that find no binding become pointers, and keep their bounds", async () => {
    const program = build("compute", (b) => {
      const lane = b.shl(b.input(Slot.GroupId), b.int(2));
      for (const at of range(20)) {
        const constants = b.resources.buffer({
          binding: "uniform",
          source: { kind: "data", words: [at, 100, 200, 300] },
          maxBytes: 16,
        });
        const sum = b.iadd(b.loadConstant(constants, b.zero), b.loadConstant(constants, b.imul(lane, b.int(2))));
        const buffer = storage(b, 256 * at, 12);
        b.store(Space.Buffer, lane, b.iadd(sum, b.load(Space.Buffer, b.int(12), buffer)), buffer);
      }
    });
    const { memory } = await run(computeJob(program, 4, [{ address: "0x0", data: words(range(64 * 20).fill(7)) }]));
    const found = asWords(memory.regions[0].bytes);
    expect(range(20).map((at) => found.slice(64 * at, 64 * at + 4))).toEqual(
      range(20).map((at) => [2 * at, at + 200, at, 7]),
    );
  });

  const { X, Y, Z, Layer, Lod, Bias, MinLod, Reference, GradientX, GradientY } = ImageOperand;
  const shapes = { "1d": 1, "1d-array": 1, "2d": 2, "2d-array": 2, cube: 3, "cube-array": 3 };
  const samplings = Object.entries(shapes).flatMap(([type, axes]) =>
    [false, true].map((compare) => [type, compare, axes] as const),
  );

  test.each(samplings)("a %s texture, compared: %s, takes every way to choose a level", async (type, compare, axes) => {
    const [dimension, arrayed] = type.split("-") as ["1d" | "2d" | "cube", string?];
    const depth = (arrayed ? 2 : 1) * (dimension === "cube" ? 6 : 1);
    const height = axes > 1 ? 8 : 1;
    // A texel tells its level and its layer.
    const levels = range(3).map((level) => {
      const area = (8 >> level) * Math.max(height >> level, 1);
      return floats(range(area * depth).map((at) => level / 4 + Math.floor(at / area) / 64));
    });
    const fragment = build("fragment", (b) => {
      const image = b.resources.image({
        binding: "sampled",
        dimension,
        kind: "float",
        arrayed: !!arrayed,
        compare,
        elements: [{ image: [1] }],
      });
      // A step of one texel a pixel reads level 0.
      const step = dimension === "cube" ? 1 / 4 : 1 / 8;
      const [x, y] = range(2).map((axis) => b.fmul(b.input(Slot.FragCoord + axis), b.float(step), Denormals.Any));
      const place = Object.fromEntries(
        [
          [X, x],
          [Y, y],
          [Z, b.float(1)],
        ].slice(0, axes),
      );
      if (arrayed) place[Layer] = b.float(1);
      const gradients = Object.fromEntries(
        range(axes).flatMap((axis) =>
          [GradientX, GradientY].map((first, side) => [first + axis, b.float(axis === side ? 2 * step : 0)]),
        ),
      );
      const choices: Record<number, Value>[] = [
        {},
        { [Lod]: b.float(1) },
        { [Lod]: b.zero, [MinLod]: b.float(2) },
        { [Bias]: b.float(1) },
        { [MinLod]: b.float(1) },
        ...(compare && type === "cube-array"
          ? []
          : [{ [Bias]: b.float(1), [MinLod]: b.float(2) }, gradients, { ...gradients, [MinLod]: b.float(2) }]),
      ];
      for (const [at, choice] of choices.entries()) {
        const results = (compare ? [0.2, 0.45] : [undefined]).map((reference) => {
          const operands = Object.assign(
            b.imageOperands(),
            place,
            choice,
            reference && { [Reference]: b.float(reference) },
          );
          return b.extract(b.image(Op.Sample, image, operands), 0);
        });
        b.output(
          Slot.Generic + at,
          results.reduce((sum, next) => b.fadd(sum, next, Denormals.Any)),
        );
      }
    });
    const texture = { type, format: "r32float", width: 8, height, depth, levels, sampler: { compare: "less" } };
    const draw = { topology: "triangles", vertexCount: 3, width: 2, height: 2 };
    const job = await jobOf(
      [PASS_THROUGH, fragment],
      { draw },
      { vertex: COVERING, fragment: { textures: { 1: texture } } },
    );
    const first = ({ outputs }: JobResult): number[] =>
      [outputs.color0, outputs.color1].flatMap((bytes) => asFloats(bytes).slice(0, 4));
    expect(first(await run(job))).toEqual(first(await runJob(job, interpreterHost())));
  });
});

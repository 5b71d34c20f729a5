import { dispatch } from "@shaderlift/interpreter";
import {
  Builder,
  type BuilderOptions,
  evaluateOrigin,
  irLines,
  OPS,
  Rewriter,
  shaderInfo,
  type Value,
  verify,
} from "@shaderlift/ir";
import { Compare, Op, Rounding, Sign, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { count, pick, seeded } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";

const EDGES = [0, 1, 2, 3, 16, 31, 32, 0xff, 0xffff, 0xff00, 0x7fffffff, -0x80000000, -1, -2, 0x3f800000];
const LANES = 32;

interface Context {
  readonly b: Builder;
  readonly data: number;
  readonly constants: number;
  readonly id: Value;
}

function setUp(options?: BuilderOptions): Context {
  const b = new Builder(shaderInfo({ stage: "compute", groupSize: [LANES, 1, 1], sharedBytes: 64 }), options);
  const data = b.resources.buffer({ binding: "storage", source: { kind: "state", block: "data" } });
  const constants = b.resources.buffer({ binding: "uniform", source: { kind: "state", block: "c" } });
  return { b, data, constants, id: b.input(Slot.LocalIndex) };
}

/** The instructions that are left when `build`'s result is stored, without that store. */
function built(build: (context: Context) => Value): string[] {
  const context = setUp();
  context.b.store(Space.Buffer, context.b.zero, build(context), context.data);
  const lines = irLines(context.b.finish()).filter(({ value }) => value);
  return lines.slice(0, -1).map(({ text }) => text.trim());
}

function randomExpressions(seed: number, options?: BuilderOptions): string {
  const random = seeded(seed);
  const { b, data, id } = setUp(options);
  const place = (row: number): Value => b.iadd(b.shl(id, b.int(2)), b.int(row * 4 * LANES));
  const words = [0, 1].map((row) => b.load(Space.Buffer, place(row), data));
  const bools = [b.true, b.false];
  const recent = (values: readonly Value[]): Value => values[values.length - 1 - random(Math.min(values.length, 4))];
  const word = () => (random(3) === 0 ? b.int(EDGES[random(EDGES.length)]) : recent(words));
  const bool = () => recent(bools);
  const sign = () => (random(2) ? Sign.Signed : Sign.Unsigned);
  const binary = () => pick(random, ["and", "or", "xor", "iadd", "isub", "imul"] as const);
  const comparison = () => Compare.Lt * (1 + random(6));
  const wide = () => b.pack(word(), word());
  const makers = [
    () => words.push(b[binary()](word(), word())),
    () => words.push(b[binary()](word(), word())),
    () => words.push(b[pick(random, ["shl", "shr", "imin", "imax", "mulHigh"] as const)](word(), word(), sign())),
    () => words.push(b[pick(random, ["not", "ineg", "bitCount"] as const)](word())),
    () => words.push(b.bitField(word(), 8 * random(3), 8 * random(3), sign())),
    () => words.push(b.select(bool(), word(), word())),
    () => words.push(b[random(2) ? "low" : "high"](b[binary()](wide(), wide()))),
    () => bools.push(b.icompare(comparison(), word(), word(), sign())),
    () => bools.push(b.icompare(comparison(), wide(), wide(), sign())),
    () => bools.push(b[pick(random, ["and", "or", "xor"] as const)](bool(), bool())),
    () => bools.push(random(2) ? b.not(bool()) : b.select(bool(), bool(), bool())),
  ];
  for (let step = 0; step < 60; step++) makers[random(makers.length)]();
  const results = [...words, ...bools.map((value) => b.select(value, b.int(1), b.zero))];
  for (const [row, value] of results.entries()) b.store(Space.Buffer, place(row), value, data);
  const program = b.finish();
  verify(program);
  const memory = Int32Array.from({ length: results.length * LANES }, () =>
    random(2) ? EDGES[random(EDGES.length)] : random(2 ** 32),
  );
  dispatch(program, { buffers: [new Uint8Array(memory.buffer)] }, [1, 1, 1], { strict: true });
  return memory.join();
}

describe("the builder", () => {
  it("simplifies random expressions without changing them", () => {
    for (let seed = 1; seed <= Number(process.env.SEEDS ?? 500); seed++) {
      const same = randomExpressions(seed) === randomExpressions(seed, { optimize: false });
      expect(same, `seed ${seed}`).toBe(true);
    }
  });

  it("folds constants and shares equal values", () => {
    const code = built(({ b, id }) => b.imul(b.iadd(b.iadd(b.int(2), id), b.int(3)), b.iadd(id, b.int(5))));
    expect(code).toEqual(["%1 = input.i32 localIndex", "%2 = iadd.i32 %1, 5", "%3 = imul.i32 %2, %2"]);
  });

  it("does logic on words of ones or zeros as logic on their booleans", () => {
    const code = built(({ b, id }) => {
      const [first, second] = [1, 2].map((lane) => b.select(b.equal(id, b.int(lane)), b.int(-1), b.zero));
      return b.select(b.equal(b.not(b.or(first, second)), b.zero), b.int(7), b.int(9));
    });
    expect(code.slice(3)).toEqual(["%4 = or.bool %2, %3", "%5 = select.i32 %4, 7, 9"]);
  });

  it.each([
    ["and", (x, y) => x & y],
    ["or", (x, y) => x | y],
    ["xor", (x, y) => x ^ y],
    ["not", (x) => ~x],
    ["select", (x, y, lane) => (lane & 4 ? x : y)],
  ] satisfies [string, (x: number, y: number, lane: number) => number][])(
    "keeps the %s of such words",
    (op, expected) => {
      const choices = [-1, 0, 1].flatMap((ifSet) => [-1, 0].map((ifClear) => [ifSet, ifClear]));
      for (const [first, second] of choices.flatMap((one) => choices.map((other) => [one, other]))) {
        const { b, data, id } = setUp();
        const isSet = (bit: number) => b.notEqual(b.and(id, b.int(bit)), b.zero);
        const x = b.select(isSet(1), b.int(first[0]), b.int(first[1]));
        const y = b.select(isSet(2), b.int(second[0]), b.int(second[1]));
        b.store(Space.Buffer, b.shl(id, b.int(2)), op === "select" ? b.select(isSet(4), x, y) : b[op](x, y), data);
        const words = new Int32Array(LANES);
        dispatch(b.finish(), { buffers: [new Uint8Array(words.buffer)] }, [1, 1, 1]);
        expect(words).toEqual(words.map((_, lane) => expected(first[~lane & 1], second[(~lane >> 1) & 1], lane)));
      }
    },
  );

  it("keeps the meaning of bytes that are moved and joined in any way", () => {
    const random = seeded(7);
    const input = 0x84c3_a2e1 | 0;
    let swaps = 0;
    for (let trial = 0; trial < 3000; trial++) {
      const { b, data } = setUp();
      b.info.groupSize = [1, 1, 1];
      const word = b.load(Space.Buffer, b.zero, data);
      const part = (): [Value, number] => {
        const [bits, mask] = [
          pick(random, [8, 8, 16, 4]),
          pick(random, [-1, 0xff, 0xff00, 0xff_00ff, 0xff00_ff00, 0xf0f]),
        ];
        const [moved, expected] = pick<[Value, number]>(random, [
          [b.shl(word, b.int(bits)), input << bits],
          [b.shr(word, b.int(bits)), input >>> bits],
          [b.shr(word, b.int(bits), Sign.Signed), input >> bits],
          [b.bitField(word, bits, 8), (input >> bits) & 0xff],
          [b.bitField(word, bits, 8, Sign.Signed), (input << (24 - bits)) >> 24],
          [b.bitField(word, bits, 12), (input >> bits) & 0xfff],
        ]);
        return [b.and(moved, b.int(mask)), expected & mask];
      };
      const [[x, first], [y, second]] = [part(), part()];
      const joined = { or: first | second, xor: first ^ second, iadd: (first + second) | 0 };
      const op = pick(random, ["or", "xor", "iadd"] as const);
      b.store(Space.Buffer, b.zero, b[op](x, y), data);
      const program = b.finish();
      const memory = Int32Array.of(input);
      dispatch(program, { buffers: [new Uint8Array(memory.buffer)] }, [1, 1, 1]);
      expect(memory[0]).toBe(joined[op]);
      swaps += count(program, Op.SwapBytes);
    }
    expect(swaps).toBeGreaterThan(10);
  });

  it("turns complementary predicated writes into one select", () => {
    const code = built(({ b, id }) => {
      const register = b.variable(b.int(9));
      const condition = b.equal(id, b.zero);
      for (const [guard, value] of [
        [condition, 1],
        [b.not(condition), 2],
      ] as const) {
        b.beginIf(guard);
        b.write(register, b.int(value));
        b.endIf();
      }
      return b.read(register);
    });
    expect(code.slice(2)).toEqual(["%3 = select.i32 %2, 1, 2"]);
  });

  it("decides an if whose condition the arm around it has tested", () => {
    const lines = built(({ b, id, data }) => {
      const isFirst = b.equal(id, b.zero);
      const storeIf = (condition: Value, word: number) => {
        b.beginIf(condition);
        b.store(Space.Buffer, b.int(4), b.int(word), data);
        b.endIf();
      };
      b.beginIf(isFirst);
      storeIf(isFirst, 1);
      storeIf(b.not(isFirst), 2);
      b.beginElse();
      storeIf(isFirst, 3);
      storeIf(b.not(isFirst), 4);
      b.endIf();
      return id;
    });
    expect(lines.slice(2).map((line) => line.split(" ").at(-1))).toEqual(["%2", "1", "else", "4", "endif"]);
  });

  it("cancels a ballot against its inverse", () => {
    const code = built(({ b, id }) => {
      const odd = b.equal(id, b.zero);
      return b.select(b.inverseBallot(b.ballot(odd, 0), b.ballot(odd, 1)), id, b.int(7));
    });
    expect(code.join()).not.toContain("ballot");
  });

  it("types a load as a float only when nothing reads its bits", () => {
    const load = ({ b, constants }: Context): Value => b.loadConstant(constants, b.zero);
    expect(built((c) => c.b.fadd(load(c), load(c)))[0]).toContain("loadconstant.f32");
    expect(built((c) => c.b.iadd(load(c), c.b.fadd(load(c), load(c))))[0]).toContain("loadconstant.i32");
  });

  it("moves the constant part of an offset into its load, if that is whole words below 1 MiB", () => {
    const loaded = (term: number, bytes: number): string[] =>
      built(({ b, constants, id }) => b.loadConstant(constants, b.iadd(id, b.int(term)), bytes)).slice(1);
    expect(loaded(16, 4)).toEqual(["%2 = loadconstant.i32 buffer0+20, %1"]);
    expect(loaded(16, -20)).toEqual(["%2 = iadd.i32 %1, -4", "%3 = loadconstant.i32 buffer0, %2"]);
    expect(loaded(16, 2)).toEqual(["%2 = iadd.i32 %1, 18", "%3 = loadconstant.i32 buffer0, %2"]);
    expect(loaded(0, 1 << 20)).toEqual(["%2 = iadd.i32 %1, 0x100000", "%3 = loadconstant.i32 buffer0, %2"]);
  });

  it("shares equal values after its tables have grown", () => {
    const { b, id, constants } = setUp({ expected: 1 });
    const values = (): Value[] =>
      Array.from({ length: 3000 }, (_, at) => b.imul(b.loadConstant(constants, b.zero, 4 * at), b.xor(id, b.int(at))));
    expect(values()).toEqual(values());
  });

  it("checks shared addresses unless their bits prove them in bounds", () => {
    expect(built(({ b, id }) => b.load(Space.Shared, b.shl(id, b.int(2)))).join()).toMatch(
      /icompare.*select.*load.*select/,
    );
    expect(built(({ b, id }) => b.load(Space.Shared, b.and(id, b.int(60)))).join()).not.toContain("icompare");
  });

  it.each([
    ["an index less some of its own bits", 12, 0, false, false],
    ["twice an index less some of its bits", 12, 1, false, false],
    ["an index less bits of another value", 12, 1, true, true],
    ["a shift that may lose the index's bits", 12, 30, false, true],
  ])("a shared address that is %s", (_, most, shift, another, isChecked) => {
    const lines = built(({ b, id }) => {
      const index = b.imin(id, b.int(most));
      const bits = b.and(another ? id : index, b.int(4));
      return b.load(Space.Shared, b.isub(b.shl(index, b.int(shift)), bits));
    });
    expect(lines.join().includes("icompare")).toBe(isChecked);
  });

  it.each([
    [2.5, Rounding.Nearest | Sign.Signed, 2],
    [-2.5, Rounding.Down | Sign.Signed, -3],
    [-1.5, Rounding.Zero, 0],
    [2 ** 32, Rounding.Zero, -1],
    [2 ** 31, Rounding.Zero | Sign.Signed, 0x7fffffff],
    [-1e30, Rounding.Zero | Sign.Signed, -0x80000000],
    [Number.NaN, Rounding.Zero | Sign.Signed, 0],
  ])("converts %d to an integer with saturation", (value, mode, expected) => {
    const { b } = setUp();
    expect(b.word(b.floatToInt(b.float(value), mode, Type.F32))).toBe(expected);
  });

  it("makes no access to memory that the shader lacks, even without optimising", () => {
    const { b, id } = setUp({ optimize: false });
    b.store(Space.Local, id, id);
    expect(b.atomic(Space.Local, Type.I32, id, id)).toBe(b.zero);
    expect(b.finish().uses.forms).toEqual([]);
  });

  it("traces values to guest state, and records what it specialises on", () => {
    const state = { block: () => new Uint8Array(Uint32Array.of(0, 0x1234).buffer) };
    const { b, constants, id } = setUp({ state });
    const field = b.and(b.loadConstant(constants, b.int(4)), b.int(0xff));
    const origin = b.resources.originOf(field) ?? expect.unreachable();
    expect(origin).toEqual(["and.i32", ["state", "c", 4], 0xff]);
    expect(evaluateOrigin(origin, state)).toBe(0x34);
    expect(b.resources.originOf(b.iadd(field, id))).toBeUndefined();
    expect(b.resources.specialize(origin, 0)).toBe(0x34);
    expect(b.resources.depend("topology", undefined, "points")).toBe("points");
    const { dependencies, uses } = b.finish();
    expect(dependencies).toEqual([
      { query: origin, answer: 0x34, assumed: false },
      { query: "topology", answer: "points", assumed: true },
    ]);
    expect(uses.buffers).toEqual([]);
  });

  it("gives a pass the answers that its source relies on, and records each query once", () => {
    const { b } = setUp();
    b.resources.depend("topology", undefined, "points");
    const { resources } = new Rewriter(b.finish()).b;
    const answers = ["topology", "output", "output"].map((query) => resources.depend(query, undefined, "lines"));
    expect(answers).toEqual(["points", "lines", "lines"]);
    expect(resources.dependencies.map(({ query }) => query)).toEqual(["topology", "output"]);
  });
});

describe("op numbers", () => {
  it("do not change within a major version, for other packages inline them", () => {
    const released = `nop const copy phi extract select if else endif loop break endloop switch case endswitch return
      and or xor not iadd isub imul mulhigh udiv shl shr imin imax icompare bitextract bitcount bitreverse swapbytes findmsb
      pack low high fadd fsub fmul mul0 mad0 fma fmin fmax fneg fabs fsaturate fround fract degamma fcompare
      fconvert floattoint inttofloat fdiv sqrt rsq exp2 log2 sin cos
      loadconstant buffersize load store atomic barrier fence ballot inverseballot any
      shuffle readfirst quadshuffle derivative input interpolate output readoutput demote emitvertex endprimitive
      sample gather fetch imageload imagestore imageatomic imagesize imagelevels imagesamples imagelod`.split(/\s+/);
    expect(released.map((_, op) => OPS[op as Op].name)).toEqual(released);
    expect(released.map((_, op) => Op[op].toLowerCase())).toEqual(released);
  });
});

it("does not take the result of a switch for visible after the loop around it", () => {
  const { b, id } = setUp();
  const chosen = b.variable(id);
  b.beginLoop([chosen]);
  b.beginSwitch(id);
  b.beginCase([1]);
  b.write(chosen, b.zero);
  b.beginCase([]);
  b.endSwitch();
  const result = b.read(chosen);
  b.break();
  b.endLoop();
  expect([result, id].map((value) => b.isVisible(value))).toEqual([false, true]);
});

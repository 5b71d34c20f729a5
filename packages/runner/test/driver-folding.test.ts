// Expressions that a driver's optimiser rewrites wrongly, unless the output spells them another way.
import { type Builder, makeForm, type Value } from "@shaderlift/ir";
import { Compare, Denormals, Op, Rounding, Sign, Type } from "@shaderlift/ir/opcodes";
import { asWords } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { onEveryHost } from "./hosts.ts";
import { mapOn } from "./map.ts";
import { words } from "./support.ts";

type Formula = (b: Builder, x: Value) => Value;

/** Each gives a constant for the input 0, in a way that a driver sees through and the builder does not. */
const DISGUISES: [string, (b: Builder, x: Value, bits: number) => Value][] = [
  ["a choice", (b, x, bits) => b.select(b.equal(x, b.zero), b.int(bits), b.zero)],
  ["algebra", (b, x, bits) => b.and(b.xor(x, b.not(x)), b.int(bits))],
  [
    "a loop",
    (b, _, bits) => {
      const [word, turns] = [b.variable(b.int(0x4000)), b.variable(b.zero)];
      b.beginLoop([word, turns]);
      b.breakIf(b.equal(b.read(turns), b.int(2)));
      b.write(word, b.int(bits));
      b.write(turns, b.iadd(b.read(turns), b.int(1)));
      b.endLoop();
      return b.read(word);
    },
  ],
];

const isPositive = (b: Builder, x: Value, mode: number, type: Type): Value =>
  b.select(b.fcompare(Compare.Gt, x, b.zero, mode, type), b.int(5), b.int(7));

/** A zero by way of so many conversions that NVIDIA's Vulkan driver optimises the whole shader harder. */
function costlyZero(b: Builder, x: Value): Value {
  const single = b.or(b.and(x, b.int(0xf_ffff)), b.float(1));
  let word = b.low(b.fconvert(Type.F64, Type.F32, single, Denormals.Any));
  for (let step = 0; step < 12; step++) word = b.low(b.intToFloat(word, Rounding.Nearest, Type.F64));
  return word;
}

onEveryHost((run) => {
  const map = async (inputs: number[], formula: Formula): Promise<number[]> =>
    asWords(await mapOn(run, inputs.length, words(inputs), formula));
  const mapInCostlyShader = (inputs: number[], formula: Formula): Promise<number[]> =>
    map(inputs, (b, x) => b.iadd(formula(b, x), costlyZero(b, x)));

  describe.each(DISGUISES)("a constant from %s", (_, disguise) => {
    test.each<[string, number, Formula, number]>([
      ["flushes as a factor", 1, (b, x) => b.fmul(x, b.float(2 ** 30), Denormals.Flush), 0],
      ["flushes as a term", 0x100, (b, x) => b.fadd(x, b.int(0x80_0000), Denormals.Flush), 0x80_0000],
      ["flushes in a comparison", 1, (b, x) => isPositive(b, x, Denormals.Flush, Type.F32), 7],
      ["flushes when it is rounded up", 1, (b, x) => b.fround(x, Rounding.Up | Denormals.Flush), 0],
      ["gives a product that flushes", 0x0d80_0000, (b, x) => b.fmul(x, b.float(2 ** -30), Denormals.Flush), 0],
      ["widens as the half 2⁻²⁴", 1, (b, x) => b.fconvert(Type.F32, Type.F16, x), 0x3380_0000],
      ["is a half above zero", 0xff, (b, x) => isPositive(b, x, Denormals.Keep, Type.F16), 5],
      [
        "stays 2⁻²⁰ through a half",
        0x3580_0000,
        (b, x) => b.fconvert(Type.F32, Type.F16, b.fconvert(Type.F16, Type.F32, x)),
        0x3580_0000,
      ],
    ])("%s", async (_, bits, use, expected) => {
      expect(await map([0], (b, x) => use(b, disguise(b, x, bits)))).toEqual([expected]);
    });
  });

  test("flushes a denormal that is added to a product with a denormal", async () => {
    const sum: Formula = (b, x) => b.pure(makeForm(Op.Mad0, Type.F32, Denormals.Flush), x, b.int(2), b.int(0xffff));
    expect(await map([0x3f80_0000], sum)).toEqual([0]);
  });

  test("the magnitude of a choice of halves has no sign", async () => {
    const sum: Formula = (b, x) => {
      const choice = b.select(b.equal(x, b.zero), b.int(0x1fff), b.int(0x8000));
      return b.fadd(b.fabs(choice, Type.F16), b.int(0x8000), Denormals.Flush, Type.F16);
    };
    expect(await mapInCostlyShader([0, 1], sum)).toEqual([0x1fff, 0]);
  });

  test("rounds a negated denormal down to the first negative half", async () => {
    expect(await map([5], (b, x) => b.fconvert(Type.F16, Type.F32, b.fneg(x), Rounding.Down))).toEqual([0x8001]);
  });

  test("rounds an integer on its way through a float", async () => {
    expect(await map([0x100_0001, 0x100_0003], (b, x) => b.floatToInt(b.intToFloat(x)))).toEqual([
      0x100_0000, 0x100_0004,
    ]);
  });

  test.each([Sign.Unsigned, Sign.Signed])("rounds 64 bits to a float only once, with sign mode %d", async (sign) => {
    // 2⁵⁷ + 2³³ is halfway between two floats.
    const convert: Formula = (b, x) => b.intToFloat(b.pack(x, b.int(0x200_0002)), sign);
    expect(await map([0, 1], convert)).toEqual([0x5c00_0000, 0x5c00_0001]);
  });

  test("takes the low word of a float that needs more", async () => {
    // 2³² and 2³² + 2⁹.
    const low: Formula = (b, x) => b.low(b.floatToInt(x, Rounding.Zero, Type.F32, Type.I64));
    expect(await map([0x4f80_0000, 0x4f80_0001], low)).toEqual([0, 0x200]);
  });

  test("an unsigned maximum and a signed minimum are no clamp", async () => {
    const lowered: Formula = (b, x) => b.imin(b.imax(x, b.zero), b.zero, Sign.Signed);
    expect(await map([3, 0xffff_fffd], lowered)).toEqual([0, 0xffff_fffd]);
  });

  test("clamps a word that a difference has kept from going below zero", async () => {
    const linear: Formula = (b, x) =>
      b.pure(makeForm(Op.Degamma, Type.F32), b.select(b.notEqual(x, b.zero), b.iadd(x, b.int(-1)), b.zero));
    expect(await map([0, 0x4000_0001, 0xc000_0001], linear)).toEqual([0, 0x3f80_0000, 0]);
  });

  test.each<[string, Formula]>([
    ["shifts", (b, x) => b.or(b.shl(x, b.int(8)), b.and(b.shr(x, b.int(8)), b.int(0xff)))],
    ["a sum of fields", (b, x) => b.iadd(b.shl(b.bitField(x, 0, 8), b.int(8)), b.bitField(x, 8, 8))],
    ["the op", (b, x) => b.pure(makeForm(Op.SwapBytes, Type.I32), x, b.int(8))],
  ])("swaps the bytes of a half with %s", async (_, swap) => {
    expect(await mapInCostlyShader([0x1234_5678], (b, x) => b.and(swap(b, x), b.int(0xffff)))).toEqual([0x7856]);
  });

  test.each([
    ["down", Rounding.Down, [0x100, 0x100]],
    ["up", Rounding.Up, [0x100, 0x101]],
  ])("rounds a double %s to a denormal half", async (_, rounding, expected) => {
    // 2⁻¹⁶, and the next double.
    const narrow: Formula = (b, x) =>
      b.fconvert(Type.F16, Type.F64, b.pack(x, b.iadd(b.int(0x3ef0_0000), b.shr(x, b.int(8)))), rounding);
    expect(await mapInCostlyShader([0, 1], narrow)).toEqual(expected);
  });
});

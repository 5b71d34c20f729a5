import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluatorOf } from "../src/backend.ts";
import { isWide, operandType } from "../src/index.ts";
import { f32Bits, f32Value } from "../src/numbers.ts";
import { parseForm } from "../src/ops/names.ts";
import { type Direction, FORMATS, type Ieee, SCALE, toWhole } from "./support/ieee.ts";

const DIRECTIONS: readonly Direction[] = ["nearest", "down", "up", "zero"];
const CASES = 300;

/** Runs a form on unsigned bits. */
function evaluate(name: string, ...operands: bigint[]): bigint {
  const form = parseForm(name);
  const evaluator = form === undefined ? undefined : evaluatorOf(form);
  if (form === undefined || !evaluator) throw new Error(`${name} has no evaluator`);
  const [a = 0, b = 0, c = 0] = operands.map((bits, at) =>
    isWide(operandType(form, at)) ? bits : Number(BigInt.asIntN(32, bits)),
  );
  const result = evaluator(a, b, c);
  if (typeof result === "bigint") return result;
  if (!Object.is(result, result | 0)) throw new Error(`${name} gave ${result}, which is no signed word`);
  return BigInt(result >>> 0);
}

/** Bit patterns with long runs of zeros or ones, which make ties and carries. */
function patterns(width: bigint): fc.Arbitrary<bigint> {
  const any = fc.noBias(fc.bigInt(0n, (1n << width) - 1n));
  const place = fc.noBias(fc.bigInt(0n, width));
  const run = fc.tuple(place, place, fc.bigInt(-1n, 1n)).map(([high, low, step]) => (1n << high) - (1n << low) + step);
  const short = fc.tuple(any, place).map(([bits, zeros]) => bits << zeros);
  return fc.oneof(any, run, short).map((bits) => BigInt.asUintN(Number(width), bits));
}

function floats({ fractionBits, infinity, one, signBit }: Ieee): fc.Arbitrary<bigint> {
  const top = infinity >> fractionBits;
  const middle = one >> fractionBits;
  const exponent = fc.oneof(
    fc.constantFrom(0n, 1n, top - 1n, top),
    fc.noBias(fc.bigInt(0n, top)),
    fc.noBias(fc.bigInt(middle - 2n, middle + 2n)),
    fc.noBias(fc.bigInt(middle - 14n, middle + fractionBits + 1n)),
  );
  const fraction = fc.oneof({ arbitrary: patterns(fractionBits), weight: 5 }, fc.constant(0n));
  return fc.tuple(fc.constantFrom(0n, signBit), exponent, fraction).map(([s, e, f]) => s | (e << fractionBits) | f);
}

function triples(values: fc.Arbitrary<bigint>): Promise<[bigint, bigint, bigint][]> {
  return fc.sample(fc.tuple(values, values, values), { seed: 754, numRuns: CASES });
}

/** `undefined` stands for any NaN. */
function check(name: string, operands: bigint[], expected: bigint | undefined, format?: Ieee): void {
  const actual = evaluate(name, ...operands);
  if ((format?.isNaN(actual) ? undefined : actual) === expected) return;
  expect(actual.toString(16), `${name} ${operands.map((bits) => bits.toString(16)).join()}`).toBe(
    expected?.toString(16),
  );
}

describe.each(Object.entries(FORMATS))("%s", async (type, format) => {
  const cases = await triples(floats(format));
  const modes = DIRECTIONS.flatMap((direction) => [false, true].map((flushes) => ({ direction, flushes })));

  describe.each(modes)("rounding $direction, flushing $flushes", ({ direction, flushes }) => {
    const mode = `${direction}${flushes ? ".flush" : ""}`;
    const flush = (bits: bigint): bigint => (flushes ? format.flush(bits) : bits);
    const fma = (a: bigint, b: bigint, c?: bigint): bigint | undefined =>
      format.fma(flush(a), flush(b), c && flush(c), direction, flushes);

    test("arithmetic rounds once", () => {
      for (const [a, b, c] of cases) {
        check(`fadd.${type}.${mode}`, [a, b], fma(a, format.one, b), format);
        check(`fsub.${type}.${mode}`, [a, b], fma(a, format.one, b ^ format.signBit), format);
        check(`fsub.${type}.${mode}`, [a, a], fma(a, format.one, a ^ format.signBit), format);
        check(`fmul.${type}.${mode}`, [a, b], fma(a, b), format);
        check(`fma.${type}.${mode}`, [a, b, c], fma(a, b, c), format);
        const cancelling = (fma(a, b) ?? 0n) ^ format.signBit;
        check(`fma.${type}.${mode}`, [a, b, cancelling], fma(a, b, cancelling), format);
      }
    });

    test.skipIf(type !== "f32")("a zero product is +0, and is rounded before it is added", () => {
      for (const [a, b, c] of cases) {
        const product = format.isZero(flush(a)) || format.isZero(flush(b)) ? 0n : fma(a, b);
        check(`mul0.${mode}`, [a, b], product, format);
        check(`mad0.${mode}`, [a, b, c], product === undefined ? product : fma(product, format.one, c), format);
      }
    });

    test("products beside the smallest normal number", () => {
      for (const step of [0n, 1n, 2n, 20n, 1n << (format.fractionBits / 2n)]) {
        for (const below of [2n * step, 2n * step + 1n, 2n * step + 2n]) {
          const [a, b] = [(1n << format.fractionBits) + step, format.one - below];
          check(`fmul.${type}.${mode}`, [a, b], fma(a, b), format);
          check(`fma.${type}.${mode}`, [a | format.signBit, b, 0n], fma(a | format.signBit, b, 0n), format);
        }
      }
    });

    test("conversions and rounding to integers", () => {
      for (const [given] of cases) {
        const a = flush(given);
        const rounded = (to: Ieee, exact: bigint): bigint | undefined => {
          if (format.isNaN(a)) return undefined;
          const negative = format.isNegative(a);
          return format.isInfinite(a)
            ? to.withSign(to.infinity, negative)
            : to[flushes ? "roundOrFlush" : "round"](exact, direction, negative);
        };
        check(`fround.${type}.${mode}`, [given], rounded(format, toWhole(format.value(a), direction) << SCALE), format);
        for (const [name, to] of Object.entries(FORMATS)) {
          if (to !== format) check(`fconvert.${name}.${type}.${mode}`, [given], rounded(to, format.value(a)), to);
        }
      }
    });
  });

  test.each([32, 64])("to and from integers of %i bits", async (width) => {
    for (const [bits] of await triples(patterns(BigInt(width)))) {
      for (const direction of DIRECTIONS) {
        const name = `inttofloat.${type}.i${width}`;
        check(`${name}.${direction}`, [bits], format.round(bits << SCALE, direction));
        check(`${name}.signed.${direction}`, [bits], format.round(BigInt.asIntN(width, bits) << SCALE, direction));
      }
    }
    for (const [a] of type === "f16" ? [] : cases) {
      const whole = toWhole(format.value(a), "zero");
      const bits = BigInt.asUintN(width, whole);
      if (bits === whole) check(`floattoint.i${width}.${type}`, [a], bits);
      if (BigInt.asIntN(width, whole) === whole) check(`floattoint.i${width}.${type}.signed`, [a], bits);
    }
  });

  test("comparisons, minimum, maximum and saturation", () => {
    const { signBit, one } = format;
    for (const [a, b] of [...cases, ...cases.map(([a]) => [a, a]), [0n, signBit], [signBit, 0n]]) {
      const [x, y] = [format.value(a), format.value(b)];
      const unordered = format.isNaN(a) || format.isNaN(b);
      for (const [name, holds] of Object.entries({
        lt: x < y,
        eq: x === y,
        le: x <= y,
        gt: x > y,
        ne: x !== y,
        ge: x >= y,
      })) {
        check(`fcompare.${type}.${name}`, [a, b], BigInt(!unordered && holds));
        check(`fcompare.${type}.${name}u`, [a, b], BigInt(unordered || holds));
      }
      const ascending = x < y || (x === y && format.isNegative(a)) ? [a, b] : [b, a];
      const numbers = ascending.filter((bits) => !format.isNaN(bits));
      check(`fmin.${type}`, [a, b], numbers[0], format);
      check(`fmax.${type}`, [a, b], numbers.at(-1), format);
      check(`fsaturate.${type}`, [a], format.isNaN(a) || x <= 0n ? 0n : x > 1n << SCALE ? one : a);
      check(`fneg.${type}`, [a], a ^ signBit);
      check(`fabs.${type}`, [a], a % signBit);
    }
  });

  test.skipIf(type === "f16")("division is correctly rounded", () => {
    for (const [a, b] of cases) {
      if ([a, b].some((bits) => format.isNaN(bits) || format.isInfinite(bits) || format.isZero(bits))) continue;
      check(`fdiv.${type}`, [a, b], format.round((format.value(a) << SCALE) / format.value(b), "nearest"));
    }
  });
});

test("a fused multiply-add is not rounded twice through a double", () => {
  // (1 + 2^-12)² lies halfway between two floats, and the addend is far below a double's last bit.
  check("fma.f32", [0x3f80_0800n, 0x3f80_0800n, 0x0d80_0000n], 0x3f80_1001n);
  check("fma.f32", [0x3f80_0800n, 0x3f80_0800n, 0x8d80_0000n], 0x3f80_1000n);
  check("fadd.f32.zero", [0x3f80_0000n, 0x8d80_0000n], 0x3f7f_ffffn);
});

// The results are an NVIDIA H200's, from PTX with `.ftz`. Without it, each would be the smallest normal number.
test.each<[string, bigint[], bigint]>([
  ["fmul.f32.flush", [0x80_0000n, 0x3f7f_ffffn], 0n],
  ["fmul.f32.flush", [0x80_0600n, 0x3f7f_f400n], 0n],
  ["fmul.f32.flush", [0x80_0500n, 0x3f7f_f600n], 0x80_0000n],
  ["fma.f32.flush", [0x80_0800n, 0x3f7f_f000n, 0n], 0n],
  ["fma.f32.flush", [0x80_0001n, 0x3f7f_fffen, 0n], 0x80_0000n],
  ["fmul.f32.up.flush", [0x80_0000n, 0x3f7f_ffffn], 0n],
  ["fmul.f32.up.flush", [0x80_0001n, 0x3f7f_fffen], 0x80_0000n],
  ["fmul.f16.flush", [0x400n, 0x3bffn], 0n],
  ["fmul.f16.flush", [0x401n, 0x3bfen], 0x400n],
  ["fconvert.f32.f64.flush", [0x380f_ffff_e000_0000n], 0n],
  ["fconvert.f32.f64.flush", [0x380f_ffff_f000_0000n], 0x80_0000n],
])("%s rounds %s to a whole significand before it flushes", (name, operands, expected) =>
  check(name, operands, expected),
);

test.each<[string, bigint, bigint | undefined]>([
  ["sqrt.f32", 0x4000_0000n, 0x3fb5_04f3n],
  ["sqrt.f32", 0x8000_0000n, 0x8000_0000n],
  ["sqrt.f32", 0xbf80_0000n, undefined],
  ["rsq.f32", 0x4080_0000n, 0x3f00_0000n],
  ["rsq.f32", 0x8000_0000n, 0xff80_0000n],
  ["rsq.f32.flush", 0x0000_0001n, 0x7f80_0000n],
  ["fract", 0xbfa0_0000n, 0x3f40_0000n],
  ["fract", 0x8000_0000n, 0n],
  ["fract", 0x8000_0001n, 0x3f80_0000n],
  ["fract.flush", 0x8000_0001n, 0n],
  ["fract", 0x7f80_0000n, undefined],
  ["exp2", 0x3f00_0000n, 0x3fb5_04f3n],
  ["exp2", 0xc315_0000n, 0x0000_0001n],
  ["exp2.flush", 0xc315_0000n, 0n],
  ["exp2", 0xff80_0000n, 0n],
  ["log2", 0x4100_0000n, 0x4040_0000n],
  ["log2", 0n, 0xff80_0000n],
  ["sin", 0x8000_0000n, 0x8000_0000n],
  ["sin", 0x7f80_0000n, undefined],
  ["cos", 0x4049_0fdbn, 0xbf80_0000n],
])("%s of %s", (name, operand, expected) => check(name, [operand], expected, FORMATS.f32));

describe.each([32, 64])("i%i", async (width) => {
  const cases = await triples(patterns(BigInt(width)));
  const wrap = (value: bigint): bigint => BigInt.asUintN(width, value);
  const readers = { unsigned: wrap, signed: (bits: bigint) => BigInt.asIntN(width, bits) };

  test("arithmetic and logic wrap", () => {
    for (const [a, b] of cases) {
      const results = { iadd: a + b, isub: a - b, imul: a * b, and: a & b, or: a | b, xor: a ^ b, not: ~a };
      for (const [name, result] of Object.entries(results)) check(`${name}.i${width}`, [a, b], wrap(result));
      check(`shl.i${width}`, [a, b % BigInt(width)], wrap(a << (b % BigInt(width))));
    }
  });

  test.each(Object.entries(readers))("%s ops", (sign, read) => {
    for (const [a, b, c] of [...cases, ...cases.map(([a, , c]) => [a, a, c])]) {
      const [x, y] = [read(a), read(b)];
      const offset = b % BigInt(width);
      check(`shr.i${width}.${sign}`, [a, offset], wrap(x >> offset));
      check(`imin.i${width}.${sign}`, [a, b], x < y ? a : b);
      check(`imax.i${width}.${sign}`, [a, b], x > y ? a : b);
      for (const [name, holds] of Object.entries({
        lt: x < y,
        eq: x === y,
        le: x <= y,
        gt: x > y,
        ne: x !== y,
        ge: x >= y,
      })) {
        check(`icompare.i${width}.${name}.${sign}`, [a, b], BigInt(holds));
      }
      if (width === 64) continue;
      const count = c % (33n - offset);
      const field = BigInt[sign === "signed" ? "asIntN" : "asUintN"](Number(count), a >> offset);
      check(`bitextract.${sign}`, [a, offset, count], wrap(field));
      check(`mulhigh.${sign}`, [a, b], wrap((x * y) >> 32n));
    }
  });
});

test.each([
  [0n, 0x1122_33c4n],
  [8n, 0x2211_c433n],
  [16n, 0x33c4_1122n],
  [24n, 0xc433_2211n],
  [0x6fn, 0x2211_c433n],
])("swapbytes by %i", (distance, expected) => check("swapbytes", [0x1122_33c4n, distance], expected));

// The 10-bit codes follow from Xenia's PWLGammaToLinear.
test.each([
  [0, 0],
  [63, 63],
  [64, 64],
  [95, 126],
  [96, 128],
  [191, 509],
  [192, 516],
  [255, 1023],
  [300, 1023],
])("degamma takes %i to %i", (code, linear) => {
  const bits = evaluate("degamma.flush", BigInt(f32Bits(code / 255)));
  expect(f32Value(Number(bits)) * 1023).toBeCloseTo(linear, 3);
});

test("ops on the bits of words", async () => {
  for (const [a, b] of await triples(patterns(32n))) {
    const digits = a.toString(2).padStart(32, "0").split("").reverse();
    check("bitcount", [a], BigInt(digits.filter((digit) => digit === "1").length));
    check("bitreverse", [a], BigInt(`0b${digits.join("")}`));
    check("findmsb", [a], BigInt.asUintN(32, BigInt(digits.lastIndexOf("1"))));
    check("udiv", [a, b || 1n], a / (b || 1n));
    check("pack", [a, b], (b << 32n) + a);
    check("low", [(b << 32n) + a], a);
    check("high", [(b << 32n) + a], b);
  }
});

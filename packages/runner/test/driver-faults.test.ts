// Programs that lavapipe or NVIDIA's driver gets wrong unless the output avoids their faults.
import { type Builder, makeForm, type Value } from "@shaderlift/ir";
import { f64Bits } from "@shaderlift/ir/numbers";
import {
  AtomicOp,
  Axis,
  Compare,
  Denormals,
  Detail,
  Op,
  Rounding,
  Scope,
  Sign,
  Slot,
  Space,
  Type,
} from "@shaderlift/ir/opcodes";
import { asFloats, asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onEveryHost, onVulkan } from "./hosts.ts";
import { mapOn } from "./map.ts";
import { build, COVERING, floats, jobOf, PASS_THROUGH, storage, words } from "./support.ts";

/** A word that all lanes share, and that no compiler knows. */
function uniform(b: Builder, word: number): Value {
  return b.loadConstant(b.resources.buffer({ binding: "uniform", source: { kind: "data", words: [word] } }), b.zero);
}

function isNegative(b: Builder, x: Value): Value {
  return b.fcompare(Compare.Lt, x, b.zero);
}

/** It is -1 otherwise, and comes out of a switch as a phi. */
function zeroIfMinusOne(b: Builder, x: Value): Value {
  const result = b.variable(b.float(-1));
  b.beginSwitch(x);
  b.beginCase([0xbf80_0000]);
  b.write(result, b.zero);
  b.beginCase([]);
  b.endSwitch();
  return b.read(result);
}

onEveryHost((run) => {
  const map = mapOn.bind(undefined, run);

  test.each<[string, (b: Builder, bit: Value) => Value, number[]]>([
    ["converted", (b, bit) => b.intToFloat(bit, Sign.Signed), [0xbf80_0000, 0x4000_0000, 0x41f8_0000]],
    ["compared", (b, bit) => b.select(b.icompare(Compare.Lt, bit, b.int(3), Sign.Signed), b.int(7), b.zero), [7, 7, 0]],
    ["shifted", (b, bit) => b.shr(bit, b.int(1), Sign.Signed), [0xffff_ffff, 1, 15]],
    ["raised", (b, bit) => b.imax(bit, b.int(1), Sign.Signed), [1, 2, 31]],
  ])("the highest bit of zero is -1 when it is %s", async (_, use, expected) => {
    expect(asWords(await map(3, words([0, 5, 0x8000_0000]), (b, own) => use(b, b.findMsb(own))))).toEqual(expected);
  });

  test.each([
    ["unsigned", Sign.Unsigned, [0, 0]],
    ["signed", Sign.Signed, [0, 0xffff_ffff]],
  ])("the high word of a product with one, %s", async (_, sign, expected) => {
    const high = (b: Builder, own: Value): Value => b.mulHigh(own, b.int(1), sign);
    expect(asWords(await map(2, words([5, 0x8000_0005]), high))).toEqual(expected);
  });

  test("a product wraps around before it is the factor of a wide one", async () => {
    const high = (b: Builder, own: Value): Value => b.mulHigh(b.imul(own, b.int(2)), b.int(0xaaaa_aaab));
    // The doubles are 30 and 6, and the factor is just over two thirds of 2³².
    expect(asWords(await map(2, words([15, 0x8000_0003]), high))).toEqual([20, 4]);
  });

  test("a count of bits is signed in a signed product", async () => {
    const high = (b: Builder, own: Value): Value => b.mulHigh(b.bitCount(own), own, Sign.Signed);
    // 1 × -2^31, 3 × -2^29 and 32 × -1 are all between -2^32 and 0.
    const found = await map(3, words([0x8000_0000, 0xe000_0000, 0xffff_ffff]), high);
    expect(asWords(found)).toEqual([0xffff_ffff, 0xffff_ffff, 0xffff_ffff]);
  });

  test.each<[string, (b: Builder, x: Value) => Value, number[]]>([
    ["x + 0", (b, x) => b.fadd(x, b.zero), [0, 0, -1, Infinity]],
    ["0 - x", (b, x) => b.fsub(b.zero, x), [0, 0, 1, -Infinity]],
    ["x * 0", (b, x) => b.fmul(x, b.zero), [0, -0, -0, NaN]],
    ["x - x", (b, x) => b.fsub(x, x), [0, 0, 0, NaN]],
    ["max(x, -0)", (b, x) => b.fmax(x, b.float(-0)), [0, -0, -0, Infinity]],
    ["min(x, -0)", (b, x) => b.fmin(x, b.float(-0)), [-0, -0, -1, -0]],
    ["saturate(-x)", (b, x) => b.fsaturate(b.fneg(x), Denormals.Flush), [0, 0, 1, 0]],
    ["max(x, x)", (b, x) => b.fmax(x, x), [0, -0, -1, Infinity]],
    ["x * 0 + x", (b, x) => b.fma(x, b.zero, x), [0, -0, -1, NaN]],
    ["x < 0 ? 1 : -0", (b, x) => b.select(isNegative(b, x), b.float(1), b.float(-0)), [-0, -0, 1, -0]],
    ["x < 0 ? -1 : 0", (b, x) => b.select(isNegative(b, x), b.float(-1), b.zero), [0, 0, -1, 0]],
    [
      "the same from a product",
      (b, x) => b.imul(b.select(isNegative(b, x), b.int(1), b.zero), b.float(-1)),
      [0, 0, -1, 0],
    ],
    ["x < 0 ? -0 : 1", (b, x) => b.select(isNegative(b, x), b.float(-0), b.float(1)), [1, 1, -0, 1]],
    ["x < 0 ? 0 : -1", (b, x) => b.select(isNegative(b, x), b.zero, b.float(-1)), [-1, -1, 0, -1]],
    ["the same from a switch", zeroIfMinusOne, [-1, -1, 0, -1]],
  ])("keeps the signs and NaNs of %s", async (_, body, expected) => {
    expect(asFloats(await map(4, floats([0, -0, -1, Infinity]), body))).toEqual(expected);
  });

  // NVIDIA's own instructions give these. Both products would round up to the smallest normal number if denormals were kept.
  test.each<[string, (b: Builder, x: Value, y: Value) => Value]>([
    ["multiply", (b, x, y) => b.fmul(x, y, Denormals.Flush)],
    ["multiply-add", (b, x, y) => b.fma(x, y, b.and(y, b.int(1)), Denormals.Flush)],
  ])("flushes a %s after rounding it to 24 bits", async (_, product) => {
    const result = await map(2, words([0x500, 0x600]), (b, own) =>
      product(b, b.iadd(own, b.int(0x80_0000)), b.isub(b.float(1), b.iadd(own, own))),
    );
    expect(asWords(result)).toEqual([0x80_0000, 0]);
  });

  test.each<[string, (b: Builder, x: Value) => Value]>([
    ["multiplied by one", (b, x) => b.fmul(x, b.float(1), Denormals.Flush)],
    ["widened", (b, x) => b.high(b.fconvert(Type.F64, Type.F32, x, Denormals.Flush))],
    ["multiplied toward zero", (b, x) => b.fmul(x, b.float(2 ** 100), Denormals.Flush | Rounding.Zero)],
    ["chosen over a NaN", (b, x) => b.fmax(x, b.or(x, b.int(0x7fc0_0000)), Denormals.Flush)],
  ])("flushes a denormal that is %s", async (_, body) => {
    expect(asFloats(await map(2, words([31, 0x807f_ffff]), body))).toEqual([0, -0]);
  });

  test("multiplies by -0 when rounding up", async () => {
    const result = await map(2, floats([1, -1]), (b, own) => b.fmul(own, b.float(-0), Rounding.Up));
    expect(asFloats(result)).toEqual([-0, 0]);
  });

  test("finds the nearest root among an estimate's neighbours", async () => {
    const squares = range(256).map((at) => 1 + (at * 3) / 256 + at / 2 ** 20);
    const result = await map(256, floats(squares), (b, own) => {
      const root = b.fmath(Op.Sqrt, own, Denormals.Flush);
      const [below, above] = [-1, 1].map((step) => b.iadd(root, b.int(step)));
      const holds = (test: Compare, next: Value): Value => b.fcompare(test, b.fma(b.fneg(next), root, own), b.zero);
      return b.select(holds(Compare.Gt, above), above, b.select(holds(Compare.Le, below), below, root));
    });
    expect(asFloats(result)).toEqual(squares.map((square) => Math.fround(Math.sqrt(square))));
  });

  test("takes a denormal from itself", async () => {
    expect(asWords(await map(2, words([1, 0x8000_0001]), (b, own) => b.fsub(own, own)))).toEqual([0, 0]);
  });

  test("keeps a denormal that is chosen as the smaller of two floats in a loop", async () => {
    const result = await map(2, words([0xffff, 0x4040_0000]), (b, own, lane) => {
      const [smaller, turns] = [b.variable(own), b.variable(lane)];
      b.beginLoop([smaller, turns]);
      b.write(smaller, b.select(b.fcompare(Compare.Gt, own, b.float(2), Denormals.Any), b.float(2), own));
      b.breakIf(b.equal(b.read(turns), b.zero));
      b.write(turns, b.shr(b.read(turns), b.int(1)));
      b.endLoop();
      return b.read(smaller);
    });
    expect(asWords(result)).toEqual([0xffff, 0x4000_0000]);
  });

  test("reads a buffer after a loop that read it, where no lane came to either", async () => {
    const result = await map(2, words([0, 1]), (b, own, lane) => {
      const table = b.resources.buffer({ binding: "uniform", source: { kind: "data", words: range(8) } });
      const [left, total] = [b.variable(own), b.variable(own)];
      b.beginLoop([left, total]);
      b.breakIf(b.icompare(Compare.Le, b.read(left), lane));
      b.beginLoop([left, total]);
      b.write(total, b.imul(b.read(total), b.loadConstant(table, b.int(12))));
      b.write(left, b.isub(b.read(left), b.int(1)));
      b.breakIf(b.icompare(Compare.Le, b.read(left), b.int(5)));
      b.endLoop();
      b.write(total, b.iadd(b.read(total), b.loadConstant(table, b.int(20))));
      b.endLoop();
      return b.read(total);
    });
    expect(asWords(result)).toEqual([0, 1]);
  });

  test("keeps the lanes of one arm together, whichever value led there", async () => {
    const result = await map(4, words([0, 1, 5, 3]), (b, own) => {
      const lanes = b.variable(b.zero);
      b.beginSwitch(own);
      for (const values of [[1, 3], []]) {
        b.beginCase(values);
        b.write(lanes, b.ballot(b.true, 0));
      }
      b.endSwitch();
      return b.read(lanes);
    });
    expect(asWords(result)).toEqual([0b0101, 0b1010, 0b0101, 0b1010]);
  });

  test("finds that NaN is neither below nor above", async () => {
    const result = await map(3, floats([0, 2, NaN]), (b, own) => {
      const tests = [Compare.GeU, Compare.LeU, Compare.Ge].map((test) =>
        b.fcompare(test, own, b.float(1), Denormals.Any),
      );
      const bits = [tests[0], tests[1], b.not(tests[2])].map((holds, at) => b.select(holds, b.int(1 << at), b.zero));
      return b.or(bits[0], b.or(bits[1], bits[2]));
    });
    expect(asWords(result)).toEqual([6, 1, 7]);
  });

  test.each([32, 64])("converts an integer of %d bits both with its sign and without", async (bits) => {
    const result = await map(3, words([0x8000_0081, 0xffff_ff00, 3]), (b, own) => {
      const integer = bits === 64 ? b.pack(b.zero, own) : own;
      return b.fadd(b.intToFloat(integer), b.intToFloat(integer, Sign.Signed), Denormals.Any);
    });
    // The first is 2³¹ + 256 without its sign, and 128 − 2³¹ with it.
    expect(asFloats(result)).toEqual([384, 2 ** 32 - 512, 6].map((sum) => sum * 2 ** (bits - 32)));
  });

  test.each([Sign.Unsigned, Sign.Signed])("converts a float to all 64 bits, with sign mode %d", async (sign) => {
    const result = await map(2, floats([3 * 2 ** 32, 2 ** 62]), (b, own) =>
      b.high(b.pure(makeForm(Op.FloatToInt, Type.I64, sign, Type.F32), own)),
    );
    expect(asWords(result)).toEqual([3, 2 ** 30]);
  });

  test.each([8, 16])("converts a signed field of %d bits without its sign", async (bits) => {
    const result = await map(2, words([0xffff, 5]), (b, own) => b.intToFloat(b.bitField(own, 0, bits, Sign.Signed)));
    expect(asFloats(result)).toEqual([2 ** 32, 5]);
  });

  test("adds to a negation that is shifted together with another word", async () => {
    const result = await map(2, words([1, 0x1d_1234]), (b, own, lane) =>
      b.iadd(b.iadd(b.shl(lane, b.int(16)), b.shr(b.ineg(own), b.int(16))), own),
    );
    expect(asWords(result)).toEqual([0xffff + 1, 0x1_ffe2 + 0x1d_1234]);
  });

  test.each([Sign.Unsigned, Sign.Signed])("extracts each lane's field of one word, with sign mode %d", async (sign) => {
    const result = await map(4, words([0, 2, 4, 6]), (b, own) =>
      b.bitExtract(b.and(uniform(b, 0b01_00_01_00), b.int(0xff)), own, b.int(2), sign),
    );
    expect(asWords(result)).toEqual([0, 1, 0, 1]);
  });

  test("changes a shared value for each lane in the arm that holds a loop's only exit", async () => {
    const result = await map(4, words([0, 1, 2, 3]), (b, own) => {
      const start = uniform(b, 77);
      const [flipped, turn] = [b.variable(start), b.variable(own)];
      b.beginLoop([flipped, turn]);
      const next = b.variable(b.zero);
      b.beginSwitch(b.and(b.read(turn), b.int(3)));
      for (const [at, values] of [[0], [1], [2], []].entries()) {
        b.beginCase(values);
        b.write(next, b.int([14, 12, 13, 14][at]));
      }
      b.endSwitch();
      b.beginIf(b.equal(b.read(next), b.int(14)));
      b.write(flipped, b.isub(b.int(100), b.read(flipped)));
      b.breakIf(b.icompare(Compare.Gt, b.read(turn), b.int(2)));
      b.endIf();
      b.write(turn, b.iadd(b.read(turn), b.int(1)));
      b.endLoop();
      const others = b.xor(b.imul(b.input(Slot.GroupId), b.int(7)), b.imul(start, b.int(3)));
      return b.xor(b.imul(b.read(flipped), b.int(5)), others);
    });
    // The first lane flips it in turns 0 and 3, and the others in turn 3 alone.
    expect(asWords(result)).toEqual([77, 23, 23, 23].map((value) => (value * 5) ^ (77 * 3)));
  });

  test("shifts a word into the high half before a sum", async () => {
    const result = await map(2, words([1, 0x1ff]), (b, own) => {
      const wide = b.pack(own, own);
      return b.high(b.iadd(b.shl(wide, b.int(52)), wide));
    });
    expect(asWords(result)).toEqual([0x10_0001, 0x1ff0_01ff]);
  });

  test.each([0.1, 2 ** -149, 1e23, 0.5, 0.375, 999_999 + 1 / 256, 2 ** 53 - 1])(
    "keeps the double %d",
    async (value) => {
      const bits = f64Bits(value);
      const [low, high] = [Number(bits & 0xffff_ffffn), Number(bits >> 32n)];
      const result = await map(2, words([0x3ff0_0000, 0x3ff0_0000]), (b, own, lane) => {
        const product = b.fmul(b.pack(b.zero, own), b.constant(Type.F64, low | 0, high), Denormals.Any, Type.F64);
        return b.select(b.equal(lane, b.zero), b.low(product), b.high(product));
      });
      expect(asWords(result)).toEqual([low, high]);
    },
  );

  test("negates a denormal that only a conversion reads", async () => {
    const result = await map(1, words([1]), (b, own) => b.high(b.fconvert(Type.F64, Type.F32, b.fneg(own))));
    expect(asWords(result)).toEqual([0xb6a0_0000]);
  });

  test("rounds a float on its way through a half", async () => {
    const result = await map(1, floats([1 + 2 ** -20]), (b, own) =>
      b.fconvert(Type.F32, Type.F16, b.fconvert(Type.F16, Type.F32, own, Denormals.Any), Denormals.Any),
    );
    expect(asFloats(result)).toEqual([1]);
  });

  test("takes a condition from before a loop in every turn but the first", async () => {
    const result = await map(4, words([0, 0, 1, 1]), (b, own, lane) => {
      const later = b.equal(own, b.int(1));
      const flag = b.variable(b.notEqual(b.and(lane, b.int(1)), b.zero));
      const [turn, total] = [b.variable(b.zero), b.variable(b.zero)];
      b.beginLoop([flag, turn, total]);
      b.breakIf(b.icompare(Compare.Gt, b.read(turn), lane));
      b.write(total, b.select(b.read(flag), b.iadd(b.read(total), b.int(1)), b.read(total)));
      b.write(flag, later);
      b.write(turn, b.iadd(b.read(turn), b.int(1)));
      b.endLoop();
      return b.read(total);
    });
    expect(asWords(result)).toEqual([0, 1, 2, 4]);
  });

  test("clamps a choice of constants with a negative denormal to +0", async () => {
    const result = await map(3, words([0xffff, 0x3f80_0000, 0]), (b, own) => {
      const small = b.select(b.fcompare(Compare.Ge, b.float(0.5), b.fabs(own)), b.int(0x8000_000e), b.float(0.5));
      const clamped = b.fsaturate(b.select(b.equal(own, b.zero), b.int(14), small));
      return b.select(b.fcompare(Compare.Unordered, clamped, clamped, Denormals.Any), b.int(0x7fc0_0000), clamped);
    });
    expect(asWords(result)).toEqual([0, 0x3f00_0000, 14]);
  });

  test("keeps a lane's values as they were when it left a loop, also inside another", async () => {
    const result = await map(4, words([1, 1, 1, 1]), (b, own, lane) => {
      const [rounds, total] = [b.variable(own), b.variable(b.zero)];
      b.beginLoop([rounds, total]);
      const [left, odd, even] = [lane, own, b.zero].map((value) => b.variable(value));
      b.beginLoop([left, odd, even]);
      b.write(even, b.shl(b.read(odd), b.int(1)));
      b.write(odd, b.iadd(b.read(even), b.int(1)));
      b.write(left, b.isub(b.read(left), b.int(1)));
      b.breakIf(b.equal(b.read(left), b.int(-1)));
      b.endLoop();
      b.write(total, b.iadd(b.read(total), b.read(even)));
      b.breakIf(b.equal(b.read(rounds), b.zero));
      b.write(rounds, b.isub(b.read(rounds), b.int(1)));
      b.endLoop();
      return b.read(total);
    });
    expect(asWords(result)).toEqual([2, 6, 14, 30].map((value) => 2 * value));
  });

  test("a flag from a loop is false in an exclusive or, in the arm that is taken for false", async () => {
    const result = await map(4, words([1, 2, 3, 1]), (b, own, lane) => {
      const [isFirst, left, found] = [b.true, own, b.int(7)].map((value) => b.variable(value));
      b.beginLoop([isFirst, left]);
      b.write(left, b.isub(b.read(left), b.int(1)));
      b.breakIf(b.icompare(Compare.Le, b.read(left), b.zero, Sign.Signed));
      b.write(isFirst, b.false);
      b.endLoop();
      b.beginIf(b.not(b.read(isFirst)));
      b.write(found, b.select(b.xor(b.notEqual(lane, b.int(2)), b.read(isFirst)), b.int(1), b.zero));
      b.store(Space.Buffer, b.shl(lane, b.int(2)), lane, storage(b, 0, 16));
      b.endIf();
      return b.read(found);
    });
    expect(asWords(result)).toEqual([7, 1, 0, 7]);
  });

  test("a word of ones and the float 1 are different choices", async () => {
    const choose = (b: Builder, own: Value): Value => b.select(b.equal(own, b.zero), b.int(-1), b.float(1));
    expect(asWords(await map(2, words([0, 1]), choose))).toEqual([0xffff_ffff, 0x3f80_0000]);
  });

  test.each<[string, (b: Builder, magnitude: Value) => Value]>([
    ["at least zero", (b, magnitude) => b.fcompare(Compare.Ge, magnitude, b.zero, Denormals.Flush)],
    ["above -1", (b, magnitude) => b.fcompare(Compare.Lt, b.float(-1), magnitude, Denormals.Flush)],
  ])("the magnitude of a product that is NaN is not %s", async (_, holds) => {
    const found = await map(3, floats([0, -2, NaN]), (b, x) =>
      b.select(holds(b, b.fabs(b.fmul(x, b.float(3), Denormals.Flush))), b.int(1), b.zero),
    );
    expect(asWords(found)).toEqual([1, 1, 0]);
  });

  test("flushes a literal denormal that is added to a zero product", async () => {
    const sum = (b: Builder, x: Value): Value =>
      b.pure(makeForm(Op.Mad0, Type.F32, Denormals.Flush), x, b.zero, b.int(15));
    expect(asWords(await map(2, floats([1, Infinity]), sum))).toEqual([0, 0]);
  });

  test("a derivative after a switch sees the whole quad, though it repeats an earlier one along one arm", async () => {
    const program = build("fragment", (b) => {
      const slope = (of: Value): Value => b.derivative(of, Axis.X, Detail.Fine);
      const x = b.input(Slot.FragCoord);
      const square = b.fmul(x, x);
      const first = slope(square);
      const chosen = b.variable(square);
      const column = b.floatToInt(x, Rounding.Zero);
      b.beginSwitch(column);
      b.beginCase([1, 3]);
      b.beginCase([]);
      b.write(chosen, first);
      b.endSwitch();
      b.store(Space.Buffer, b.shl(column, b.int(2)), slope(b.read(chosen)), storage(b, 0, 16));
    });
    const draw = { topology: "triangles", vertexCount: 3, width: 4, height: 2 };
    const job = jobOf([PASS_THROUGH, program], { draw, memory: [{ address: "0x0", size: 16 }] }, { vertex: COVERING });
    // The squares are 0.25, 2.25, 6.25 and 12.25, so the choices are 2, 2.25, 6 and 12.25.
    expect(asFloats((await run(job)).memory.regions[0].bytes)).toEqual([0.25, 0.25, 6.25, 6.25]);
  });

  test("finishes subgroups that wait for a lock after the first has ended", async () => {
    const result = await map(24, words(range(24)), (b, own, lane) => {
      const at = b.shl(lane, b.int(3));
      b.store(Space.Shared, at, b.iadd(own, b.int(1)));
      b.barrier(Scope.Workgroup);
      return b.low(b.atomic(Space.Shared | AtomicOp.Exchange, Type.I64, at, b.constant(Type.I64, 0)));
    });
    expect(asWords(result)).toEqual(range(24).map((lane) => lane + 1));
  });
});

// Without float controls a host promises nothing of this.
onVulkan((run) => {
  test("keeps the signs and NaNs of a product with a zero that only the host finds", async () => {
    const product = (b: Builder, x: Value): Value => b.fmul(x, b.shr(b.shr(x, b.int(16)), b.int(16)));
    expect(asFloats(await mapOn(run, 3, floats([1, -1, Infinity]), product))).toEqual([0, -0, NaN]);
  });
});

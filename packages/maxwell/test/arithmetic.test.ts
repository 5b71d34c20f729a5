// Expected values come from the definition of each operation, computed with BigInt or plain numbers.
import { Op } from "@shaderlift/ir/opcodes";
import { count } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { seededBits } from "./random-code.ts";
import { floatBits, floatsOf, kernel, results, runCompute } from "./run.ts";

const EDGES = [0, 1, 0x7fff, 0x8000, 0xffff, 0x1_0000, 0x7fff_ffff, 0x8000_0000, 0xffff_0000, 0xffff_ffff];

/** Sets of four words, half of them at the edges of a range. */
function samples(seed: number, length = 40): number[][] {
  const random = seededBits(seed);
  const word = (): number => (random() & 1n ? EDGES[Number(random() % 10n)] : Number(random() >> 32n));
  return Array.from({ length }, () => [word(), word(), word(), word()]);
}

const low = (value: bigint): number => Number(BigInt.asUintN(32, value));
const wide = (lowWord: number, highWord: number): bigint => (BigInt(highWord) << 32n) | BigInt(lowWord);
const signed = (word: number): bigint => BigInt(word | 0);
const mask = (holds: boolean): number => (holds ? 0xffff_ffff : 0);

describe("wide integers", () => {
  test("subtraction borrows", () => {
    for (const [a, b, c, d] of samples(1)) {
      const difference = wide(a, b) - wide(c, d);
      const words = results("IADD R0.CC, R4, -R6; IADD.X R1, R5, -R7; IADD R2.CC, -R6, R4; IADD.X R3, -R7, R5;", [
        a,
        b,
        c,
        d,
      ]);
      expect(words).toEqual([low(difference), low(difference >> 32n), low(difference), low(difference >> 32n)]);
    }
  });

  test.each([
    ["LT", (x: bigint, y: bigint) => x < y],
    ["EQ", (x: bigint, y: bigint) => x === y],
    ["LE", (x: bigint, y: bigint) => x <= y],
    ["GT", (x: bigint, y: bigint) => x > y],
    ["NE", (x: bigint, y: bigint) => x !== y],
    ["GE", (x: bigint, y: bigint) => x >= y],
  ])("ISET.%s.X finishes a comparison", (name, holds) => {
    const source = `IADD RZ.CC, R4, -R6; ISET.${name}.U32.X.AND R0, R5, R7, PT; ISET.${name}.X.AND R1, R5, R7, PT;`;
    for (const [a, b, c, d] of samples(2, 12).flatMap(([a, b, c, d]) => [
      [a, b, c, d],
      [a, b, c, b],
      [a, b, a, b],
    ])) {
      const [x, y] = [wide(a, b), wide(c, d)];
      const expected = [mask(holds(x, y)), mask(holds(BigInt.asIntN(64, x), BigInt.asIntN(64, y)))];
      expect(results(source, [a, b, c, d]).slice(0, 2)).toEqual(expected);
    }
  });

  test("IADD3 carries up to two, with every negation", () => {
    for (const signs of ["+++", "-++", "+-+", "++-", "--+", "-+-", "+--"]) {
      const [x, y, z] = signs.split("").map((sign) => sign.replace("+", ""));
      const source = `IADD3 R0.CC, ${x}R4, ${y}R6, ${z}R5; IADD3.X R1, ${x}R5, ${y}R7, ${z}R4;`;
      for (const [a, b, c, d] of samples(3, 12)) {
        const sum = (x ? -1n : 1n) * wide(a, b) + (y ? -1n : 1n) * wide(c, d) + (z ? -1n : 1n) * wide(b, a);
        expect(results(source, [a, b, c, d]).slice(0, 2), signs).toEqual([low(sum), low(sum >> 32n)]);
      }
    }
  });

  test("LEA scales a 64-bit index", () => {
    for (const [a, b, c, d] of samples(4)) {
      const [sum, difference] = [wide(c, d) + (wide(a, b) << 5n), wide(c, d) - (wide(a, b) << 5n)];
      const source =
        "LEA R0.CC, R4, R6, 5; LEA.HI.X R1, R4, R7, R5, 5; LEA R2.CC, -R4, R6, 5; LEA.HI.X R3, -R4, R7, R5, 5;";
      expect(results(source, [a, b, c, d])).toEqual([
        low(sum),
        low(sum >> 32n),
        low(difference),
        low(difference >> 32n),
      ]);
    }
  });

  test("SHF shifts a pair by any count", () => {
    const source =
      "SHF.L.U64 R0, R4, R6, R5; SHF.R.U64 R1, R4, R6, R5; SHF.R.S64 R2, R4, R6, R5; SHF.R.S64.HI R3, R4, R6, R5;";
    for (const places of [0, 1, 31, 32, 33, 63, 64, 200]) {
      const [value, by] = [0x8765_4321_0fed_cba9n, BigInt(places)];
      const negative = BigInt.asIntN(64, value);
      const expected = [(value << by) >> 32n, value >> by, negative >> by, negative >> (by + 32n)].map(low);
      expect(results(source, [low(value), low(value >> 32n), places])).toEqual(expected);
    }
  });

  test("IMNMX goes from the high word down", () => {
    for (const [a, b, c, d] of samples(5, 20).flatMap(([a, b, c, d]) => [
      [a, b, c, d],
      [a, b, c, b],
    ])) {
      const least = BigInt.asIntN(64, wide(a, b)) < BigInt.asIntN(64, wide(c, d)) ? [a, b] : [c, d];
      expect(results("IMNMX.XHI R1.CC, R5, R7, PT; IMNMX.U32.XLO R0, R4, R6, PT;", [a, b, c, d]).slice(0, 2)).toEqual(
        least,
      );
    }
  });
});

describe("products", () => {
  const SEQUENCES: [string, string, Op, (a: number, b: number, c: number) => bigint][] = [
    [
      "of two registers",
      "XMAD R12, R4, R5, R6; XMAD.MRG R13, R4, R5.H1, RZ; XMAD.PSL.CBCC R0, R4.H1, R13.H1, R12;",
      Op.IMul,
      (a, b, c) => BigInt(a) * BigInt(b) + BigInt(c),
    ],
    [
      "with a short constant",
      "XMAD R12, R4, 0x9e37, R6; XMAD.PSL R0, R4.H1, 0x9e37, R12;",
      Op.IMul,
      (a, _, c) => BigInt(a) * 0x9e37n + BigInt(c),
    ],
    [
      "with a long constant",
      "XMAD R12, R4, 0x79b9, R6; XMAD.PSL R12, R4, 0x9e37, R12; XMAD.PSL R0, R4.H1, 0x79b9, R12;",
      Op.IMul,
      (a, _, c) => BigInt(a) * 0x9e37_79b9n + BigInt(c),
    ],
    [
      "for an unsigned high word",
      `XMAD R12, R4, R5, RZ; XMAD R13, R4, R5.H1, RZ; XMAD R14, R4.H1, R5.H1, R6;
       XMAD.CHI R12, R4.H1, R5, R12; IADD3.RS R0, R12, R13, R14;`,
      Op.MulHigh,
      (a, b, c) => ((BigInt(a) * BigInt(b)) >> 32n) + BigInt(c),
    ],
    [
      "for a signed high word",
      `XMAD R12, R4, R5, RZ; XMAD.U16.S16 R13, R4, R5.H1, RZ; XMAD.S16.S16.CSFU R14, R4.H1, R5.H1, R6;
       XMAD.S16.U16.CHI R12, R4.H1, R5, R12; IADD3.RS R0, R12, R13, R14;`,
      Op.MulHigh,
      (a, b, c) => ((signed(a) * signed(b)) >> 32n) + BigInt(c),
    ],
  ];

  test.each(SEQUENCES)("the XMAD sequence %s becomes one multiplication", (_, source, op, product) => {
    const { program } = runCompute(kernel(source));
    expect([count(program, op), count(program, Op.IMul) + count(program, Op.MulHigh)]).toEqual([1, 1]);
    // With its first factor copied through memory, the last step is not recognised, and must be right by itself.
    const apart = source.replace(
      /(XMAD\S* R\d+, )R4(\.H1[^;]*;(?: IADD3[^;]*;)?)$/,
      "STL [RZ], R4; LDL R15, [RZ]; $1R15$2",
    );
    expect(apart).not.toBe(source);
    for (const [a, b, c] of samples(6)) {
      expect([results(source, [a, b, c])[0], results(apart, [a, b, c])[0]]).toEqual(
        Array(2).fill(low(product(a, b, c))),
      );
    }
  });

  test("XMAD has PSL and MRG in its constant buffer form", () => {
    const source =
      "XMAD.PSL R0, R4, c[0x2][0x4], R6; XMAD.MRG R1, R4, c[0x2][0x4].H1, R6; XMAD R2, R4, c[0x2][0x4], R6;";
    const [a, b, c] = [0x1234_5678, 0x9abc_def0, 0x0fed_cba9];
    expect(results(source, [a, b, c]).slice(0, 3)).toEqual([
      low(((0x5678n * 0xdef0n) << 16n) + BigInt(c)),
      0xdef0_0000 + ((0x5678 * 0x9abc + c) & 0xffff),
      low(0x5678n * 0xdef0n + BigInt(c)),
    ]);
  });

  test("IMUL and IMAD give high words for every mix of signs", () => {
    const source =
      "IMUL.U32.U32.HI R0, R4, R5; IMUL.S32.U32.HI R1, R4, R5; IMUL.U32.S32.HI R2, R4, R5; IMAD.HI R3, R4, R5, R6;";
    for (const [a, b, c] of samples(7)) {
      const products = [
        BigInt(a) * BigInt(b),
        signed(a) * BigInt(b),
        BigInt(a) * signed(b),
        signed(a) * signed(b) + (BigInt(c) << 32n),
      ];
      expect(results(source, [a, b, c])).toEqual(products.map((product) => low(product >> 32n)));
    }
  });
});

describe("the condition code", () => {
  test("is set by an instruction that writes RZ", () => {
    for (const [a, b] of samples(8)) {
      const sum = a + b;
      const overflows = (a | 0) + (b | 0) !== (sum | 0);
      const flags = [(sum | 0) === 0, (sum | 0) < 0, sum >= 2 ** 32, overflows].reduce(
        (all, flag, bit) => all | (Number(flag) << bit),
        0,
      );
      expect(results("IADD RZ.CC, R4, R5; P2R R0, CC, RZ, 0xf; MOV R1, RZ;", [a, b]).slice(0, 2)).toEqual([flags, 0]);
    }
  });

  test("lasts through predicated writes and across blocks", () => {
    const source = `ISETP.NE.AND P0, PT, R6, RZ, PT; IADD RZ.CC, R4, R4; @P0 IADD RZ.CC, R5, R5;
      @P0 BRA join; MOV R1, 0x1; join: IADD.X R0, RZ, RZ;`;
    expect(results(source, [0x8000_0000, 1, 0])[0]).toBe(1);
    expect(results(source, [0x8000_0000, 1, 1])[0]).toBe(0);
  });

  test("costs nothing unless it is read", () => {
    const sizes = ["IADD R0.CC, R4, R5;", "IADD R0, R4, R5;"].map((source) => runCompute(kernel(source)).program.end);
    expect(sizes[0]).toBe(sizes[1]);
  });

  test("tells a float result's NaN from its sign", () => {
    const source =
      "FADD RZ.CC, R4, R5; CSET.LT.AND R0, CC, PT; CSET.EQ.AND R1, CC, PT; CSET.NAN.AND R2, CC, PT; CSET.GT.AND R3, CC, PT;";
    const outcomes = [-2, -1, Number.NaN, 3].map((x) => results(source, floatBits(x, 1)).indexOf(mask(true)));
    expect(outcomes).toEqual([0, 1, 2, 3]);
  });
});

describe("bits", () => {
  test("LOP3 computes every truth table", () => {
    for (let table = 0; table < 256; table++) {
      expect(results(`LOP3.LUT R0, R4, R5, R6, ${table};`, [0xf0, 0xcc, 0xaa])[0] & 0xff).toBe(table);
    }
  });

  // This is how ptxas compares 64 bits with zero.
  test.each([
    [0, 0],
    [1, 0],
    [0, 1],
    [4, 2],
  ])("LOP.X tests the whole of the words %i and %i", (low, high) => {
    const source = `LOP.OR RZ.CC, R4, RZ; LOP.OR.X.Z P0, RZ, R5, RZ; LOP.OR.X.NZ P1, RZ, R5, RZ;
      PSET.AND.AND R0, P0, PT, PT; PSET.AND.AND R1, P1, PT, PT;`;
    const isZero = low === 0 && high === 0;
    expect(results(source, [low, high]).slice(0, 2)).toEqual([mask(isZero), mask(!isZero)]);
  });

  test("PRMT is the same with a fixed selector and a computed one", () => {
    for (const [a, c, choice] of samples(9)) {
      const selector = choice & 0xffff;
      const bytes = [0, 4, 8, 12].map((at) => {
        const byte = Number((wide(a, c) >> BigInt(8 * ((selector >> at) & 7))) & 0xffn);
        return (selector >> at) & 8 ? (byte >> 7) * 0xff : byte;
      });
      const expected = new DataView(Uint8Array.from(bytes).buffer).getUint32(0, true);
      expect(results(`PRMT R0, R4, ${selector}, R5; PRMT R1, R4, R6, R5;`, [a, c, selector]).slice(0, 2)).toEqual([
        expected,
        expected,
      ]);
    }
  });

  test("fields may reach past the word", () => {
    for (const [offset, length] of [
      [0, 32],
      [8, 0],
      [24, 16],
      [31, 1],
      [32, 4],
      [200, 200],
    ]) {
      const [word, ones] = [0x89ab_cdef, (1n << BigInt(length)) - 1n];
      const inserted = (0x1357_9bdfn & ~(ones << BigInt(offset))) | ((BigInt(word) & ones) << BigInt(offset));
      const expected = [
        (BigInt(word) >> BigInt(offset)) & ones,
        BigInt.asIntN(length, signed(word) >> BigInt(offset)),
        inserted,
      ];
      const words = results("BFE.U32 R0, R4, R5; BFE R1, R4, R5; BFI R2, R4, R5, R6;", [
        word,
        offset | (length << 8),
        0x1357_9bdf,
      ]);
      expect(words.slice(0, 3)).toEqual(expected.map(low));
    }
  });

  test("video instructions saturate what 32 bits cannot hold", () => {
    const clamp = (value: bigint, least: bigint, most: bigint): number =>
      low(value < least ? least : value > most ? most : value);
    const source =
      "VADD.SAT R0, R4, R5, RZ; VABSDIFF.S32.U32.SAT R1, R4, R5, RZ; VMAD.SAT R2, R4, R5, R6; VMNMX.UD.S32.U32.MX R3, R4, R5, RZ;";
    for (const [a, b, c] of samples(10)) {
      const [least, most] = [-(2n ** 31n), 2n ** 31n - 1n];
      const distance = signed(a) > BigInt(b) ? signed(a) - BigInt(b) : BigInt(b) - signed(a);
      expect(results(source, [a, b, c])).toEqual([
        clamp(signed(a) + signed(b), least, most),
        clamp(distance, 0n, 2n ** 32n - 1n),
        clamp(signed(a) * signed(b) + signed(c), least, most),
        signed(a) > BigInt(b) ? a : b,
      ]);
    }
  });
});

describe("floats", () => {
  test("FMZ makes zero times anything zero", () => {
    const source = "FMUL.FMZ R0, R4, R5; FFMA.FMZ R1, R5, R4, R6; FMUL.FTZ R2, R4, R5; FMUL.FMZ.M4 R3, R6, R6;";
    expect(floatsOf(results(source, floatBits(-0, Number.POSITIVE_INFINITY, 3)))).toEqual([0, 3, Number.NaN, 36]);
  });

  test("an angle is reduced to a part of a turn", () => {
    const source = "RRO.SINCOS R2, R4; MUFU.SIN R0, R2; MUFU.COS R1, R2;";
    expect(floatsOf(results(source, floatBits(Math.PI / 2))).slice(0, 2)).toEqual([1, 0]);
    for (const angle of [0.25, -2, 3.125, 40, -1000.5, 54_321]) {
      const [sine, cosine] = floatsOf(results(source, floatBits(angle)));
      const reduced = 2 * Math.PI * angle * Math.fround(1 / (2 * Math.PI));
      expect(sine).toBeCloseTo(Math.sin(reduced), 6);
      expect(cosine).toBeCloseTo(Math.cos(reduced), 6);
    }
  });

  test("conversions to integers saturate", () => {
    const source = "F2I.S32.F32.TRUNC R0, R4; F2I.U32.F32.FLOOR R1, R5; F2I.S16.F32 R2, R5; F2I.S32.F32 R3, R6;";
    expect(results(source, floatBits(3e9, -4e4, Number.NaN))).toEqual([0x7fff_ffff, 0, 0xffff_8000, 0]);
  });

  test("half floats swizzle, merge and widen", () => {
    // R4 holds 1 and 3, and R5 holds 5 and 7.
    const source = `HADD2 R0, R4, R5.H0_H0; MOV R1, R4; HMUL2.MRG_H1 R1, R4, R6.F32;
      HADD2.F32 R2, -RZ, R5.H1_H1; HFMA2 R3, R4.H1_H1, R5, -R4;`;
    const expected = [0x4800_4600, 0x3e00_3c00, ...floatBits(7), 0x4c80_4b00];
    expect(results(source, [0x4200_3c00, 0x4700_4500, ...floatBits(0.5)])).toEqual(expected);
  });

  test("half floats are not packed between two instructions", () => {
    const source = "HADD2 R0, R4, R5; HMUL2 R0, R0, R0.H0_H0;";
    expect(results(source, [0x4200_3c00, 0x4700_4500])[0]).toBe(0x5380_5080);
    expect(count(runCompute(kernel(source)).program, Op.Or)).toBe(1);
  });

  test("a double at an odd word of a constant buffer has a zero low word", () => {
    expect(results("DADD R0, RZ, c[0x2][0x4]; DADD R2, RZ, c[0x2][0x0];", [5, 0x4000_0000])).toEqual([
      0, 0x4000_0000, 5, 0x4000_0000,
    ]);
  });
});

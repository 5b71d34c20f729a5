// Arithmetic on pairs of half floats. The register forms keep their modifiers in other places than the rest.

import { HalfSwizzle } from "../arithmetic-modes.ts";
import { type Encoding, row } from "../encoding.ts";
import { Field, Form } from "../fields.ts";
import { bits, flag, implied, type Syntax, suffix, value } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { boolFloat, combine, floatCompare, fmz, ftz, sat } from "./modifiers.ts";
import { a, b, c, cInDestination, pc, pd, pd2, rd, reuse, type SourceOptions } from "./operands.ts";

function swizzle(field: Field, at: number): Syntax {
  return suffix(bits(field, at, 2), "(H1_H0) F32 H0_H0 H1_H1");
}

function merge(): Syntax {
  return suffix(bits(Field.Merge, 49, 2), "(F16_V2) F32 MRG_H0 MRG_H1");
}

function halfA(options: SourceOptions = {}, swizzleAt = 47): Syntax {
  return a({ ...options, select: swizzle(Field.SelectA, swizzleAt) });
}

function registerB(options: SourceOptions): Syntax {
  return b(Form.Register, { ...options, select: swizzle(Field.SelectB, 28) });
}

/** A constant, which is one f32, or the top ten bits of two halves. Only the constant takes the options. */
function otherB(form: Form, options: SourceOptions): Syntax {
  if (form === Form.Constant) return b(form, { ...options, select: implied(Field.SelectB, HalfSwizzle.F32) });
  return [
    value({ field: Field.ImmediateH1, at: 30, width: 9, top: 56, scale: 6 }, "f16"),
    ", ",
    value({ field: Field.ImmediateH0, at: 20, width: 10, scale: 6 }, "f16"),
  ];
}

function wholeHalves(): Syntax {
  return [value(bits(Field.ImmediateH1, 36, 16), "f16"), ", ", value(bits(Field.ImmediateH0, 20, 16), "f16")];
}

export const HALF: Encoding[][] = [
  row(Mnemonic.HADD2, 0xfff8, 0x5d10, () => [
    [merge(), ftz(39), sat(32)],
    rd(),
    halfA({ neg: 43, abs: 44 }),
    registerB({ neg: 31, abs: 30, reuse: reuse(2) }),
  ]),
  row(Mnemonic.HADD2, 0xfe80, { C: 0x7a80, I: 0x7a00 }, (form) => [
    [merge(), ftz(39), sat(52)],
    rd(),
    halfA({ neg: 43, abs: 44 }),
    otherB(form, { neg: 56, abs: 54 }),
  ]),
  row(Mnemonic.HADD2_32I, 0xfe00, { K: 0x2c00 }, () => [
    [ftz(55), sat(52)],
    rd(),
    halfA({ neg: 56 }, 53),
    wholeHalves(),
  ]),

  row(Mnemonic.HMUL2, 0xfff8, 0x5d08, () => [
    [merge(), fmz(39), sat(32)],
    rd(),
    halfA({ abs: 44 }),
    registerB({ neg: 31, abs: 30 }),
  ]),
  row(Mnemonic.HMUL2, 0xfe80, { C: 0x7880, I: 0x7800 }, (form) => [
    [merge(), fmz(39), sat(52)],
    rd(),
    halfA(form === Form.Immediate ? { neg: 43, abs: 44 } : { abs: 44 }),
    otherB(form, { neg: 43, abs: 54 }),
  ]),
  row(Mnemonic.HMUL2_32I, 0xfe00, { K: 0x2a00 }, () => [[fmz(55), sat(52)], rd(), halfA({}, 53), wholeHalves()]),

  row(Mnemonic.HFMA2, 0xfff8, 0x5d00, (form) => [
    [merge(), fmz(37), sat(32)],
    rd(),
    halfA(),
    registerB({ neg: 31 }),
    c(form, { neg: 30, select: swizzle(Field.SelectC, 35) }),
  ]),
  row(Mnemonic.HFMA2, 0xf880, { C: 0x7080, I: 0x7000 }, (form) => [
    [merge(), fmz(57), sat(52)],
    rd(),
    halfA(),
    otherB(form, { neg: 56 }),
    c(form, { neg: 51, select: swizzle(Field.SelectC, 53) }),
  ]),
  row(Mnemonic.HFMA2, 0xf880, { RC: 0x6080 }, (form) => [
    [merge(), fmz(57), sat(52)],
    rd(),
    halfA(),
    b(form, { neg: 56, select: swizzle(Field.SelectB, 53) }),
    c(form, { neg: 51, select: implied(Field.SelectC, HalfSwizzle.F32) }),
  ]),
  row(Mnemonic.HFMA2_32I, 0xfe00, { K: 0x2800 }, () => [
    fmz(55),
    rd(),
    halfA({}, 53),
    wholeHalves(),
    cInDestination({ neg: 52 }),
  ]),

  row(Mnemonic.HSET2, 0xfff8, 0x5d18, () => [
    [boolFloat(49), floatCompare(35), ftz(50), combine()],
    rd(),
    halfA({ neg: 43, abs: 44 }),
    registerB({ neg: 31, abs: 30 }),
    pc(),
  ]),
  row(Mnemonic.HSET2, 0xfe80, { C: 0x7c80, I: 0x7c00 }, (form) => [
    [boolFloat(53), floatCompare(49), ftz(54), combine()],
    rd(),
    halfA({ neg: 43, abs: 44 }),
    otherB(form, { neg: 56 }),
    pc(),
  ]),
  row(Mnemonic.HSETP2, 0xfff8, 0x5d20, () => [
    [floatCompare(35), flag(Field.BothHalves, 49, ".H_AND"), ftz(6), combine()],
    pd(),
    pd2(),
    halfA({ neg: 43, abs: 44 }),
    registerB({ neg: 31, abs: 30 }),
    pc(),
  ]),
  row(Mnemonic.HSETP2, 0xfe80, { C: 0x7e80, I: 0x7e00 }, (form) => [
    [floatCompare(49), flag(Field.BothHalves, 53, ".H_AND"), ftz(6), combine()],
    pd(),
    pd2(),
    halfA({ neg: 43, abs: 44 }),
    otherB(form, { neg: 56, abs: 54 }),
    pc(),
  ]),
];

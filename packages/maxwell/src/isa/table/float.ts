// Single and double precision arithmetic.

import { type Encoding, row } from "../encoding.ts";
import { Field, type Form } from "../fields.ts";
import { bits, flag, hint, type Syntax, suffix, when, words, writes } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { boolFloat, combine, FLOAT_COMPARES, floatCompare, fmz, ftz, mode, rounding, sat } from "./modifiers.ts";
import {
  a,
  b,
  c,
  cInDestination,
  float20,
  immediate32,
  pc,
  pd,
  pd2,
  rd,
  reuse,
  type SourceOptions,
} from "./operands.ts";

function b32(form: Form, options: SourceOptions = {}): Syntax {
  return b(form, { ...options, immediate: float20("f32") });
}

function b64(form: Form, options: SourceOptions = {}): Syntax {
  return b(form, { ...options, immediate: float20("f64") });
}

function rd64(): Syntax {
  return [rd(47), writes(2)];
}

/** The signs of a and b in each lane of the quad, lane 3 first. */
function quadSwizzle(): Syntax {
  const lanes = [34, 32, 30, 28].map((at) => words(hint(at, 2), "PP NP PN ZP"));
  return when(bits(Field.Swizzle, 28, 8), 0, lanes, lanes);
}

export const FLOAT: Encoding[][] = [
  row(Mnemonic.FADD, 0xfff8, { R: 0x5c58, C: 0x4c58, I: 0x3858 }, (form) => [
    [ftz(44), rounding(39), sat(50)],
    rd(47),
    a({ neg: 48, abs: 46 }),
    b32(form, { neg: 45, abs: 49, reuse: reuse(2) }),
  ]),
  row(Mnemonic.FADD32I, 0xfc00, { K: 0x0800 }, (form) => [
    ftz(55),
    rd(52),
    a({ neg: 56, abs: 54 }),
    b(form, { neg: 53, abs: 57, immediate: immediate32("f32") }),
  ]),
  row(Mnemonic.FMUL, 0xfff8, { R: 0x5c68, C: 0x4c68, I: 0x3868 }, (form) => [
    [fmz(44), suffix(bits(Field.Scale, 41, 3), "_ D2 D4 D8 M8 M4 M2"), rounding(39), sat(50)],
    rd(47),
    a(),
    b32(form, { neg: 48 }),
  ]),
  row(Mnemonic.FMUL32I, 0xff00, { K: 0x1e00 }, () => [[fmz(53), sat(55)], rd(52), a(), immediate32("f32")]),
  row(Mnemonic.FFMA, 0xff80, { R: 0x5980, C: 0x4980, I: 0x3280, RC: 0x5180 }, (form) => [
    [fmz(53), rounding(51), sat(50)],
    rd(47),
    a(),
    b32(form, { neg: 48 }),
    c(form, { neg: 49 }),
  ]),
  row(Mnemonic.FFMA32I, 0xfc00, { K: 0x0c00 }, () => [
    [fmz(53), sat(55)],
    rd(52),
    a({ neg: 56 }),
    immediate32("f32"),
    cInDestination({ neg: 57 }),
  ]),
  row(Mnemonic.FMNMX, 0xfff8, { R: 0x5c60, C: 0x4c60, I: 0x3860 }, (form) => [
    ftz(44),
    rd(47),
    a({ neg: 48, abs: 46 }),
    b32(form, { neg: 45, abs: 49 }),
    pc(),
  ]),
  row(Mnemonic.FSET, 0xff00, { R: 0x5800, C: 0x4800, I: 0x3000 }, (form) => [
    [boolFloat(52), floatCompare(48), ftz(55), combine()],
    rd(47),
    a({ neg: 43, abs: 54 }),
    b32(form, { neg: 53, abs: 44 }),
    pc(),
  ]),
  row(Mnemonic.FSETP, 0xfff0, { R: 0x5bb0, C: 0x4bb0, I: 0x36b0 }, (form) => [
    [floatCompare(48), ftz(47), combine()],
    pd(),
    pd2(),
    a({ neg: 43, abs: 7 }),
    b32(form, { neg: 6, abs: 44 }),
    pc(),
  ]),
  row(Mnemonic.FCMP, 0xfff0, { R: 0x5ba0, C: 0x4ba0, I: 0x36a0, RC: 0x53a0 }, (form) => [
    [suffix(bits(Field.Compare, 48, 4), FLOAT_COMPARES.replace("GT", "(GT)")), ftz(47)],
    rd(),
    a(),
    b32(form),
    c(form),
  ]),
  row(Mnemonic.FCHK, 0xfff8, { R: 0x5c88, C: 0x4c88, I: 0x3888 }, (form) => [
    mode(39, 6, "DIVIDE"),
    pd(),
    a({ neg: 48, abs: 46 }),
    b32(form, { neg: 45, abs: 49 }),
  ]),
  row(Mnemonic.FSWZADD, 0xfff8, 0x50f8, (form) => [
    [ftz(44), rounding(39), flag(Field.NoDivergence, 38, ".NDV")],
    rd(47),
    a(),
    b(form, { reuse: reuse(2) }),
    quadSwizzle(),
  ]),
  row(Mnemonic.RRO, 0xfff8, { R: 0x5c90, C: 0x4c90, I: 0x3890 }, (form) => [
    mode(39, 1, "SINCOS EX2"),
    rd(),
    b32(form, { neg: 45, abs: 49 }),
  ]),
  row(Mnemonic.MUFU, 0xfff8, 0x5080, () => [
    [mode(20, 4, "COS SIN EX2 LG2 RCP RSQ RCP64H RSQ64H SQRT"), sat(50)],
    rd(),
    a({ neg: 48, abs: 46 }),
  ]),

  row(Mnemonic.DADD, 0xfff8, { R: 0x5c70, C: 0x4c70, I: 0x3870 }, (form) => [
    rounding(39),
    rd64(),
    a({ neg: 48, abs: 46 }),
    b64(form, { neg: 45, abs: 49, reuse: reuse(2) }),
  ]),
  row(Mnemonic.DMUL, 0xfff8, { R: 0x5c80, C: 0x4c80, I: 0x3880 }, (form) => [
    rounding(39),
    rd64(),
    a(),
    b64(form, { neg: 48 }),
  ]),
  row(Mnemonic.DFMA, 0xfff0, { R: 0x5b70, C: 0x4b70, I: 0x3670, RC: 0x5370 }, (form) => [
    rounding(50),
    rd64(),
    a(),
    b64(form, { neg: 48 }),
    c(form, { neg: 49 }),
  ]),
  row(Mnemonic.DMNMX, 0xfff8, { R: 0x5c50, C: 0x4c50, I: 0x3850 }, (form) => [
    "",
    rd64(),
    a({ neg: 48, abs: 46 }),
    b64(form, { neg: 45, abs: 49 }),
    pc(),
  ]),
  row(Mnemonic.DSET, 0xff80, { R: 0x5900, C: 0x4900, I: 0x3200 }, (form) => [
    [boolFloat(52), floatCompare(48), combine()],
    rd(47),
    a({ neg: 43, abs: 54 }),
    b64(form, { neg: 53, abs: 44 }),
    pc(),
  ]),
  row(Mnemonic.DSETP, 0xfff0, { R: 0x5b80, C: 0x4b80, I: 0x3680 }, (form) => [
    [floatCompare(48), combine()],
    pd(),
    pd2(),
    a({ neg: 43, abs: 7 }),
    b64(form, { neg: 6, abs: 44 }),
    pc(),
  ]),
];

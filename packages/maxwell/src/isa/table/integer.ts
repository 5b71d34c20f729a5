// Integer sums, products and comparisons.

import { type Encoding, row } from "../encoding.ts";
import { Field, Form } from "../fields.ts";
import { bits, choice, flag, implied, type Syntax, suffix, unprinted, value, words } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { boolFloat, combine, extended, integerCompare, mode, plusOne, sat, signed } from "./modifiers.ts";
import {
  a,
  b,
  c,
  cInDestination,
  immediate32,
  integer20,
  optionalPredicate,
  optionalUnsigned,
  pc,
  pd,
  pd2,
  rd,
  unsigned,
} from "./operands.ts";

function high(at: number): Syntax {
  return suffix(bits(Field.High, at), "(LO) HI");
}

/** The types of both factors, which are printed unless both are signed. */
function factorTypes(signedA: number, signedB: number): Syntax {
  const second = bits(Field.SignedB, signedB);
  return choice(bits(Field.SignedA, signedA), [suffix(second, "U32.U32 U32.S32"), suffix(second, "S32.U32 (S32.S32)")]);
}

function xmadTypes(): Syntax {
  const second = bits(Field.SignedB, 49);
  return choice(bits(Field.SignedA, 48), [suffix(second, "(U16.U16) U16.S16"), suffix(second, "S16.U16 S16.S16")]);
}

function xmadHalf(field: Field, at: number): Syntax {
  return suffix(bits(field, at), "(H0) H1");
}

function xmadImmediate(): Syntax {
  const immediate = bits(Field.Immediate, 20, 16);
  return choice(bits(Field.SignedB, 49), [value(immediate, "unsigned"), value(immediate, "signed")]);
}

function iadd3Half(field: Field, at: number): Syntax {
  return suffix(bits(field, at, 2), "_ H0 H1");
}

/** The types of a, b and c. The addend is signed if either factor is. */
function imadspTypes(): Syntax {
  const [signedA, signedB] = [bits(Field.SignedA, 48), bits(Field.SignedB, 53)];
  return [
    suffix(signedA, "U S"),
    words(bits(Field.SelectA, 49, 2), "32 24 16H0 16H1"),
    suffix(signedB, "U S"),
    words(bits(Field.SelectB, 54), "24 16H0"),
    choice(signedA, [suffix(signedB, "U S"), ".S"]),
    words(bits(Field.SelectC, 51, 2), "32 24 16H0"),
  ];
}

export const INTEGER: Encoding[][] = [
  row(Mnemonic.IADD, 0xfff8, { R: 0x5c10, C: 0x4c10, I: 0x3810 }, (form) => [
    [plusOne(48, 49), sat(50), extended(43)],
    rd(47),
    a({ neg: 49, unless: 48 }),
    b(form, { neg: 48, unless: 49 }),
  ]),
  row(Mnemonic.IADD32I, 0xfe00, { K: 0x1c00 }, () => [
    [choice(bits(Field.NegB, 55), ["", suffix(bits(Field.NegA, 56), "- PO")]), sat(54), extended(53)],
    rd(52),
    a({ neg: 56, unless: 55 }),
    immediate32("signed"),
  ]),
  row(Mnemonic.IADD3, 0xfff0, 0x5cc0, (form) => [
    [mode(37, 2, "_ RS LS"), extended(48)],
    rd(47),
    a({ neg: 51, select: iadd3Half(Field.SelectA, 35) }),
    b(form, { neg: 50, select: iadd3Half(Field.SelectB, 33) }),
    c(form, { neg: 49, select: iadd3Half(Field.SelectC, 31) }),
  ]),
  row(Mnemonic.IADD3, 0xfff0, { C: 0x4cc0, I: 0x38c0 }, (form) => [
    extended(48),
    rd(47),
    a({ neg: 51 }),
    b(form, { neg: 50, immediate: integer20("unsigned") }),
    c(form, { neg: 49 }),
  ]),
  row(Mnemonic.ISCADD, 0xfff8, { R: 0x5c18, C: 0x4c18, I: 0x3818 }, (form) => [
    plusOne(48, 49),
    rd(47),
    a({ neg: 49, unless: 48 }),
    b(form, { neg: 48, unless: 49 }),
    unsigned(Field.Shift, 39, 5),
  ]),
  row(Mnemonic.ISCADD32I, 0xfc00, { K: 0x1400 }, () => [
    "",
    rd(52),
    a(),
    immediate32("signed"),
    unsigned(Field.Shift, 53, 5),
  ]),
  row(Mnemonic.LEA, 0xfff8, { R: 0x5bd0, C: 0x4bd0, I: 0x36d0 }, (form) => [
    [unprinted(".LO"), extended(46)],
    optionalPredicate(Field.Pd, 48),
    rd(47),
    a({ neg: 45 }),
    b(form),
    optionalUnsigned(Field.Shift, 39, 5),
  ]),
  row(Mnemonic.LEA, 0xfff8, 0x5bd8, (form) => [
    [".HI", implied(Field.High, 1), extended(38)],
    optionalPredicate(Field.Pd, 48),
    rd(47),
    a({ neg: 37 }),
    b(form),
    c(form),
    optionalUnsigned(Field.Shift, 28, 5),
  ]),
  row(Mnemonic.LEA, 0xfc00, { C: 0x1800 }, (form) => [
    [".HI", implied(Field.High, 1), extended(57)],
    optionalPredicate(Field.Pd, 48),
    rd(47),
    a({ neg: 56 }),
    b(form),
    c(form),
    optionalUnsigned(Field.Shift, 51, 5),
  ]),

  row(Mnemonic.IMUL, 0xfff8, { R: 0x5c38, C: 0x4c38, I: 0x3838 }, (form) => [
    [factorTypes(40, 41), high(39)],
    rd(47),
    a(),
    b(form),
  ]),
  row(Mnemonic.IMUL32I, 0xff00, { K: 0x1f00 }, () => [
    [factorTypes(54, 55), high(53)],
    rd(52),
    a(),
    immediate32("signed"),
  ]),
  row(Mnemonic.IMAD, 0xff80, { R: 0x5a00, C: 0x4a00, I: 0x3400, RC: 0x5200 }, (form) => [
    [factorTypes(48, 53), high(54), plusOne(51, 52), sat(50), extended(49)],
    rd(47),
    a({ neg: 52, unless: 51 }),
    b(form),
    c(form, { neg: 51, unless: 52 }),
  ]),
  row(Mnemonic.IMAD32I, 0xfc00, { K: 0x1000 }, () => [
    [factorTypes(54, 57), high(53), plusOne(55, 56)],
    rd(52),
    a({ neg: 56, unless: 55 }),
    immediate32("signed"),
    cInDestination({ neg: 55, unless: 56 }),
  ]),
  row(Mnemonic.IMADSP, 0xff80, { R: 0x5a80, C: 0x4a80, I: 0x3480, RC: 0x5280 }, (form) => [
    imadspTypes(),
    rd(47),
    a(),
    b(form),
    c(form),
  ]),

  row(Mnemonic.XMAD, 0xffc0, { R: 0x5b00, I: 0x3600 }, (form) => [
    [
      xmadTypes(),
      flag(Field.ShiftProduct, 36, ".PSL"),
      mode(50, 3, "_ CLO CHI CSFU CBCC"),
      flag(Field.Merge, 37, ".MRG"),
      extended(38),
    ],
    rd(47),
    a({ select: xmadHalf(Field.SelectA, 53) }),
    form === Form.Immediate ? xmadImmediate() : b(form, { select: xmadHalf(Field.SelectB, 35) }),
    c(form),
  ]),
  row(Mnemonic.XMAD, 0xfe00, { C: 0x4e00 }, (form) => [
    [
      xmadTypes(),
      flag(Field.ShiftProduct, 55, ".PSL"),
      mode(50, 2, "_ CLO CHI CSFU"),
      flag(Field.Merge, 56, ".MRG"),
      extended(54),
    ],
    rd(47),
    a({ select: xmadHalf(Field.SelectA, 53) }),
    b(form, { select: xmadHalf(Field.SelectB, 52), gap: " " }),
    c(form),
  ]),
  row(Mnemonic.XMAD, 0xff80, { RC: 0x5100 }, (form) => [
    [xmadTypes(), mode(50, 2, "_ CLO CHI CSFU"), extended(54)],
    rd(47),
    a({ select: xmadHalf(Field.SelectA, 53) }),
    b(form, { select: xmadHalf(Field.SelectB, 52) }),
    c(form),
  ]),

  row(Mnemonic.IMNMX, 0xfff8, { R: 0x5c20, C: 0x4c20, I: 0x3820 }, (form) => [
    [signed(48), suffix(bits(Field.Extended, 43, 2), "_ XLO XMED XHI")],
    rd(47),
    a(),
    b(form),
    pc(),
  ]),
  row(Mnemonic.ICMP, 0xfff0, { R: 0x5b40, C: 0x4b40, I: 0x3640, RC: 0x5340 }, (form) => [
    [integerCompare(49), signed(48)],
    rd(),
    a(),
    b(form),
    c(form),
  ]),
  row(Mnemonic.ISET, 0xfff0, { R: 0x5b50, C: 0x4b50, I: 0x3650 }, (form) => [
    [boolFloat(44), integerCompare(49), signed(48), extended(43), combine()],
    rd(47),
    a(),
    b(form),
    pc(),
  ]),
  row(Mnemonic.ISETP, 0xfff0, { R: 0x5b60, C: 0x4b60, I: 0x3660 }, (form) => [
    [integerCompare(49), signed(48), extended(43), combine()],
    pd(),
    pd2(),
    a(),
    b(form),
    pc(),
  ]),
];

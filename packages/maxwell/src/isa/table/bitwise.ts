// Logic, shifts and bit fields.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, type Form } from "../fields.ts";
import { bits, choice, flag, implied, type Syntax, suffix } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { extended, mode, signed, wrap } from "./modifiers.ts";
import { a, b, c, immediate32, optionalPredicate, rd, unsigned } from "./operands.ts";

const LOGIC = "AND OR XOR PASS_B";

function predicateTest(at: number): Syntax {
  return suffix(bits(Field.PredicateTest, at, 2), "(F) T Z NZ");
}

function funnelShift(form: Form, direction: Syntax): Description {
  const type = suffix(bits(Field.Type, 37, 2), "(32) - U64 S64");
  const part = choice(bits(Field.Extended, 49), [flag(Field.High, 48, ".HI"), suffix(bits(Field.High, 48), "X XHI")]);
  return [
    [direction, wrap(50), type, part],
    rd(47),
    a(),
    b(form, { immediate: unsigned(Field.Immediate, 20, 6) }),
    c(form),
  ];
}

export const BITWISE: Encoding[][] = [
  row(Mnemonic.LOP, 0xfff8, { R: 0x5c40, C: 0x4c40, I: 0x3840 }, (form) => [
    [mode(41, 2, LOGIC), extended(43), predicateTest(44)],
    optionalPredicate(Field.Pd, 48),
    rd(47),
    a({ invert: 39 }),
    b(form, { invert: 40 }),
  ]),
  row(Mnemonic.LOP32I, 0xfc00, { K: 0x0400 }, (form) => [
    [mode(53, 2, LOGIC), extended(57)],
    rd(52),
    a({ invert: 55 }),
    b(form, { invert: 56, immediate: immediate32("unsigned") }),
  ]),
  row(Mnemonic.LOP3, 0xfff8, 0x5be0, (form) => [
    [".LUT", extended(38), predicateTest(36)],
    optionalPredicate(Field.Pd, 48),
    rd(47),
    a(),
    b(form),
    c(form),
    unsigned(Field.Lut, 28, 8),
  ]),
  row(Mnemonic.LOP3, 0xfe00, { C: 0x0200 }, (form) => [
    [".LUT", extended(56)],
    rd(47),
    a(),
    b(form),
    c(form),
    unsigned(Field.Lut, 48, 8),
  ]),
  row(Mnemonic.LOP3, 0xfc00, { I: 0x3c00 }, (form) => [
    [".LUT", extended(57)],
    rd(47),
    a(),
    b(form),
    c(form),
    unsigned(Field.Lut, 48, 8),
  ]),

  row(Mnemonic.SHL, 0xfff8, { R: 0x5c48, C: 0x4c48, I: 0x3848 }, (form) => [
    [wrap(39), extended(43)],
    rd(47),
    a(),
    b(form),
  ]),
  row(Mnemonic.SHR, 0xfff8, { R: 0x5c28, C: 0x4c28, I: 0x3828 }, (form) => [
    [
      signed(48),
      wrap(39),
      choice(bits(Field.High, 43), [extended(44), suffix(bits(Field.Extended, 44), "- XHI")]),
      flag(Field.Reverse, 40, ".BREV"),
    ],
    rd(47),
    a(),
    b(form),
  ]),
  row(Mnemonic.SHF, 0xfff8, { R: 0x5bf8, I: 0x36f8 }, (form) => funnelShift(form, ".L")),
  row(Mnemonic.SHF, 0xfff8, { R: 0x5cf8, I: 0x38f8 }, (form) =>
    funnelShift(form, [".R", implied(Field.ShiftRight, 1)]),
  ),

  row(Mnemonic.BFE, 0xfff8, { R: 0x5c00, C: 0x4c00, I: 0x3800 }, (form) => [
    [signed(48), flag(Field.Reverse, 40, ".BREV")],
    rd(47),
    a(),
    b(form),
  ]),
  row(Mnemonic.BFI, 0xfff8, { R: 0x5bf0, C: 0x4bf0, I: 0x36f0, RC: 0x53f0 }, (form) => [
    "",
    rd(47),
    a(),
    b(form),
    c(form),
  ]),
  row(Mnemonic.FLO, 0xfff8, { R: 0x5c30, C: 0x4c30, I: 0x3830 }, (form) => [
    [signed(48), flag(Field.ShiftAmount, 41, ".SH")],
    rd(47),
    b(form, { invert: 40 }),
  ]),
  row(Mnemonic.POPC, 0xfff8, { R: 0x5c08, C: 0x4c08, I: 0x3808 }, (form) => ["", rd(), b(form, { invert: 40 })]),
  row(Mnemonic.PRMT, 0xfff0, { R: 0x5bc0, C: 0x4bc0, I: 0x36c0, RC: 0x53c0 }, (form) => [
    mode(48, 4, "(IDX) F4E B4E RC8 ECL ECR RC16"),
    rd(),
    a(),
    b(form),
    c(form),
  ]),
];

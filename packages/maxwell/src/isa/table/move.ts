// Moves between registers, predicates, the condition code and special registers, and logic on predicates.

import { type Encoding, row } from "../encoding.ts";
import { Field } from "../fields.ts";
import { bits, flag, type Syntax, suffix, value, when, words } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { boolFloat, CONDITIONS, combine, mode } from "./modifiers.ts";
import { a, b, immediate32, integer20, optionalUnsigned, pc, pd, pd2, predicate, rd } from "./operands.ts";

function flags(): Syntax {
  return words(bits(Field.ConditionCode, 40), "PR CC");
}

function byte(): Syntax {
  return suffix(bits(Field.SelectA, 41, 2), "(B0) B1 B2 B3");
}

function pa(): Syntax {
  return [flag(Field.NotPa, 15, "!"), predicate(Field.Pa, 12)];
}

function pb(): Syntax {
  return [flag(Field.NotPb, 32, "!"), predicate(Field.Pb, 29)];
}

function condition(): Syntax {
  return suffix(bits(Field.Condition, 8, 5), CONDITIONS);
}

function special(): Syntax {
  return value(bits(Field.SpecialRegister, 20, 8), "special");
}

export const MOVE: Encoding[][] = [
  row(Mnemonic.MOV, 0xfff8, { R: 0x5c98, C: 0x4c98, I: 0x3898 }, (form) => [
    "",
    rd(),
    b(form),
    optionalUnsigned(Field.Mask, 39, 4, 0xf),
  ]),
  row(Mnemonic.MOV32I, 0xfff0, { K: 0x0100 }, () => [
    "",
    rd(),
    immediate32("unsigned"),
    optionalUnsigned(Field.Mask, 12, 4, 0xf),
  ]),
  row(Mnemonic.SEL, 0xfff8, { R: 0x5ca0, C: 0x4ca0, I: 0x38a0 }, (form) => ["", rd(), a(), b(form), pc()]),
  row(Mnemonic.S2R, 0xfff8, 0xf0c8, () => ["", rd(), special()]),
  row(Mnemonic.CS2R, 0xfff8, 0x50c8, () => ["", rd(), special()]),
  row(Mnemonic.LEPC, 0xfff8, 0x50d0, () => ["", rd()]),

  row(Mnemonic.P2R, 0xfff8, { R: 0x5ce8, C: 0x4ce8, I: 0x38e8 }, (form) => [byte(), rd(), flags(), a(), b(form)]),
  row(Mnemonic.R2P, 0xfff8, { R: 0x5cf0, C: 0x4cf0, I: 0x38f0 }, (form) => [
    "",
    flags(),
    a({ select: byte() }),
    b(form, { immediate: when(integer20("unsigned").bits, 0xffff, "", integer20("unsigned")) }),
  ]),
  row(Mnemonic.PSET, 0xfff8, 0x5088, () => [
    [boolFloat(44), mode(24, 2, "AND OR XOR"), combine()],
    rd(47),
    pa(),
    pb(),
    pc(),
  ]),
  row(Mnemonic.PSETP, 0xfff8, 0x5090, () => [[mode(24, 2, "AND OR XOR"), combine()], pd(), pd2(), pa(), pb(), pc()]),
  row(Mnemonic.CSET, 0xfff8, 0x5098, () => [[boolFloat(44), condition(), combine()], rd(47), "CC", pc()]),
  row(Mnemonic.CSETP, 0xfff8, 0x50a0, () => [[condition(), combine()], pd(), pd2(), "CC", pc()]),
];

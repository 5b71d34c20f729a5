// Branches, the control stack, and instructions for the debugger and trap handler.

import { type Encoding, row, unguardedRow } from "../encoding.ts";
import { Field } from "../fields.ts";
import { bits, choice, flag, hint, type Syntax, suffix, value, when, words, writes } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { CONDITIONS, mode, phase } from "./modifiers.ts";
import { bankOffset, inBank, indexed, offset, optionalUnsigned, rd, register, unsigned } from "./operands.ts";

function condition(at = 0): Syntax {
  return words(bits(Field.Condition, at, 5), CONDITIONS.replace(" T ", " (T) "), "CC.");
}

function relative(): Syntax {
  return value(offset(20, 24), "relative");
}

function absolute(): Syntax {
  return value(offset(20, 32), "absolute");
}

/** A target in the instruction, or in a constant buffer. */
function target(direct: Syntax): Syntax {
  return choice(bits(Field.ConstantTarget, 5), [direct, inBank(value(bankOffset(), "signed"))]);
}

function computedTarget(width: number): Syntax {
  const by = offset(20, width);
  return choice(bits(Field.ConstantTarget, 5), [
    [register(Field.Ra, 8), when(by, 0, "", [" ", value(by, "signed")])],
    inBank(indexed(bankOffset(), when(bankOffset(), 0, "RZ", value(bankOffset(), "signed")))),
  ]);
}

function uniform(): Syntax {
  return flag(undefined, 7, ".U");
}

function limit(): Syntax {
  return flag(undefined, 6, ".LMT");
}

function countsCall(): Syntax {
  return suffix(hint(6), "NOINC (INC)");
}

export const CONTROL: Encoding[][] = [
  row(Mnemonic.BRA, 0xfff0, 0xe240, () => [[uniform(), limit()], condition(), target(relative())]),
  row(Mnemonic.JMP, 0xfff0, 0xe210, () => [[uniform(), limit()], condition(), target(absolute())]),
  row(Mnemonic.BRX, 0xfff0, 0xe250, () => [limit(), condition(), computedTarget(24)]),
  row(Mnemonic.JMX, 0xfff0, 0xe200, () => [limit(), condition(), computedTarget(32)]),
  unguardedRow(Mnemonic.CAL, 0xfff0, 0xe260, () => [countsCall(), target(relative())]),
  unguardedRow(Mnemonic.JCAL, 0xfff0, 0xe220, () => [countsCall(), target(absolute())]),

  unguardedRow(Mnemonic.SSY, 0xfff0, 0xe290, () => ["", target(relative())]),
  unguardedRow(Mnemonic.PBK, 0xfff0, 0xe2a0, () => ["", target(relative())]),
  unguardedRow(Mnemonic.PCNT, 0xfff0, 0xe2b0, () => ["", target(relative())]),
  unguardedRow(Mnemonic.PRET, 0xfff0, 0xe270, () => [countsCall(), target(relative())]),
  unguardedRow(Mnemonic.PLONGJMP, 0xfff0, 0xe280, () => ["", target(relative())]),
  unguardedRow(Mnemonic.PEXIT, 0xfff0, 0xe230, () => ["", relative()]),
  row(Mnemonic.SYNC, 0xfff8, 0xf0f8, () => ["", condition()]),
  row(Mnemonic.BRK, 0xfff0, 0xe340, () => ["", condition()]),
  row(Mnemonic.CONT, 0xfff0, 0xe350, () => ["", condition()]),
  row(Mnemonic.RET, 0xfff0, 0xe320, () => ["", condition()]),
  row(Mnemonic.LONGJMP, 0xfff0, 0xe310, () => ["", condition()]),
  row(Mnemonic.EXIT, 0xfff0, 0xe300, () => [flag(undefined, 5, ".KEEPREFCOUNT"), condition()]),
  row(Mnemonic.KIL, 0xfff0, 0xe330, () => ["", condition()]),
  row(Mnemonic.NOP, 0xfff8, 0x50b0, () => [
    flag(undefined, 13, ".TRIG"),
    condition(8),
    optionalUnsigned(Field.Immediate, 20, 16),
  ]),

  unguardedRow(Mnemonic.BPT, 0xfff0, 0xe3a0, () => [
    mode(6, 3, "DRAIN_ILLEGAL CAL PAUSE TRAP INT DRAIN"),
    optionalUnsigned(Field.Immediate, 20, 20),
  ]),
  unguardedRow(Mnemonic.RTT, 0xfff0, 0xe360, () => [mode(0, 2, "_ TERMINATE FALLTHROUGH PREEMPTED")]),
  unguardedRow(Mnemonic.IDE, 0xfff0, 0xe390, () => [mode(5, 1, "EN (DI)"), unsigned(Field.Immediate, 20, 16)]),
  unguardedRow(Mnemonic.SAM, 0xfff0, 0xe370, () => [""]),
  unguardedRow(Mnemonic.RAM, 0xfff0, 0xe380, () => [""]),
  unguardedRow(Mnemonic.GETCRSPTR, 0xfff0, 0xe2c0, () => ["", rd()]),
  unguardedRow(Mnemonic.SETCRSPTR, 0xfff0, 0xe2e0, () => ["", register(Field.Ra, 8)]),
  unguardedRow(Mnemonic.GETLMEMBASE, 0xfff0, 0xe2d0, () => ["", [rd(), writes(2)]]),
  unguardedRow(Mnemonic.SETLMEMBASE, 0xfff0, 0xe2f0, () => ["", register(Field.Ra, 8)]),
  unguardedRow(Mnemonic.STP, 0xfff8, 0xeea0, () => [
    [flag(undefined, 31, ".WAIT"), phase()],
    unsigned(Field.Immediate, 20, 8),
  ]),
];

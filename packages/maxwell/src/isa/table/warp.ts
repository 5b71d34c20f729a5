// Votes, shuffles and barriers.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, PT, RZ } from "../fields.ts";
import { type Bits, bits, choice, hint, type Syntax, suffix, value, when, words } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { BarrierMode } from "../system-modes.ts";
import { mode } from "./modifiers.ts";
import {
  optionalPredicate,
  optionalRegister,
  optionalUnsigned,
  pc,
  predicate,
  rd,
  register,
  unsigned,
} from "./operands.ts";

function barrierMode(): Bits {
  return bits(Field.Mode, 32, 3);
}

function unlessSyncAll(syntax: Syntax): Syntax {
  return when(barrierMode(), BarrierMode.SyncAll, "", syntax);
}

function barrier(): Description {
  const reduction = suffix(bits(Field.Combine, 35, 2), "POPC AND OR");
  const optional = optionalUnsigned(Field.Immediate2, 20, 12);
  const given = unsigned(Field.Immediate2, 20, 12);
  const threads = choice(barrierMode(), [optional, given, optional, given]);
  const count = choice(bits(Field.HasImmediate2, 43), [register(Field.Rb, 20), threads]);
  const noPredicate = when(hint(39, 4), PT, "", null);
  return [
    choice(barrierMode(), [".SYNC", ".ARV", [".RED", reduction], ".SCAN", ".SYNCALL"]),
    unlessSyncAll(choice(bits(Field.HasImmediate, 44), [register(Field.Ra, 8), unsigned(Field.Immediate, 8, 8)])),
    when(barrierMode(), BarrierMode.SyncAll, when(hint(20, 8), RZ, "", null), count),
    choice(barrierMode(), [noPredicate, noPredicate, pc(), pc(), noPredicate]),
  ];
}

function barrierToRegister(): Description {
  const noBarrier = when(hint(8, 8), RZ, "", null);
  const state = bits(Field.Mode, 32, 2);
  return [
    suffix(state, "(BAR) RESULT WARP"),
    rd(),
    choice(state, [unsigned(Field.Immediate, 8, 8), [noBarrier, optionalPredicate(Field.Pd, 45)], noBarrier]),
  ];
}

function dependencyBarrier(): Description {
  const counted = bits(Field.Mode, 29);
  const scoreboards = bits(Field.Mask, 0, 6);
  return [
    suffix(counted, "_ LE"),
    choice(counted, ["", [words(hint(26, 3), "0 1 2 3 4 5", "SB"), ", ", unsigned(undefined, 20, 6)]]),
    when(scoreboards, 0, "", value(scoreboards, "set")),
  ];
}

export const WARP: Encoding[][] = [
  row(Mnemonic.VOTE, 0xfff8, 0x50d8, () => [
    mode(48, 2, "ALL ANY EQ"),
    optionalRegister(Field.Rd, 0),
    predicate(Field.Pd, 45),
    pc(),
  ]),
  row(Mnemonic.VOTE_VTG, 0xfff8, 0x50e0, () => [mode(48, 2, "R A RA"), unsigned(Field.Immediate, 20, 28)]),
  row(Mnemonic.SHFL, 0xfff8, 0xef10, () => [
    mode(30, 2, "IDX UP DOWN BFLY"),
    predicate(Field.Pd, 48),
    rd(),
    register(Field.Ra, 8),
    choice(bits(Field.HasImmediate, 28), [register(Field.Rb, 20), unsigned(Field.Immediate, 20, 5)]),
    choice(bits(Field.HasImmediate2, 29), [register(Field.Rc, 39), unsigned(Field.Immediate2, 34, 13)]),
  ]),
  row(Mnemonic.BAR, 0xfff8, 0xf0a8, barrier).map((encoding) => ({ ...encoding, limitGuard: unlessSyncAll })),
  row(Mnemonic.B2R, 0xfff8, 0xf0b8, barrierToRegister),
  row(Mnemonic.R2B, 0xfff8, 0xf0c0, () => [
    mode(32, 2, "(BAR) RESULT WARP"),
    unsigned(Field.Immediate, 28, 4),
    register(Field.Rb, 20),
  ]),
  row(Mnemonic.DEPBAR, 0xfff8, 0xf0f0, dependencyBarrier),
];

// Arithmetic on the bytes and halves of registers. Bit 50 tells the register form from the 16-bit immediate one.

import { VideoSelect } from "../arithmetic-modes.ts";
import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, Form } from "../fields.ts";
import {
  type Bits,
  bits,
  choice,
  type Format,
  hint,
  implied,
  type Syntax,
  suffix,
  value,
  when,
  words,
} from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { combine, INTEGER_COMPARES, integerCompare, plusOne, sat, wrap } from "./modifiers.ts";
import { a, b, c, pc, pd, pd2, rd, type SourceOptions } from "./operands.ts";

function selectA(): Bits {
  return bits(Field.SelectA, 36, 3);
}

function selectB(): Bits {
  return bits(Field.SelectB, 28, 3);
}

function type(sign: Syntax, select: Bits): Syntax {
  return [sign, words(select, "8 8 8 8 16 16 32")];
}

/** The types of a and b, which are not printed when both are the widest, and signed if they can be. */
function types(form: Form, signB = 49): Syntax {
  const immediate = form === Form.Immediate;
  const sign = signB < 0 ? ".U" : suffix(bits(Field.SignedB, signB), "U S");
  const both = [
    type(suffix(bits(Field.SignedA, 48), "U S"), selectA()),
    immediate ? [sign, "16", implied(Field.SelectB, VideoSelect.Half0)] : type(sign, selectB()),
  ];
  const usual: [Bits, number][] = [
    [hint(48), 1],
    [selectA(), VideoSelect.Word],
  ];
  if (signB >= 0) usual.push([hint(signB), 1]);
  if (!immediate) usual.push([selectB(), VideoSelect.Word]);
  return usual.reduce((syntax: Syntax, [source, stored]) => when(source, stored, syntax, both), "");
}

/** The count of a shift is never signed. */
function shiftTypes(form: Form): Syntax {
  return types(form, -1);
}

function part(select: Bits): Syntax {
  return suffix(select, "(B0) B1 B2 B3 (H0) H1 _");
}

function videoA(options: SourceOptions = {}): Syntax {
  return a({ ...options, select: part(selectA()) });
}

function immediate16(format: Format): Syntax {
  return value(bits(Field.Immediate, 20, 16), format);
}

function videoB(form: Form, options: SourceOptions = {}): Syntax {
  if (form === Form.Register) return b(form, { ...options, select: part(selectB()) });
  return b(form, { immediate: choice(hint(49), [immediate16("unsigned"), immediate16("signed")]), ...options });
}

function signedDest(): Syntax {
  return suffix(bits(Field.SignedDest, 54), "UD (SD)");
}

function merge(): Syntax {
  return suffix(bits(Field.Merge, 51, 3), "MRG_16H MRG_16L MRG_8B0 MRG_8B2 ACC MIN MAX (PASS)");
}

function shift(form: Form): Description {
  return [
    [signedDest(), shiftTypes(form), wrap(49), sat(55), merge()],
    rd(47),
    videoA(),
    videoB(form, { immediate: immediate16("unsigned") }),
    c(form),
  ];
}

function fourBytes(form: Form): Description {
  const zw = bits(Field.Mask, 36, 2);
  const lanes = choice(bits(Field.Mask2, 51, 2), [
    suffix(zw, "- Z W ZW"),
    suffix(zw, "X XZ XW XZW"),
    suffix(zw, "Y YZ YW YZW"),
    suffix(zw, "XY XYZ XYW (XYZW)"),
  ]);
  return [
    [
      suffix(bits(Field.SignedDest, 38), "(UD) SD"),
      suffix(bits(Field.SignedA, 48), "U8 S8"),
      suffix(bits(Field.SignedB, 49), "U8 S8"),
      sat(50),
      suffix(bits(Field.Merge, 53, 2), "(MRG) ACC"),
      lanes,
    ],
    rd(47),
    a({
      select: suffix(
        bits(Field.SelectA, 32, 4),
        "0000 1111 2222 3333 (3210) 4321 5432 6543 3201 3012 0213 3120 1230 2310",
      ),
    }),
    b(form, { select: suffix(bits(Field.SelectB, 28, 4), "4444 5555 6666 7777 (7654) 6543 5432 4321 4567 6745 5476") }),
    c(form),
  ];
}

export const VIDEO: Encoding[][] = [
  row(Mnemonic.VADD, 0xfc04, { R: 0x2004, K: 0x2000 }, (form) => [
    [signedDest(), types(form), plusOne(56, 57), sat(55), merge()],
    rd(47),
    videoA({ neg: 57, unless: 56 }),
    videoB(form, { neg: 56, unless: 57 }),
    c(form),
  ]),
  row(Mnemonic.VABSDIFF, 0xff04, { R: 0x5404, K: 0x5400 }, (form) => [
    [suffix(bits(Field.SignedDest, 54), "(UD) SD"), types(form), sat(55), merge()],
    rd(47),
    videoA(),
    videoB(form),
    c(form),
  ]),
  row(Mnemonic.VABSDIFF4, 0xff80, 0x5000, fourBytes),
  row(Mnemonic.VMAD, 0xff04, { R: 0x5f04, K: 0x5f00 }, (form) => [
    [types(form), plusOne(53, 54), suffix(bits(Field.Scale, 51, 2), "(PASS) SHR_7 SHR_15"), sat(55)],
    rd(47),
    videoA({ neg: 54, unless: 53 }),
    videoB(form),
    c(form, { neg: 53, unless: 54 }),
  ]),
  row(Mnemonic.VMNMX, 0xfe04, { R: 0x3a04, K: 0x3a00 }, (form) => [
    [signedDest(), types(form), suffix(bits(Field.Maximum, 56), "(MN) MX"), sat(55), merge()],
    rd(47),
    videoA(),
    videoB(form),
    c(form),
  ]),
  row(Mnemonic.VSET, 0xfe04, { R: 0x4004, K: 0x4000 }, (form) => [
    [integerCompare(54), types(form), merge()],
    rd(47),
    videoA(),
    videoB(form),
    c(form),
  ]),
  row(Mnemonic.VSETP, 0xfffc, { R: 0x50f4, K: 0x50f0 }, (form) => [
    [suffix({ field: Field.Compare, at: 43, width: 2, top: 47 }, INTEGER_COMPARES), types(form), combine()],
    pd(),
    pd2(),
    videoA(),
    videoB(form),
    pc(),
  ]),
  row(Mnemonic.VSHL, 0xff04, { R: 0x5704, K: 0x5700 }, shift),
  row(Mnemonic.VSHR, 0xff04, { R: 0x5604, K: 0x5600 }, shift),
];

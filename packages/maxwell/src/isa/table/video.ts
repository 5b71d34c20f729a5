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
import { a, b, c, negation, pc, pd, pd2, rd, reuse, type SourceOptions } from "./operands.ts";

/** The `SelectB` of VABSDIFF4 that takes the byte in `Immediate` for every lane. */
const IMMEDIATE_BYTE = 15;

function selectA(): Bits {
  return bits(Field.SelectA, 36, 3);
}

function selectB(): Bits {
  return bits(Field.SelectB, 28, 3);
}

function type(sign: Syntax, select: Bits): Syntax {
  return [sign, words(select, "8 8 8 8 16 16 32")];
}

function bothTypes(form: Form, signB: Syntax = suffix(bits(Field.SignedB, 49), "U S")): Syntax {
  const typeB =
    form === Form.Register ? type(signB, selectB()) : [signB, "16", implied(Field.SelectB, VideoSelect.Half0)];
  return [type(suffix(bits(Field.SignedA, 48), "U S"), selectA()), typeB];
}

/** The types are not printed when a is S32 and b is as wide as it can be. */
function unlessWidest(form: Form, written: Syntax): Syntax {
  const byB = form === Form.Register ? when(selectB(), VideoSelect.Word, "", written) : "";
  return choice(hint(48), [written, when(selectA(), VideoSelect.Word, byB, written)]);
}

function types(form: Form): Syntax {
  return choice(hint(49), [bothTypes(form), unlessWidest(form, bothTypes(form))]);
}

/** The count of a shift is never signed. */
function shiftTypes(form: Form): Syntax {
  return unlessWidest(form, bothTypes(form, ".U"));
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

function multiplyAdd(form: Form): Description {
  // A 32-bit factor sends it to a unit that has no operand cache.
  const narrowB = (source: number): Syntax =>
    form === Form.Register ? when(selectB(), VideoSelect.Word, "", reuse(source)) : reuse(source);
  const cached = (source: number): Syntax => when(selectA(), VideoSelect.Word, "", narrowB(source));
  return [
    [types(form), plusOne(53, 54), suffix(bits(Field.Scale, 51, 2), "(PASS) SHR_7 SHR_15"), sat(55)],
    rd(47),
    videoA({ neg: 54, unless: 53, reuse: cached(0) }),
    videoB(form, { immediate: immediate16("unsigned"), reuse: cached(1) }),
    c(form, { neg: 53, unless: 54, reuse: cached(2) }),
  ];
}

/** The immediate of VADD, whose negation is written as its sign. */
function addend(): Syntax {
  const magnitude = immediate16("unsigned");
  const sign = negation(Field.NegB, { neg: 56, unless: 57 }, "-");
  return when(bits(Field.Immediate, 20, 16), 0, magnitude, [sign, magnitude]);
}

function fourBytes(form: Form): Description {
  const signedB = bits(Field.SignedB, 49);
  const byte = bits(Field.Immediate, 20, 8);
  const bytesB = bits(Field.SelectB, 28, 4);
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
      choice(bits(Field.SignedA, 48), [suffix(signedB, "U8.U8 U8.S8"), suffix(signedB, "S8.U8 (S8.S8)")]),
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
    when(
      bytesB,
      IMMEDIATE_BYTE,
      choice(signedB, [value(byte, "unsigned"), value(byte, "signed")]),
      b(form, { select: suffix(bytesB, "4444 5555 6666 7777 (7654) 6543 5432 4321 4567 6745 5476") }),
    ),
    c(form),
  ];
}

export const VIDEO: Encoding[][] = [
  row(Mnemonic.VADD, 0xfc04, { R: 0x2004, K: 0x2000 }, (form) => [
    [signedDest(), types(form), plusOne(56, 57), sat(55), merge()],
    rd(47),
    videoA({ neg: 57, unless: 56 }),
    form === Form.Register ? videoB(form, { neg: 56, unless: 57 }) : addend(),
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
  row(Mnemonic.VMAD, 0xff04, { R: 0x5f04, K: 0x5f00 }, multiplyAdd),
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
    [
      suffix({ field: Field.Compare, at: 43, width: 2, top: 47 }, INTEGER_COMPARES),
      form === Form.Register ? types(form) : bothTypes(form),
      combine(),
    ],
    pd(),
    pd2(),
    videoA(),
    videoB(form),
    pc(),
  ]),
  row(Mnemonic.VSHL, 0xff04, { R: 0x5704, K: 0x5700 }, shift),
  row(Mnemonic.VSHR, 0xff04, { R: 0x5604, K: 0x5600 }, shift),
];

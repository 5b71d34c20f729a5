// Conversions between float and integer types.

import { NumberSize } from "../arithmetic-modes.ts";
import { type Encoding, row } from "../encoding.ts";
import { Field, type Form } from "../fields.ts";
import { type Bits, bits, choice, type Syntax, suffix, value, when, words, writesBy } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { ftz, rounding, sat } from "./modifiers.ts";
import { b, float20, rd } from "./operands.ts";

const FLOAT_SIZES = "- F16 F32 F64";
const WHOLE_ROUNDINGS = "FLOOR CEIL TRUNC";

function destSize(): Bits {
  return bits(Field.DestSize, 8, 2);
}

function sourceSize(): Bits {
  return bits(Field.SourceSize, 10, 2);
}

function integerType(sign: Bits, size: Bits, sizes: string): Syntax {
  return [suffix(sign, "U S"), words(size, sizes)];
}

function convertedRd(): Syntax {
  return [rd(47), writesBy(Field.DestSize, [1, 1, 1, 2])];
}

/** `SelectB` counts bytes here too, so the high half is 2. */
function half(): Syntax {
  return suffix({ field: Field.SelectB, at: 41, width: 1, scale: 1 }, "(H0) H1");
}

function floatSource(form: Form, select: Syntax, gap: Syntax): Syntax {
  const immediate = choice(sourceSize(), [
    null,
    value(bits(Field.ImmediateH0, 20, 16), "f16"),
    float20("f32"),
    float20("f64"),
  ]);
  return b(form, { neg: 45, abs: 49, select, gap, immediate });
}

function integerSource(form: Form): Syntax {
  const part = bits(Field.SelectB, 41, 2);
  const select = when(sourceSize(), NumberSize.Bits16, suffix(part, "(H0) - H1"), suffix(part, "(B0) B1 B2 B3"));
  return b(form, { neg: 45, abs: 49, select, gap: " " });
}

/** Between equal sizes nothing is lost, so the bits choose a rounding to a whole number instead. */
function floatToFloatRounding(): Syntax {
  const direction = bits(Field.Rounding, 39, 2);
  const whole = choice(bits(Field.RoundToInteger, 42), [
    suffix(direction, "_ PASS PASS PASS"),
    suffix(direction, `ROUND ${WHOLE_ROUNDINGS}`),
  ]);
  return choice(
    destSize(),
    [0, 1, 2, 3].map((size) => when(sourceSize(), size, whole, rounding(39))),
  );
}

function fromHalfOnly(syntax: Syntax): Syntax {
  return when(sourceSize(), NumberSize.Bits16, syntax, "");
}

export const CONVERSION: Encoding[][] = [
  row(Mnemonic.F2F, 0xfff8, { R: 0x5ca8, C: 0x4ca8, I: 0x38a8 }, (form) => [
    [ftz(44), suffix(destSize(), FLOAT_SIZES), suffix(sourceSize(), FLOAT_SIZES), floatToFloatRounding(), sat(50)],
    convertedRd(),
    floatSource(form, fromHalfOnly(half()), fromHalfOnly(" ")),
  ]),
  row(Mnemonic.F2I, 0xfff8, { R: 0x5cb0, C: 0x4cb0, I: 0x38b0 }, (form) => [
    [
      ftz(44),
      integerType(bits(Field.SignedDest, 12), destSize(), "- 16 32 64"),
      suffix(sourceSize(), FLOAT_SIZES),
      suffix(bits(Field.Rounding, 39, 2), `(ROUND) ${WHOLE_ROUNDINGS}`),
    ],
    convertedRd(),
    floatSource(form, half(), " "),
  ]),
  row(Mnemonic.I2F, 0xfff8, { R: 0x5cb8, C: 0x4cb8, I: 0x38b8 }, (form) => [
    [suffix(destSize(), FLOAT_SIZES), integerType(bits(Field.Signed, 13), sourceSize(), "8 16 32 64"), rounding(39)],
    convertedRd(),
    integerSource(form),
  ]),
  row(Mnemonic.I2I, 0xfff8, { R: 0x5ce0, C: 0x4ce0, I: 0x38e0 }, (form) => [
    [
      integerType(bits(Field.SignedDest, 12), destSize(), "8 16 32"),
      integerType(bits(Field.Signed, 13), sourceSize(), "8 16 32"),
      sat(50),
    ],
    rd(47),
    integerSource(form),
  ]),
];

// The inputs and outputs of graphics stages.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, PT, RZ } from "../fields.ts";
import { type Bits, bits, choice, flag, hint, type Syntax, suffix, value, when, writesBy } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { mode, sat } from "./modifiers.ts";
import {
  a,
  address,
  b,
  indexed,
  offset,
  optionalPredicate,
  optionalRegister,
  optionalUnsigned,
  pc,
  rd,
  register,
  unsigned,
} from "./operands.ts";

function ra(): Bits {
  return bits(Field.Ra, 8, 8);
}

function size(): Syntax {
  return suffix(bits(Field.Size, 47, 2), "(32) 64 96 128");
}

function output(): Syntax {
  return suffix(bits(Field.Output, 32), "(I) O");
}

/** An offset of ten bits, which is signed and has eleven when it is added to a register. */
function alone(): Bits {
  return hint(20, 10);
}

/** Outside the patch, a register holds a physical address from AL2P, and takes no offset. */
function space(): Syntax {
  const physical = when(ra(), RZ, "", when(offset(20, 11), 0, ".PHYS", null));
  return choice(bits(Field.Patch, 31), [physical, ".P"]);
}

function attribute(): Syntax {
  return ["a[", indexed(offset(20, 11), when(alone(), 0, "RZ", value(alone(), "unsigned"))), "]"];
}

function interpolate(): Description {
  const byRegister = bits(Field.Indexed, 38);
  return [
    [
      suffix(byRegister, "_ IDX"),
      mode(54, 2, "PASS (MUL) CONSTANT SC"),
      suffix(bits(Field.Location, 52, 2), "_ CENTROID OFFSET"),
      sat(51),
    ],
    rd(),
    ["a[", choice(byRegister, [when(ra(), RZ, unsigned(Field.Offset, 28, 10), null), register(Field.Ra, 8)]), "]"],
    register(Field.Rb, 20),
    optionalRegister(Field.Rc, 39),
    choice(byRegister, [when(hint(47, 4), PT, "", pc(47)), pc(47)]),
  ];
}

export const ATTRIBUTE: Encoding[][] = [
  row(Mnemonic.ALD, 0xfff8, 0xefd8, () => [
    [output(), space(), size()],
    [rd(), writesBy(Field.Size, [1, 2, 3, 4])],
    attribute(),
    optionalRegister(Field.Rc, 39),
  ]),
  row(Mnemonic.AST, 0xfff8, 0xeff0, () => [
    [space(), size()],
    attribute(),
    register(Field.Rb, 0),
    optionalRegister(Field.Rc, 39),
  ]),
  row(Mnemonic.AL2P, 0xfff8, 0xefa0, () => [
    [output(), size()],
    optionalPredicate(Field.Pd, 44),
    rd(),
    optionalRegister(Field.Ra, 8),
    when(ra(), RZ, optionalUnsigned(undefined, 20, 10), when(offset(20, 11), 0, "", value(offset(20, 11), "signed"))),
  ]),
  row(Mnemonic.IPA, 0xff00, 0xe000, interpolate),
  row(Mnemonic.ISBERD, 0xfff8, 0xefd0, () => [
    [
      output(),
      mode(33, 2, "(MAP) PATCH PRIM ATTR"),
      flag(Field.Skew, 31, ".SKEW"),
      suffix(bits(Field.SourceSize, 47, 2), "(U8) U16 32"),
    ],
    rd(),
    ["[", register(Field.Ra, 8), "]"],
  ]),
  row(Mnemonic.OUT, 0xfff8, { R: 0xfbe0, C: 0xebe0, I: 0xf6e0 }, (form) => [
    mode(39, 2, "- EMIT CUT EMIT_THEN_CUT"),
    rd(),
    a(),
    b(form),
  ]),
  row(Mnemonic.PIXLD, 0xfff8, 0xefe8, () => [
    mode(31, 3, "(MSCOUNT) COVMASK COVERED OFFSET CENTROID_OFFSET MY_INDEX"),
    rd(),
    optionalPredicate(Field.Pd, 45),
    address(offset(20, 8)),
  ]),
];

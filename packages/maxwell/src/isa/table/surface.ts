// Loads, stores and atomics on images.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field } from "../fields.ts";
import {
  type Bits,
  bits,
  choice,
  flag,
  hint,
  implied,
  type Syntax,
  suffix,
  value,
  when,
  words,
  writes,
  writesBy,
} from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { AtomicOperation } from "../system-modes.ts";
import { ACCESS_SIZES, ATOMIC_TYPES, cache, LOAD_CACHES, mode, REDUCTIONS, STORE_CACHES } from "./modifiers.ts";
import { faultPredicate, rd, register, unsigned } from "./operands.ts";

const SURFACE_ATOMIC_TYPES = `${ATOMIC_TYPES} SD32 SD64`;

function raw(): Bits {
  return bits(Field.Raw, 52);
}

/** Formatted, or raw and perhaps addressed in bytes. */
function access(byteAddress: number): Syntax {
  return choice(raw(), [".P", [".D", flag(Field.ByteAddress, byteAddress, ".BA")]]);
}

function alwaysRaw(): Syntax {
  return [".D", implied(Field.Raw, 1), flag(Field.ByteAddress, 28, ".BA")];
}

function shape(): Syntax {
  return suffix(bits(Field.Dimension, 33, 3), "1D 1D_BUFFER 1D_ARRAY 2D 2D_ARRAY 3D");
}

function clamp(): Syntax {
  return suffix(bits(Field.Clamp, 49, 2), "IGN (NEAR) TRAP");
}

function contents(): Syntax {
  return choice(raw(), [
    suffix(bits(Field.Mask, 20, 4), "- R G RG B RB GB RGB A RA GA RGA BA RBA GBA (RGBA)"),
    suffix(bits(Field.Size, 20, 3), ACCESS_SIZES),
  ]);
}

function coordinates(): Syntax {
  return ["[", register(Field.Ra, 8), "]"];
}

function slot(): Syntax {
  return unsigned(Field.Slot, 36, 13);
}

function handle(): Syntax {
  return choice({ field: Field.Bindless, at: 51, width: 1, flip: 1 }, [register(Field.Rc, 39), slot()]);
}

function optionalFault(): Syntax {
  return when(faultPredicate(30), 0, "", value(faultPredicate(30), "predicate"));
}

function operation(): Syntax {
  return mode(29, 4, `${REDUCTIONS} EXCH`);
}

function swap(): Syntax {
  return [".CAS", implied(Field.Mode, AtomicOperation.CompareSwap)];
}

function type(at: number): Syntax {
  return suffix(bits(Field.Type, at, 3), SURFACE_ATOMIC_TYPES);
}

function atomic(modifiers: Syntax, fault: Syntax, surface: Syntax): Description {
  return [
    [modifiers, clamp()],
    fault,
    [rd(), writesBy(Field.Type, [1, 1, 2, 1, 1, 2, 1, 2])],
    coordinates(),
    register(Field.Rb, 20),
    surface,
  ];
}

function bindless(): Syntax {
  return [register(Field.Rc, 39), implied(Field.Bindless, 1)];
}

export const SURFACE: Encoding[][] = [
  row(Mnemonic.SULD, 0xffe0, 0xeb00, () => [
    [access(23), shape(), cache(24, LOAD_CACHES), contents(), clamp()],
    optionalFault(),
    [rd(), writes(4)],
    coordinates(),
    handle(),
  ]),
  row(Mnemonic.SUST, 0xffe0, 0xeb20, () => [
    [access(23), shape(), cache(24, STORE_CACHES), contents(), clamp()],
    coordinates(),
    register(Field.Rb, 0),
    handle(),
  ]),
  row(Mnemonic.SURED, 0xffe0, 0xeb40, () => [
    [access(23), shape(), mode(24, 3, REDUCTIONS), choice(raw(), ["", type(20)]), clamp()],
    coordinates(),
    register(Field.Rb, 0),
    handle(),
  ]),

  row(Mnemonic.SUATOM, 0xffc0, 0xea00, () => atomic([alwaysRaw(), shape(), operation(), type(51)], "", slot())),
  row(Mnemonic.SUATOM, 0xffc0, 0xea80, () => atomic([alwaysRaw(), shape(), swap(), type(51)], optionalFault(), slot())),
  row(Mnemonic.SUATOM, 0xfff8, 0xea70, () => atomic([alwaysRaw(), shape(), operation(), type(36)], "", bindless())),
  row(Mnemonic.SUATOM, 0xfff8, 0xead0, () =>
    atomic([alwaysRaw(), shape(), swap(), type(36)], optionalFault(), bindless()),
  ),
  row(Mnemonic.SUATOM, 0xfff0, 0xea60, () => atomic([".P", shape(), operation()], "", handle())),
  row(Mnemonic.SUATOM, 0xfff0, 0xeac0, () => atomic([".P", shape(), swap(), words(hint(29, 4), "_")], "", handle())),
  row(Mnemonic.SUATOM, 0xffc0, 0xeb80, () =>
    atomic([alwaysRaw(), shape(), operation(), type(36)], value(faultPredicate(51), "predicate"), bindless()),
  ),
];

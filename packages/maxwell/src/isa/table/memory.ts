// Loads, stores, atomics and cache control.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, RZ } from "../fields.ts";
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
  writesBy,
} from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { AtomicOperation } from "../system-modes.ts";
import { ACCESS_SIZES, ATOMIC_TYPES, cache, LOAD_CACHES, mode, REDUCTIONS, STORE_CACHES } from "./modifiers.ts";
import {
  address,
  bankOffset,
  faultPredicate,
  inBank,
  indexed,
  offset,
  optionalPredicate,
  rd,
  register,
  unsigned,
} from "./operands.ts";

const LOAD_SIZES = `${ACCESS_SIZES} U.128`;
const CACHE_OPERATIONS = "PF1 PF1.5 PF2 WB IV IVALL RS - RSLB";
const INVALIDATE_ALL = 6;

function wide(at: number): Syntax {
  return flag(Field.WideAddress, at, ".E");
}

function size(at: number, list: string): Syntax {
  return suffix(bits(Field.Size, at, 3), list);
}

function loaded(): Syntax {
  return [rd(), writesBy(Field.Size, [1, 1, 1, 1, 1, 2, 4, 4])];
}

function stored(): Syntax {
  return register(Field.Rb, 0);
}

function fault(): Syntax {
  return value(faultPredicate(41), "predicate");
}

/** The atomics that report a fault have no room for an offset, so they need a real register. */
function registerAddress(): Syntax {
  return when(bits(Field.Ra, 8, 8), RZ, null, ["[", register(Field.Ra, 8), "]"]);
}

function atomicType(at: number): Syntax {
  return suffix(bits(Field.Type, at, 3), ATOMIC_TYPES);
}

function atomicResult(): Syntax {
  return [rd(), writesBy(Field.Type, [1, 1, 2, 1, 1, 2])];
}

function sharedAtomicResult(): Syntax {
  return [rd(), writesBy(Field.SharedType, [1, 1, 2, 2])];
}

/** One bit that reads as the type U32 or U64. */
function swapType(field: Field, at: number): Bits {
  return { field, at, width: 1, scale: 1 };
}

/** The value to compare and the one to store, which follows it in the registers unless either is zero. */
function swapOperands(at: number, type: Bits): Syntax {
  const first = bits(Field.Rb, 20, 8);
  const before = (limit: number, syntax: Syntax): Syntax =>
    when(first, limit, null, limit < RZ ? before(limit + 1, syntax) : syntax);
  const pair = (plus: number): Syntax =>
    before(RZ - plus, [value(first, "register"), ", ", { ...value(first, "register"), plus }]);
  return choice(bits(Field.SwapOperands, at, 2), [
    choice(type, [pair(1), pair(2)]),
    [value(first, "register"), ", RZ"],
    before(RZ, ["RZ, ", value(first, "register")]),
  ]);
}

function globalSwap(...operands: Syntax[]): Description {
  const type = swapType(Field.Type, 49);
  return [
    [wide(48), ".CAS", implied(Field.Mode, AtomicOperation.CompareSwap), suffix(type, "(32) 64")],
    ...operands,
    swapOperands(50, type),
  ];
}

function sharedSwap(name: string, operation: AtomicOperation): Description {
  const type = swapType(Field.SharedType, 52);
  return [
    [name, implied(Field.Mode, operation), suffix(type, "(32) 64")],
    sharedAtomicResult(),
    address(offset(30, 22, 2)),
    swapOperands(28, type),
  ];
}

/** IVALL has no address, and its bits must say so. */
function cacheLine(width: number): Syntax {
  const by = offset(22, width, 2);
  return when(
    bits(Field.Mode, 0, 4),
    INVALIDATE_ALL,
    when(bits(Field.Ra, 8, 8), RZ, when(by, 0, "", null), null),
    address(by),
  );
}

export const MEMORY: Encoding[][] = [
  row(Mnemonic.LD, 0xe000, 0x8000, () => [
    [wide(52), cache(56, LOAD_CACHES), size(53, LOAD_SIZES)],
    loaded(),
    address(offset(20, 32)),
    optionalPredicate(Field.Pc, 58),
  ]),
  row(Mnemonic.ST, 0xe000, 0xa000, () => [
    [wide(52), cache(56, STORE_CACHES), size(53, ACCESS_SIZES)],
    address(offset(20, 32)),
    stored(),
    optionalPredicate(Field.Pc, 58),
  ]),
  row(Mnemonic.LDG, 0xfff8, 0xeed0, () => [
    [wide(45), cache(46, LOAD_CACHES), size(48, LOAD_SIZES)],
    loaded(),
    address(offset(20, 24)),
  ]),
  row(Mnemonic.LDG, 0xfff8, 0xeec8, () => [
    [wide(45), cache(46, LOAD_CACHES), size(48, LOAD_SIZES)],
    fault(),
    loaded(),
    address(offset(20, 20)),
  ]),
  row(Mnemonic.STG, 0xfff8, 0xeed8, () => [
    [wide(45), cache(46, STORE_CACHES), size(48, ACCESS_SIZES)],
    address(offset(20, 24)),
    stored(),
  ]),
  row(Mnemonic.LDL, 0xfff8, 0xef40, () => [
    [cache(44, "(CA) LU CI CV"), size(48, ACCESS_SIZES)],
    loaded(),
    address(offset(20, 24)),
  ]),
  row(Mnemonic.STL, 0xfff8, 0xef50, () => [
    [cache(44, STORE_CACHES), size(48, ACCESS_SIZES)],
    address(offset(20, 24)),
    stored(),
  ]),
  row(Mnemonic.LDS, 0xfff8, 0xef48, () => [
    choice(hint(44), [size(48, ACCESS_SIZES), [".U", size(48, ACCESS_SIZES.replace("(32)", "32"))]]),
    loaded(),
    address(offset(20, 24)),
  ]),
  row(Mnemonic.STS, 0xfff8, 0xef58, () => [size(48, ACCESS_SIZES), address(offset(20, 24)), stored()]),
  row(Mnemonic.LDC, 0xfff8, 0xef90, () => [
    [size(48, "U8 S8 U16 S16 (32) 64"), mode(44, 2, "(IA) IL IS ISL")],
    loaded(),
    inBank(indexed(bankOffset(), value(bankOffset(), "signed"))),
  ]),

  row(Mnemonic.ATOM, 0xff00, 0xed00, () => [
    [wide(48), mode(52, 4, `${REDUCTIONS} EXCH - SAFEADD`), atomicType(49)],
    atomicResult(),
    address(offset(28, 20)),
    register(Field.Rb, 20),
  ]),
  row(Mnemonic.ATOM, 0xfff0, 0xee60, () => [
    [wide(48), mode(44, 4, `${REDUCTIONS} EXCH - SAFEADD`), atomicType(49)],
    fault(),
    atomicResult(),
    registerAddress(),
    register(Field.Rb, 20),
  ]),
  row(Mnemonic.ATOM, 0xfff0, 0xeef0, () => globalSwap(atomicResult(), address(offset(28, 20)))),
  row(Mnemonic.ATOM, 0xfff0, 0xee70, () => globalSwap(fault(), atomicResult(), registerAddress())),
  row(Mnemonic.RED, 0xfff8, 0xebf8, () => [
    [wide(48), mode(23, 3, REDUCTIONS), atomicType(20)],
    address(offset(28, 20)),
    stored(),
  ]),
  row(Mnemonic.ATOMS, 0xff00, 0xec00, () => [
    [mode(52, 4, `${REDUCTIONS} EXCH`), suffix(bits(Field.SharedType, 28, 2), "(U32) S32 U64 S64")],
    sharedAtomicResult(),
    address(offset(30, 22, 2)),
    register(Field.Rb, 20),
  ]),
  row(Mnemonic.ATOMS, 0xffe0, 0xee00, () => sharedSwap(".CAST", AtomicOperation.CompareStore)),
  row(Mnemonic.ATOMS, 0xffe0, 0xee20, () => sharedSwap(".CAST.SPIN", AtomicOperation.CompareStoreSpin)),
  row(Mnemonic.ATOMS, 0xffe0, 0xee40, () => sharedSwap(".CAS", AtomicOperation.CompareSwap)),

  row(Mnemonic.MEMBAR, 0xfff8, 0xef98, () => [
    [mode(8, 2, "CTA GL SYS VC"), suffix(hint(0, 2), "_ IVALLD IVALLT IVALLTD")],
  ]),
  row(Mnemonic.CCTL, 0xffe0, 0xef60, () => [
    [wide(52), suffix(bits(Field.Cache, 4, 3), "(D) U C I CRS"), mode(0, 4, `QRY1 ${CACHE_OPERATIONS}`)],
    cacheLine(30),
  ]),
  row(Mnemonic.CCTLL, 0xfff8, 0xef80, () => [
    [suffix(bits(Field.Cache, 4, 2), "_"), mode(0, 4, `- ${CACHE_OPERATIONS}`)],
    cacheLine(22),
  ]),
  row(Mnemonic.CCTLT, 0xfff8, 0xebf0, () => [
    mode(0, 2, "IVALL IVTH"),
    when(bits(Field.Mode, 0, 2), 0, when(bits(Field.Slot, 36, 13), 0, "", null), unsigned(Field.Slot, 36, 13)),
  ]),
  row(Mnemonic.CCTLT, 0xfff8, 0xebe8, () => [
    [mode(0, 2, "- IVTH"), implied(Field.Bindless, 1)],
    register(Field.Rc, 39),
  ]),
];

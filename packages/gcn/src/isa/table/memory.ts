import {
  type Definition,
  type Details,
  define,
  dwordsOf,
  dwordsType,
  eachNumbered,
  rows,
  typeNamed,
} from "../definition.ts";
import { Encoding } from "../fields.ts";
import { Atomic, Data, ImageMode, Opcode, Trait } from "../opcode.ts";

/** Buffers, flat memory and images number these alike, each from its own start. The fifth number is unused. */
const ATOMICS = [
  [0, "swap", Atomic.Swap, "b"],
  [1, "cmpswap", Atomic.CompareSwap, "b"],
  [2, "add", Atomic.Add, "u"],
  [3, "sub", Atomic.Sub, "u"],
  [5, "smin", Atomic.Min, "i"],
  [6, "umin", Atomic.Min, "u"],
  [7, "smax", Atomic.Max, "i"],
  [8, "umax", Atomic.Max, "u"],
  [9, "and", Atomic.And, "b"],
  [10, "or", Atomic.Or, "b"],
  [11, "xor", Atomic.Xor, "b"],
  [12, "inc", Atomic.Inc, "u"],
  [13, "dec", Atomic.Dec, "u"],
  [14, "fcmpswap", Atomic.CompareSwap, "f"],
  [15, "fmin", Atomic.Min, "f"],
  [16, "fmax", Atomic.Max, "f"],
] as const;

/** The numbers of a load and of its store, where it has one. */
const TRANSFERS = [
  [8, "ubyte", Data.U8, 1, 24, "byte"],
  [9, "sbyte", Data.I8, 1],
  [10, "ushort", Data.U16, 1, 26, "short"],
  [11, "sshort", Data.I16, 1],
  [12, "dword", Data.B32, 1, 28],
  [13, "dwordx2", Data.B32, 2, 29],
  [14, "dwordx4", Data.B32, 4, 30],
  [15, "dwordx3", Data.B32, 3, 31],
] as const;

function atomics(
  encoding: Encoding,
  prefix: string,
  opcode: Opcode,
  first: number,
  bits: number,
  src0: Data,
): Definition[] {
  return ATOMICS.map(([index, name, variant, letter]) => {
    const element = typeNamed(letter + bits);
    const src1 = variant === Atomic.CompareSwap ? dwordsType(2 * dwordsOf(element)) : element;
    const mnemonic = `${prefix}_atomic_${name}${bits === 64 ? "_x2" : ""}`;
    return define(encoding, first + index, mnemonic, opcode, { dst: element, src0, src1, variant, element, count: 1 });
  });
}

function untyped(
  encoding: Encoding,
  prefix: string,
  [load, store, atomic]: readonly Opcode[],
  src0: Data,
): Definition[] {
  const definitions = [
    ...atomics(encoding, prefix, atomic, 48, 32, src0),
    ...atomics(encoding, prefix, atomic, 80, 64, src0),
  ];
  for (const [loadNumber, name, element, count, storeNumber, storeName = name] of TRANSFERS) {
    const data = dwordsType(count);
    definitions.push(define(encoding, loadNumber, `${prefix}_load_${name}`, load, { dst: data, src0, element, count }));
    if (storeNumber)
      definitions.push(
        define(encoding, storeNumber, `${prefix}_store_${storeName}`, store, { src0, src1: data, element, count }),
      );
  }
  return definitions;
}

const formatted = (encoding: Encoding, prefix: string): Definition[] =>
  [1, 2, 3, 4].flatMap((count) => {
    const suffix = `format_${"xyzw".slice(0, count)}`;
    const details = { src0: Data.U32, element: Data.B32, count };
    return [
      define(encoding, count - 1, `${prefix}_load_${suffix}`, Opcode.BufferLoadFormat, {
        ...details,
        dst: dwordsType(count),
      }),
      define(encoding, count + 3, `${prefix}_store_${suffix}`, Opcode.BufferStoreFormat, {
        ...details,
        src1: dwordsType(count),
      }),
    ];
  });

export const mubuf = (): Definition[] => [
  ...formatted(Encoding.Mubuf, "buffer"),
  ...untyped(Encoding.Mubuf, "buffer", [Opcode.BufferLoad, Opcode.BufferStore, Opcode.BufferAtomic], Data.U32),
  ...rows(Encoding.Mubuf, "buffer_", "", [[Opcode.Nop, "112:wbinvl1_vol wbinvl1"]]),
];

export const mtbuf = (): Definition[] => formatted(Encoding.Mtbuf, "tbuffer");

export const flat = (): Definition[] =>
  untyped(Encoding.Flat, "flat", [Opcode.FlatLoad, Opcode.FlatStore, Opcode.FlatAtomic], Data.U64);

const IMAGE_MODES: Readonly<Record<string, ImageMode>> = {
  o: ImageMode.Offset,
  b: ImageMode.Bias,
  c: ImageMode.Compare,
  d: ImageMode.Gradients,
  cd: ImageMode.Gradients | ImageMode.Coarse,
  g16: ImageMode.HalfGradients,
  l: ImageMode.Lod,
  mip: ImageMode.Lod,
  lz: ImageMode.LodZero,
  cl: ImageMode.Clamp,
  pck: ImageMode.Packed,
  sgn: ImageMode.SignExtended,
};

/** The ways to choose a level of detail, by the low three bits of a sample's number. */
const LEVELS = ["", "_cl", "_d", "_d_cl", "_l", "_b", "_b_cl", "_lz"];

/** The widths of an image instruction's operands depend on its fields and its T#, so their types say only which it has. */
export function mimg(): Definition[] {
  const definitions = atomics(Encoding.Mimg, "image", Opcode.ImageAtomic, 15, 32, Data.B32);
  const add = (number: number, name: string, opcode: Opcode, details: Details = { dst: Data.B32 }): void => {
    const variant = name.split("_").reduce((modes, part) => modes | (IMAGE_MODES[part] ?? 0), 0);
    definitions.push(define(Encoding.Mimg, number, `image_${name}`, opcode, { src0: Data.B32, variant, ...details }));
  };
  eachNumbered("0:load load_mip load_pck load_pck_sgn load_mip_pck load_mip_pck_sgn", (number, name) =>
    add(number, name, Opcode.ImageLoad),
  );
  eachNumbered("8:store store_mip store_pck store_mip_pck", (number, name) =>
    add(number, name, Opcode.ImageStore, { src1: Data.B32 }),
  );
  add(14, "get_resinfo", Opcode.ImageGetResinfo);
  add(96, "get_lod", Opcode.ImageGetLod);
  for (let form = 0; form < 32; form++) {
    const suffix = `${form & 8 ? "_c" : ""}${LEVELS[form & 7]}${form & 16 ? "_o" : ""}`;
    add(32 + form, `sample${suffix}`, Opcode.ImageSample);
    if (suffix.includes("_d")) {
      add(104 + (form & 1) + 2 * (form >> 3), `sample${suffix.replace("_d", "_cd")}`, Opcode.ImageSample);
      add(160 + form, `sample${suffix}_g16`, Opcode.ImageSample, { dst: Data.B32, traits: Trait.Pro });
    } else {
      add(64 + form, `gather4${suffix}`, Opcode.ImageGather);
    }
  }
  return definitions;
}

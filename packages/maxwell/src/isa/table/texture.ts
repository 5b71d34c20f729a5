// Texture sampling, fetches and queries.

import { type Description, type Encoding, row } from "../encoding.ts";
import { Field, RZ } from "../fields.ts";
import { bits, flag, hint, implied, type Syntax, suffix, when, words, writesBy } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { mode, phase } from "./modifiers.ts";
import { optionalPredicate, optionalRegister, rd, register, unsigned } from "./operands.ts";

const LODS = "_ LZ LB LL - - LBA LLA";

function bindless(): Syntax {
  return [".B", implied(Field.Bindless, 1)];
}

function slot(): Syntax {
  return unsigned(Field.Slot, 36, 13);
}

/** What a bindless form has in the place of its slot. */
const NO_SLOT = "0x0";

function shape(): Syntax {
  return words(bits(Field.Dimension, 28, 3), "1D ARRAY_1D 2D ARRAY_2D 3D ARRAY_3D CUBE ARRAY_CUBE");
}

function mask(): Syntax {
  return unsigned(Field.Mask, 31, 4);
}

function results(): Syntax {
  return [rd(), writesBy(Field.Mask, [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4])];
}

function ra(): Syntax {
  return register(Field.Ra, 8);
}

function offsets(at: number): Syntax {
  return flag(Field.TexelOffsets, at, ".AOFFI");
}

function lodClamp(at: number): Syntax {
  return flag(Field.LodClamp, at, ".LC");
}

function depthCompare(): Syntax {
  return flag(Field.DepthCompare, 50, ".DC");
}

function ndv(): Syntax {
  return flag(Field.NoDivergence, 35, ".NDV");
}

function hints(): Syntax {
  return [flag(undefined, 49, ".NODEP"), phase()];
}

function component(at: number): Syntax {
  return suffix(bits(Field.Component, at, 2), "R G B A");
}

/** The long forms, which differ only in their modifiers. */
function sample(modifiers: Syntax, handle: Syntax, rb = optionalRegister(Field.Rb, 20)): Description {
  return [[modifiers, hints()], optionalPredicate(Field.Pd, 51), results(), ra(), rb, handle, shape(), mask()];
}

function lod(at: number): Syntax {
  return suffix(bits(Field.Lod, at, 3), LODS);
}

function fetchModifiers(): Syntax {
  // Reads as `LodMode.Zero` or `LodMode.Level`.
  const level = suffix({ field: Field.Lod, at: 55, width: 1, scale: 1, flip: 1 }, "LZ LL");
  return [level, offsets(35), flag(Field.Multisample, 50, ".MS"), flag(Field.Clamp, 54, ".CL")];
}

function gatherModifiers(offsetsAt: number): Syntax {
  return [suffix(bits(Field.TexelOffsets, offsetsAt, 2), "_ AOFFI PTP"), depthCompare(), ndv()];
}

function shortResults(): Syntax {
  return [register(Field.Rd2, 28), ", ", rd(), writesBy(Field.HalfResults, [2, 1])];
}

/** TEXS and TLDS, whose mode gives both the modifiers and the shape. */
function short(modifiers: string, shapes: string): Description {
  const components = bits(Field.Mask, 50, 3);
  return [
    [suffix({ field: Field.HalfResults, at: 59, width: 1, flip: 1 }, "F16 _"), mode(53, 4, modifiers), hints()],
    shortResults(),
    ra(),
    optionalRegister(Field.Rb, 20),
    slot(),
    words(bits(Field.Mode, 53, 4), shapes),
    when(
      bits(Field.Rd2, 28, 8),
      RZ,
      words(components, "R G B A RG RA GA BA"),
      words(components, "RGB RGA RBA GBA RGBA"),
    ),
  ];
}

function query(modifiers: Syntax, handle: Syntax): Description {
  const names =
    "- TEX_HEADER_DIMENSION TEX_HEADER_TEXTURE_TYPE - - TEX_HEADER_SAMPLER_POS - - - - - - - - - - TEX_SAMPLER_FILTER - TEX_SAMPLER_LOD - TEX_SAMPLER_WRAP - TEX_SAMPLER_BORDER_COLOR";
  return [[modifiers, hints()], results(), ra(), words(bits(Field.Mode, 22, 6), names), handle, mask()];
}

export const TEXTURE: Encoding[][] = [
  row(Mnemonic.TEX, 0xf800, 0xc000, () => sample([lod(55), lodClamp(58), offsets(54), depthCompare(), ndv()], slot())),
  row(Mnemonic.TEX, 0xffc0, 0xde80, () =>
    sample([bindless(), lod(37), lodClamp(40), offsets(36), depthCompare(), ndv()], NO_SLOT),
  ),
  row(Mnemonic.TLD, 0xff00, 0xdc00, () => sample(fetchModifiers(), slot())),
  row(Mnemonic.TLD, 0xff00, 0xdd00, () => sample([bindless(), fetchModifiers()], NO_SLOT)),
  row(Mnemonic.TLD4, 0xfc00, 0xc800, () => sample([component(56), gatherModifiers(54)], slot())),
  row(Mnemonic.TLD4, 0xffc0, 0xdec0, () =>
    sample([component(38), bindless(), gatherModifiers(36), words(hint(40), "_")], NO_SLOT),
  ),
  row(Mnemonic.TXD, 0xffc0, 0xde00, () => sample([lodClamp(50), offsets(35)], slot(), register(Field.Rb, 20))),
  row(Mnemonic.TXD, 0xffc0, 0xde40, () =>
    sample([bindless(), lodClamp(50), offsets(35)], NO_SLOT, register(Field.Rb, 20)),
  ),

  row(Mnemonic.TEXS, 0xf600, 0xd000, () =>
    short(
      "LZ _ LZ LL DC LL.DC LZ.DC _ LZ LZ.DC _ LZ _ LL",
      "1D 2D 2D 2D 2D 2D 2D ARRAY_2D ARRAY_2D ARRAY_2D 3D 3D CUBE CUBE",
    ),
  ),
  row(Mnemonic.TLDS, 0xf600, 0xd200, () =>
    short("LZ LL LZ - LZ.AOFFI LL LZ.MS LZ LZ - - - LL.AOFFI", "1D 1D 2D - 2D 2D 2D 3D ARRAY_2D - - - 2D"),
  ),
  row(Mnemonic.TLD4S, 0xff40, 0xdf00, () => [
    [flag(Field.HalfResults, 55, ".F16"), component(52), offsets(51), depthCompare(), hints()],
    shortResults(),
    ra(),
    register(Field.Rb, 20),
    slot(),
  ]),

  row(Mnemonic.TMML, 0xfff8, 0xdf58, () => [[".LOD", ndv(), hints()], results(), ra(), slot(), shape(), mask()]),
  row(Mnemonic.TMML, 0xfff8, 0xdf60, () => [
    [bindless(), ".LOD", ndv(), hints()],
    results(),
    ra(),
    optionalRegister(Field.Rb, 20),
    NO_SLOT,
    shape(),
    mask(),
  ]),
  row(Mnemonic.TXQ, 0xfff8, 0xdf48, () => query("", slot())),
  row(Mnemonic.TXQ, 0xfff8, 0xdf50, () => query(bindless(), NO_SLOT)),
  row(Mnemonic.TXA, 0xfff8, 0xdf40, () => [[ndv(), hints()], results(), ra(), slot(), mask()]),
];

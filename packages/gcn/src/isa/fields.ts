// biome-ignore-all lint/suspicious/noDuplicateEnumValues: fields of different encodings may lie in the same bits.
/* oxlint-disable typescript/no-duplicate-enum-values */

export enum Encoding {
  Sop2,
  Sopk,
  Sop1,
  Sopc,
  Sopp,
  Smrd,
  Vop2,
  Vop1,
  Vopc,
  Vop3,
  Vop3p,
  Vintrp,
  Ds,
  Mubuf,
  Mtbuf,
  Flat,
  Mimg,
  Exp,
  Invalid,
}

/** A field is written 0xWWPP: its width, then the position of its lowest bit in the instruction's 64. */
export enum Field {
  Ssrc0 = 0x0800,
  Ssrc1 = 0x0808,
  Sdst = 0x0710,
  Simm16 = 0x1000,
  Sop2Op = 0x0717,
  SopkOp = 0x0517,
  Sop1Op = 0x0808,
  SopcOp = 0x0710,
  SoppOp = 0x0710,

  SmrdOffset = 0x0800,
  SmrdImmediate = 0x0108,
  SmrdBase = 0x0609,
  SmrdDst = 0x070f,
  SmrdOp = 0x0516,

  Src0 = 0x0900,
  Vsrc1 = 0x0809,
  Vdst = 0x0811,
  Vop2Op = 0x0619,
  Vop1Op = 0x0809,
  VopcOp = 0x0811,

  Vop3Dst = 0x0800,
  Vop3Sdst = 0x0708,
  Abs = 0x0308,
  Clamp = 0x010b,
  /** On the PS4 Pro: the high half of each source, then of the result. */
  OpSel = 0x040c,
  Vop3OpHigh = 0x0110,
  Vop3Op = 0x0911,
  Vop3Src0 = 0x0920,
  Vop3Src1 = 0x0929,
  Vop3Src2 = 0x0932,
  Omod = 0x023b,
  Neg = 0x033d,

  PackedNegHi = 0x0308,
  PackedOpSel = 0x030b,
  PackedOpSelHi2 = 0x010e,
  PackedClamp = 0x010f,
  PackedOp = 0x0710,
  PackedOpSelHi = 0x023b,

  SdwaSrc0 = 0x0820,
  /** Selects are 0 to 3 for a byte, 4 and 5 for a half, and 6 for all. */
  SdwaDstSel = 0x0328,
  /** The other bits of the result: 0 zero, 1 sign-extended, 2 kept. */
  SdwaDstUnused = 0x022b,
  SdwaClamp = 0x012d,
  SdwaOmod = 0x022e,
  SdwaSdst = 0x0728,
  SdwaHasSdst = 0x012f,
  SdwaSel0 = 0x0330,
  SdwaSext0 = 0x0133,
  SdwaNeg0 = 0x0134,
  SdwaAbs0 = 0x0135,
  SdwaScalar0 = 0x0137,
  SdwaSel1 = 0x0338,
  SdwaSext1 = 0x013b,
  SdwaNeg1 = 0x013c,
  SdwaAbs1 = 0x013d,
  SdwaScalar1 = 0x013f,

  /** For `v_interp_mov_f32`: 0 P10, 1 P20, 2 P0. */
  InterpSource = 0x0800,
  InterpChannel = 0x0208,
  InterpAttribute = 0x060a,
  InterpOp = 0x0210,
  InterpDst = 0x0812,

  DsOffset = 0x1000,
  DsOffset0 = 0x0800,
  DsOffset1 = 0x0808,
  Gds = 0x0111,
  DsOp = 0x0812,
  DsData1 = 0x0830,

  // DS, FLAT, buffers and images share these where they have them.
  Vaddr = 0x0820,
  Vdata = 0x0828,
  MemoryDst = 0x0838,
  Resource = 0x0530,
  MemoryOp = 0x0712,
  Tfe = 0x0137,

  BufferOffset = 0x0c00,
  Offen = 0x010c,
  Idxen = 0x010d,
  BufferGlc = 0x010e,
  Addr64 = 0x010f,
  Lds = 0x0110,
  BufferSlc = 0x0136,
  Soffset = 0x0838,
  MtbufOp = 0x0310,
  DataFormat = 0x0413,
  NumberFormat = 0x0317,

  FlatGlc = 0x0110,
  FlatSlc = 0x0111,

  ImageOpHigh = 0x0100,
  Dmask = 0x0408,
  Unorm = 0x010c,
  ImageGlc = 0x010d,
  Da = 0x010e,
  R128 = 0x010f,
  ImageTfe = 0x0110,
  Lwe = 0x0111,
  ImageSlc = 0x0119,
  Sampler = 0x0535,
  A16 = 0x013e,
  D16 = 0x013f,

  ExportEnable = 0x0400,
  ExportTarget = 0x0604,
  Compr = 0x010a,
  Done = 0x010b,
  ValidMask = 0x010c,
  ExportSrc0 = 0x0820,
  ExportSrc1 = 0x0828,
  ExportSrc2 = 0x0830,
  ExportSrc3 = 0x0838,
}

/** Where each short vector encoding's operations lie among those of VOP3. */
export enum Vop3Base {
  Vopc = 0,
  Vop2 = 256,
  Vop1 = 384,
}

/** The value of a field, from the word that holds it. */
export const bitsOf = (word: number, field: Field): number => (word >>> field) & ~(-1 << (field >> 8));

interface Layout {
  /** The bits that the first word starts with. */
  readonly prefix: string;
  /** The fields of the operation's number, low part first. */
  readonly number: readonly Field[];
  /** Without a literal. */
  readonly words: 1 | 2;
}

/** By `Encoding`. Where prefixes overlap, the longer one wins. */
export const LAYOUTS: readonly Layout[] = [
  { prefix: "10", number: [Field.Sop2Op], words: 1 },
  { prefix: "1011", number: [Field.SopkOp], words: 1 },
  { prefix: "101111101", number: [Field.Sop1Op], words: 1 },
  { prefix: "101111110", number: [Field.SopcOp], words: 1 },
  { prefix: "101111111", number: [Field.SoppOp], words: 1 },
  { prefix: "11000", number: [Field.SmrdOp], words: 1 },
  { prefix: "0", number: [Field.Vop2Op], words: 1 },
  { prefix: "0111111", number: [Field.Vop1Op], words: 1 },
  { prefix: "0111110", number: [Field.VopcOp], words: 1 },
  { prefix: "110100", number: [Field.Vop3Op, Field.Vop3OpHigh], words: 2 },
  { prefix: "110011", number: [Field.PackedOp], words: 2 },
  { prefix: "110010", number: [Field.InterpOp], words: 1 },
  { prefix: "110110", number: [Field.DsOp], words: 2 },
  { prefix: "111000", number: [Field.MemoryOp], words: 2 },
  { prefix: "111010", number: [Field.MtbufOp], words: 2 },
  { prefix: "110111", number: [Field.MemoryOp], words: 2 },
  { prefix: "111100", number: [Field.MemoryOp, Field.ImageOpHigh], words: 2 },
  { prefix: "111110", number: [], words: 2 },
];

/** The encoding by the top nine bits of an instruction. */
export function encodingsByPrefix(): Uint8Array {
  const encodings = new Uint8Array(512).fill(Encoding.Invalid);
  LAYOUTS.forEach(({ prefix }, encoding) => {
    const rest = 9 - prefix.length;
    const first = Number.parseInt(prefix, 2) << rest;
    encodings.fill(encoding, first, first + (1 << rest));
  });
  return encodings;
}

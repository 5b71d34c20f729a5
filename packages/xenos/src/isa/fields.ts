// Every bit field, as `(lowest bit << 8) | width`. Bits count through an instruction's words, and no field spans two.

/** The 48 bits of a control instruction. */
export enum ControlField {
  /** An exec's first slot. */
  Address = (0 << 8) | 12,
  Count = (12 << 8) | 3,
  Yield = (15 << 8) | 1,
  /** Two bits for each slot: it is a fetch, and it is serialized. */
  Sequence = (16 << 8) | 12,
  /** The control instruction that a jump, call or loop names. */
  Target = (0 << 8) | 13,
  Unconditional = (13 << 8) | 1,
  Predicated = (14 << 8) | 1,
  Repeat = (13 << 8) | 1,
  LoopConstant = (16 << 8) | 5,
  PredicatedBreak = (21 << 8) | 1,
  AllocSize = (0 << 8) | 3,
  Backward = (33 << 8) | 1,
  Boolean = (34 << 8) | 8,
  AllocKind = (41 << 8) | 2,
  PredicateClean = (41 << 8) | 1,
  Condition = (42 << 8) | 1,
  Opcode = (44 << 8) | 4,
}

/** A slot with a vector and a scalar operation. */
export enum AluField {
  VectorDest = (0 << 8) | 6,
  VectorRelative = (6 << 8) | 1,
  AbsoluteConstants = (7 << 8) | 1,
  ScalarDest = (8 << 8) | 6,
  /** In an export, it zeroes the lanes that neither operation writes. */
  ScalarRelative = (14 << 8) | 1,
  Export = (15 << 8) | 1,
  VectorMask = (16 << 8) | 4,
  ScalarMask = (20 << 8) | 4,
  VectorSaturate = (24 << 8) | 1,
  ScalarSaturate = (25 << 8) | 1,
  ScalarOpcode = (26 << 8) | 6,
  Swizzle3 = (32 << 8) | 8,
  Swizzle2 = (40 << 8) | 8,
  Swizzle1 = (48 << 8) | 8,
  Negate3 = (56 << 8) | 1,
  Negate2 = (57 << 8) | 1,
  Negate1 = (58 << 8) | 1,
  Condition = (59 << 8) | 1,
  Predicated = (60 << 8) | 1,
  /** Relative constants add a0, not aL. */
  AddsA0 = (61 << 8) | 1,
  LaterConstantsRelative = (62 << 8) | 1,
  FirstConstantRelative = (63 << 8) | 1,
  /** A constant's number, or a register's with the bits of `RegisterSource`. */
  Source3 = (64 << 8) | 8,
  Source2 = (72 << 8) | 8,
  Source1 = (80 << 8) | 8,
  VectorOpcode = (88 << 8) | 5,
  IsRegister3 = (93 << 8) | 1,
  IsRegister2 = (94 << 8) | 1,
  IsRegister1 = (95 << 8) | 1,
}

export enum RegisterSource {
  Number = 0x3f,
  Relative = 0x40,
  Absolute = 0x80,
}

/** What vertex and texture fetches share. */
export enum FetchField {
  Opcode = (0 << 8) | 5,
  Source = (5 << 8) | 6,
  SourceRelative = (11 << 8) | 1,
  Dest = (12 << 8) | 6,
  DestRelative = (18 << 8) | 1,
  /** Always set in a vertex fetch. */
  ValidOnly = (19 << 8) | 1,
  Constant = (20 << 8) | 5,
  /** Three bits a lane: a component, or a `DestLane`. */
  DestSwizzle = (32 << 8) | 12,
  Predicated = (63 << 8) | 1,
  Condition = (95 << 8) | 1,
}

export enum DestLane {
  Zero = 4,
  One = 5,
  Keep = 7,
}

export enum VertexField {
  /** Which third of the six words that `FetchField.Constant` names. */
  Third = (25 << 8) | 2,
  Prefetch = (27 << 8) | 3,
  Component = (30 << 8) | 2,
  Signed = (44 << 8) | 1,
  Integer = (45 << 8) | 1,
  NoZero = (46 << 8) | 1,
  RoundIndex = (47 << 8) | 1,
  Format = (48 << 8) | 6,
  Exponent = (56 << 8) | 6,
  Mini = (62 << 8) | 1,
  /** Both in words. */
  Stride = (64 << 8) | 8,
  Offset = (72 << 8) | 23,
}

export enum TextureField {
  Unnormalized = (25 << 8) | 1,
  Swizzle = (26 << 8) | 6,
  MagFilter = (44 << 8) | 2,
  MinFilter = (46 << 8) | 2,
  MipFilter = (48 << 8) | 2,
  Anisotropy = (50 << 8) | 3,
  VolumeMagFilter = (56 << 8) | 2,
  VolumeMinFilter = (58 << 8) | 2,
  ComputedLod = (60 << 8) | 1,
  RegisterLod = (61 << 8) | 1,
  RegisterGradients = (64 << 8) | 1,
  /** In sixteenths. */
  LodBias = (66 << 8) | 7,
  Dimension = (78 << 8) | 2,
  /** In half texels. */
  OffsetX = (80 << 8) | 5,
  OffsetY = (85 << 8) | 5,
  OffsetZ = (90 << 8) | 5,
}

export type Field = ControlField | AluField | FetchField | VertexField | TextureField;

/** The fields of an ALU slot's three sources. */
export const SOURCES = [
  { number: AluField.Source1, isRegister: AluField.IsRegister1, swizzle: AluField.Swizzle1, negate: AluField.Negate1 },
  { number: AluField.Source2, isRegister: AluField.IsRegister2, swizzle: AluField.Swizzle2, negate: AluField.Negate2 },
  { number: AluField.Source3, isRegister: AluField.IsRegister3, swizzle: AluField.Swizzle3, negate: AluField.Negate3 },
] as const;

export const OFFSETS = [TextureField.OffsetX, TextureField.OffsetY, TextureField.OffsetZ] as const;

export function widthOf(field: Field): number {
  return field & 0xff;
}

/** The field of `width` bits that starts `offset` bits into another. */
export function partOf(field: Field, offset: number, width: number): Field {
  return (((field >> 8) + offset) << 8) | width;
}

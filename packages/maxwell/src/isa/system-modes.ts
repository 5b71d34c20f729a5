// The values of the modifier fields of control, warp, memory and attribute instructions.

/** `Field.Condition`: a test of the condition code. The first sixteen are a float `Field.Compare` too. */
export enum Condition {
  F = 0,
  LT = 1,
  EQ = 2,
  LE = 3,
  GT = 4,
  NE = 5,
  GE = 6,
  NUM = 7,
  NAN = 8,
  LTU = 9,
  EQU = 10,
  LEU = 11,
  GTU = 12,
  NEU = 13,
  GEU = 14,
  T = 15,
  OFF = 16,
  LO = 17,
  SFF = 18,
  LS = 19,
  HI = 20,
  SFT = 21,
  HS = 22,
  OFT = 23,
  CSM_TA = 24,
  CSM_TR = 25,
  CSM_MX = 26,
  FCSM_TA = 27,
  FCSM_TR = 28,
  FCSM_MX = 29,
  RLE = 30,
  RGT = 31,
}

/** `Field.Mode` of SHFL. */
export enum ShuffleMode {
  Index = 0,
  Up = 1,
  Down = 2,
  Butterfly = 3,
}

/** `Field.Mode` of VOTE. */
export enum VoteMode {
  All = 0,
  Any = 1,
  Equal = 2,
}

/** `Field.Mode` of BAR. */
export enum BarrierMode {
  Sync = 0,
  Arrive = 1,
  Reduce = 2,
  Scan = 3,
  /** For the trap handler. It has no operands, and its guard bits mean nothing. */
  SyncAll = 4,
}

/** `Field.Combine` of BAR.RED. */
export enum BarrierReduction {
  Count = 0,
  And = 1,
  Or = 2,
}

/** `Field.Mode` of B2R and R2B. */
export enum BarrierState {
  Barrier = 0,
  Result = 1,
  Warp = 2,
}

/** `Field.Mode` of MEMBAR. */
export enum MemoryScope {
  Group = 0,
  Device = 1,
  System = 2,
  VirtualChannel = 3,
}

/** `Field.Size` of loads and stores, raw surface ones included. */
export enum AccessSize {
  U8 = 0,
  S8 = 1,
  U16 = 2,
  S16 = 3,
  Bits32 = 4,
  Bits64 = 5,
  Bits128 = 6,
  Uniform128 = 7,
}

/** `Field.Cache` of loads. */
export enum LoadCache {
  Default = 0,
  Global = 1,
  Incoherent = 2,
  Volatile = 3,
}

/** `Field.Mode` of LDC: how the register also selects the bank. */
export enum ConstantIndexing {
  Default = 0,
  IL = 1,
  IS = 2,
  ISL = 3,
}

/** `Field.Mode` of ATOM, ATOMS, RED, SUATOM and SURED. The last three have encodings of their own. */
export enum AtomicOperation {
  Add = 0,
  Min = 1,
  Max = 2,
  Increment = 3,
  Decrement = 4,
  And = 5,
  Or = 6,
  Xor = 7,
  Exchange = 8,
  SafeAdd = 10,
  CompareSwap = 16,
  CompareStore = 17,
  CompareStoreSpin = 18,
}

/** `Field.Type` of ATOM, RED, SUATOM and SURED. */
export enum AtomicType {
  U32 = 0,
  S32 = 1,
  U64 = 2,
  F32 = 3,
  F16x2 = 4,
  S64 = 5,
  SD32 = 6,
  SD64 = 7,
}

/** `Field.SharedType` of ATOMS. */
export enum SharedAtomicType {
  U32 = 0,
  S32 = 1,
  U64 = 2,
  S64 = 3,
}

/** `Field.SwapOperands`: where ATOM.CAS and ATOMS.CAS find the value to compare and the one to store. */
export enum SwapOperands {
  CompareThenValue = 0,
  CompareOnly = 1,
  ValueOnly = 2,
}

/** `Field.Mode` of IPA. */
export enum Interpolation {
  Pass = 0,
  Multiply = 1,
  Constant = 2,
  ShadeControl = 3,
}

/** `Field.Location` of IPA. */
export enum SampleLocation {
  Center = 0,
  Centroid = 1,
  Offset = 2,
}

/** `Field.Mode` of OUT. */
export enum OutputAction {
  Emit = 1,
  Cut = 2,
  EmitThenCut = 3,
}

/** `Field.Mode` of PIXLD. */
export enum PixelQuery {
  SampleCount = 0,
  CoverageMask = 1,
  Covered = 2,
  Offset = 3,
  CentroidOffset = 4,
  SampleIndex = 5,
}

/** `Field.Mode` of ISBERD. */
export enum StageBufferRegion {
  Map = 0,
  Patch = 1,
  Primitive = 2,
  Attribute = 3,
}

/**
 * What an instruction does. One member serves every encoding, width and type of an operation: `VMin` is `v_min_f32`,
 * `v_min_u32` and `v_min_f64` in any form. The rest is data in its `Definition`; "by X" says what its `variant` holds.
 */
export enum Opcode {
  /** The words are no instruction, or the code ends inside one. */
  Invalid,
  /** Waits, cache controls, priorities and performance counters. */
  Nop,
  /** Traps, halts, traces and error injection, which need a debugger or a trap handler. */
  Debug,

  // Scalar. The forms with a 16-bit constant read it as a literal: `s_addk_i32` is `SAdd` of `dst` and that.
  SMov,
  SCmov,
  SCselect,
  SAdd,
  SSub,
  SAddc,
  SSubb,
  SMul,
  SMin,
  SMax,
  SAbs,
  SAbsdiff,
  /** By `Logic`. */
  SLogic,
  /** By `Logic`, of `src0` and EXEC. */
  SSaveexec,
  SNot,
  SLshl,
  /** Arithmetic if the type is signed. */
  SShr,
  SBfm,
  SBfe,
  SBrev,
  SSext,
  SWqm,
  SQuadmask,
  /** These four are by the value, 0 or 1, of the bits that they count, find, set or test. */
  SBcnt,
  SFf,
  SBitset,
  SBitcmp,
  /** Skips copies of the sign bit if `src0` is signed. */
  SFlbit,
  /** By `Condition`. */
  SCmp,
  SMovrels,
  SMovreld,
  SGetreg,
  SSetreg,
  SSetvskip,
  SMemtime,

  SEndpgm,
  /** By `BranchIf`. */
  SBranch,
  SGetpc,
  SSetpc,
  SSwappc,
  SForkImmediate,
  SFork,
  SJoin,
  SBarrier,
  SSendmsg,
  SSetkill,
  SLoad,
  SBufferLoad,

  // Vector. Integer `VAdd` and `VSub` give a carry if they have `Trait.CarryOut`.
  VMov,
  VCndmask,
  VReadlane,
  VReadfirstlane,
  VWritelane,
  VMovreld,
  VMovrels,
  VMovrelsd,
  VAdd,
  VSub,
  VAddc,
  VSubb,
  VMul,
  VMulHi,
  /** Also `v_mac`, `v_madmk` and `v_madak`. A float product is rounded. */
  VMad,
  VFma,
  VMin,
  VMax,
  VMin3,
  VMax3,
  VMed3,
  /** By `Logic`. */
  VLogic,
  VNot,
  VLshl,
  /** Arithmetic if the type is signed. */
  VShr,
  VBfm,
  VBfe,
  VBfi,
  VBfrev,
  VBcnt,
  /** By the half of the wave, 0 or 1. */
  VMbcnt,
  VFfbh,
  VFfbl,
  VAlignbit,
  VAlignbyte,
  VLerp,
  /** By the width in bits of what it compares. */
  VSad,
  VSadHi,
  VMsad,
  VQsadPk,
  VMqsadPk,
  VMqsad,
  /** From the type of `src0` to that of `dst`. */
  VCvt,
  VCvtRpi,
  VCvtFlr,
  VCvtOff,
  /** By the number of the byte. */
  VCvtUbyte,
  /** These three write two halves of the type of `dst`. */
  VCvtPk,
  VCvtPknorm,
  VCvtPkrtz,
  VCvtPkU8,
  VCvtPkaccumU8,
  VFract,
  VTrunc,
  VCeil,
  VRndne,
  VFloor,
  VExp,
  VLog,
  VRcp,
  VRsq,
  VSqrt,
  VSin,
  VCos,
  VLdexp,
  VFrexpExp,
  VFrexpMant,
  VCubeid,
  VCubesc,
  VCubetc,
  VCubema,
  VMullit,
  VDivScale,
  VDivFmas,
  VDivFixup,
  VTrigPreop,
  /** By `Condition`. `dst` is the mask. */
  VCmp,
  VCmpClass,
  VAdd3,
  VLshlAdd,
  VAddLshl,
  VLshlOr,
  VAndOr,
  VOr3,
  /** By where the result goes: 0 all of `dst`, 1 its low half, 2 its high half. */
  VMadMix,
  VInterpP1,
  VInterpP2,
  VInterpMov,

  // Memory. A load or store moves `count` values of the type `element`. Atomics are by `Atomic`.
  DsRead,
  DsWrite,
  DsAtomic,
  DsSwizzle,
  DsAppend,
  DsConsume,
  DsOrderedCount,
  /** The semaphores and barriers between waves. */
  DsGws,
  BufferLoad,
  BufferStore,
  /** In the MTBUF encoding the instruction gives the format. */
  BufferLoadFormat,
  BufferStoreFormat,
  BufferAtomic,
  FlatLoad,
  FlatStore,
  FlatAtomic,
  /** These four are by `ImageMode`. */
  ImageLoad,
  ImageStore,
  ImageSample,
  ImageGather,
  ImageAtomic,
  ImageGetResinfo,
  ImageGetLod,
  Export,
}

/** `AndNot` and `OrNot` invert their second operand. */
export enum Logic {
  And,
  Or,
  Xor,
  AndNot,
  OrNot,
  Nand,
  Nor,
  Xnor,
}

/** The outcomes for which a comparison holds, a bit each: less, equal, greater, unordered. Integers use the first three. */
export enum Condition {
  Never,
  Lt,
  Eq,
  Le,
  Gt,
  Ne,
  Ge,
  Ordered,
  Unordered,
  LtU,
  EqU,
  LeU,
  GtU,
  NeU,
  GeU,
  Always,
}

export enum BranchIf {
  Always,
  Scc0,
  Scc1,
  Vccz,
  Vccnz,
  Execz,
  Execnz,
  /** A debugger is attached. */
  Debugged,
}

/** Its operands have the type `element`. */
export enum Atomic {
  Add,
  Sub,
  /** `data - old` */
  Rsub,
  Inc,
  Dec,
  Min,
  Max,
  And,
  Or,
  Xor,
  /** `old & ~src1 | src2` */
  Mskor,
  Swap,
  /** DS compares with `src1` and stores `src2`. The others store the first half of `src1` and compare with the second. */
  CompareSwap,
  /** `old >= src1 ? old - src1 : old + src2` */
  Wrap,
  /** Swaps each dword whose new value has its top bit set. */
  ConditionalSwap,
}

/** What an image instruction's name says, a bit each. */
export enum ImageMode {
  Offset = 1,
  Bias = 2,
  Compare = 4,
  Gradients = 8,
  /** Goes with `Gradients`: a quad shares them. */
  Coarse = 0x10,
  /** Goes with `Gradients`: they are pairs of halves. */
  HalfGradients = 0x20,
  /** `_l` or `_mip` */
  Lod = 0x40,
  LodZero = 0x80,
  Clamp = 0x100,
  /** Texels are not converted. */
  Packed = 0x200,
  SignExtended = 0x400,
}

/** An operand's type: its width in bits, shifted left by two, and its `Kind`. */
export enum Data {
  None = 0,
  B8 = 32,
  U8,
  I8,
  B16 = 64,
  U16,
  I16,
  F16,
  U24 = 97,
  I24,
  B32 = 128,
  U32,
  I32,
  F32,
  B64 = 256,
  U64,
  I64,
  F64,
  B96 = 384,
  B128 = 512,
  B256 = 1024,
  B512 = 2048,
}

export enum Kind {
  Bits,
  Unsigned,
  Signed,
  Float,
}

export enum Trait {
  None = 0,
  /** `src0` and `src1` change places, as in `v_subrev` and `v_lshlrev`. The cursor does not swap them. */
  Reversed = 1,
  /** Writes a mask to `sdst`. */
  CarryOut = 2,
  /** `src2` is a mask, which is VCC in the short encodings. */
  MaskIn = 4,
  /** `src2` is `dst`. */
  Accumulates = 8,
  /** `v_madmk` and `v_madak`. */
  LiteralFactor = 0x10,
  LiteralAddend = 0x20,
  /** A vector instruction whose `dst` is scalar. */
  ScalarResult = 0x40,
  /** `src1` selects a lane, and is scalar in every encoding. */
  LaneSelect = 0x80,
  /** Also writes EXEC. */
  WritesExec = 0x100,
  /** The `_legacy` and `_clamp` forms of float operations. */
  Legacy = 0x200,
  Clamped = 0x400,
  /** A DS access to two addresses, whose offsets count elements, or 64 elements. */
  Pair = 0x800,
  Stride64 = 0x1000,
  /** A DS `src2` form, whose operand comes from memory too. */
  MemoryOperand = 0x2000,
  /** The 16-bit constant is an operand. */
  ShortConstant = 0x4000,
  /** Only the PS4 Pro has it. */
  Pro = 0x8000,
}

/** The numbers that name operands. SGPRs are 0 to 103. */
export enum Operand {
  None = -1,
  FlatScratch = 104,
  Vcc = 106,
  VccHi = 107,
  Tba = 108,
  Tma = 110,
  Ttmp = 112,
  M0 = 124,
  Exec = 126,
  ExecHi = 127,
  /** 0 to 64 from here, then -1 to -16. */
  Zero = 128,
  MinusOne = 193,
  MinusSixteen = 208,
  /** 0.5, -0.5, 1, -1, 2, -2, 4 and -4 from here. */
  Half = 240,
  MinusFour = 247,
  Sdwa = 249,
  Dpp = 250,
  Vccz = 251,
  Execz = 252,
  Scc = 253,
  LdsDirect = 254,
  Literal = 255,
  V0 = 256,
}

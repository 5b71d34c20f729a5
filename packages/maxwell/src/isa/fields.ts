/** The register that reads as zero and ignores writes. */
export const RZ = 255;
/** The predicate that reads as true and ignores writes. */
export const PT = 7;

/** Where an instruction's operands B and C come from. Operand A is always a register. */
export enum Form {
  /** `Rb` and `Rc`. Instructions with a single form have this one. */
  Register,
  /** B is `c[Bank][ConstantOffset]`. */
  Constant,
  /** B is `Immediate`, of 20 or 32 bits, or the halves `ImmediateH0` and `ImmediateH1`. */
  Immediate,
  /** B is `Rb`, and C is `c[Bank][ConstantOffset]`. */
  RegisterConstant,
}

/**
 * The named fields of all encodings; the table says where each encoding keeps them. A field that an encoding lacks
 * reads as RZ if it is a register, PT if it is a predicate, `Condition.T` if it is the condition, and otherwise 0.
 */
export enum Field {
  /** The first register written. It is never a source: stores keep their data in `Rb`. */
  Rd,
  /** The second pair of results of TEXS, TLDS and TLD4S. */
  Rd2,
  /** Operand A, an address or the first coordinates. */
  Ra,
  /** Operand B, the only operand of moves and conversions, or the data of stores and atomics. */
  Rb,
  /** Operand C, a surface's bindless handle, or the vertex of ALD and AST. */
  Rc,

  /** The predicate that enables the instruction. */
  Guard,
  /** Predicates written. On texture and memory instructions `Pd` reports a sparse fault. */
  Pd,
  Pd2,
  /** The first two sources of PSET and PSETP. */
  Pa,
  Pb,
  /** The predicate that is combined with a result, selects, or is voted on. */
  Pc,

  /** Ready to use: an integer sign-extended (16-bit ones are not), an f32's bits, or an f64's high word. */
  Immediate,
  /** The bits of immediate half floats. A conversion from f16 has only `ImmediateH0`. */
  ImmediateH0,
  ImmediateH1,
  /** The clamp and segment mask of SHFL, or the thread count of BAR. */
  Immediate2,
  Bank,
  /** In bytes. Signed for LDC and branches, which add a register. */
  ConstantOffset,
  /** Bytes added to an address, an attribute's address, or a branch's target (from the next word, if relative). */
  Offset,
  /** The word of the handle bank that holds a bound texture's or surface's handle. */
  Slot,

  /** `Condition`. This and all that follow are modifiers, which fit in a byte. Those above are operands. */
  Condition,
  NotGuard,
  NotPa,
  NotPb,
  NotPc,
  /** SHFL's lane and BAR's barrier come from `Immediate`, not from a register. */
  HasImmediate,
  /** SHFL's clamp and BAR's thread count come from `Immediate2`, not from a register. */
  HasImmediate2,
  /** The target is read from `c[Bank][Ra + ConstantOffset]`, not from `Offset`. */
  ConstantTarget,

  /**
   * On IADD, ISCADD and VADD, `NegA` with `NegB` means .PO: no negation, and one is added. So does `NegA` with `NegC`
   * on IMAD and VMAD. A product is negated through `NegA` in some encodings and `NegB` in others.
   */
  NegA,
  NegB,
  NegC,
  AbsA,
  AbsB,
  InvertA,
  InvertB,
  /** The part of an operand that is used: a half (XMAD), a byte (P2R, R2P, conversions), or a mode's enum. */
  SelectA,
  SelectB,
  SelectC,

  /** The instruction's main choice of operation. Its enum names the instruction. */
  Mode,
  /** .CC: writes the condition code. */
  SetCC,
  /** .X: continues a wider operation from the condition code. */
  Extended,
  Saturate,
  Rounding,
  /** F2F between equal sizes rounds to an integer, in the direction of `Rounding`. */
  RoundToInteger,
  Denormals,
  Scale,
  Compare,
  /** How a comparison meets `Pc`. */
  Combine,
  /** .BF: true is 1.0, not all ones. */
  BoolFloat,
  /** HSETP2.H_AND: `Pd` gets the conjunction of both halves, and `Pd2` its opposite. */
  BothHalves,
  /** The operands are signed; for conversions, the source is. */
  Signed,
  SignedA,
  SignedB,
  SignedDest,
  SourceSize,
  DestSize,
  /** .HI */
  High,
  /** The left shift of ISCADD and LEA. */
  Shift,
  /** SHF.R, not SHF.L. */
  ShiftRight,
  /** XMAD.PSL: the product is shifted left by 16. */
  ShiftProduct,
  /** XMAD.MRG, or a `HalfMerge` or `VideoMerge`, or VABSDIFF4.ACC. */
  Merge,
  /** .W: the shift count wraps where it would clamp. */
  Wrap,
  /** .BREV */
  Reverse,
  /** FLO.SH: gives the shift that would bring the bit to the top. */
  ShiftAmount,
  /** VMNMX.MX */
  Maximum,
  /** The truth table of LOP3. */
  Lut,
  PredicateTest,
  /** P2R and R2P move the condition code, not the predicates. */
  ConditionCode,
  /** Components of a texture or surface, quad lanes of MOV, lanes Z and W of VABSDIFF4, or scoreboards of DEPBAR. */
  Mask,
  /** Lanes X and Y of VABSDIFF4. */
  Mask2,
  /** Two bits per quad lane of FSWZADD, lane 0 highest: a + b, b - a, a - b, b. */
  Swizzle,
  SpecialRegister,

  /** An `AccessSize`; for attributes, the number of words less one. */
  Size,
  Type,
  SharedType,
  SwapOperands,
  /** .E: the address is a pair of registers. */
  WideAddress,
  Cache,

  /** .O: an output attribute is read. */
  Output,
  /** .P: the attribute belongs to the patch. */
  Patch,
  /** IPA.IDX: the attribute's address is in `Ra`. */
  Indexed,
  Location,
  /** ISBERD.SKEW */
  Skew,

  /** The handle is in a register. */
  Bindless,
  Dimension,
  Lod,
  /** .LC */
  LodClamp,
  TexelOffsets,
  /** .DC */
  DepthCompare,
  /** .MS */
  Multisample,
  /** The component that TLD4 and TLD4S gather. */
  Component,
  /** .F16: results are packed half floats. */
  HalfResults,
  /** .NDV: derivatives are taken even in a divergent quad. */
  NoDivergence,
  /** A `SurfaceClamp`, or TLD.CL. */
  Clamp,
  /** .D: the surface is accessed as raw data of `Size`, not as formatted components. */
  Raw,
  /** .BA: the x coordinate counts bytes. */
  ByteAddress,

  /** The number of fields. */
  Count,
}

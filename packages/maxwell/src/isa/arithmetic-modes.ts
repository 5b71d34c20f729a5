// The values of the modifier fields of arithmetic instructions.

/** `Field.Rounding`. */
export enum Rounding {
  Nearest = 0,
  Down = 1,
  Up = 2,
  Zero = 3,
}

/** `Field.Denormals`. `FlushAndZeroProduct` (FMZ) also makes 0 times anything 0. */
export enum Denormals {
  Keep = 0,
  Flush = 1,
  FlushAndZeroProduct = 2,
}

/** `Field.Scale` of FMUL. */
export enum MultiplyScale {
  None = 0,
  Divide2 = 1,
  Divide4 = 2,
  Divide8 = 3,
  Multiply8 = 4,
  Multiply4 = 5,
  Multiply2 = 6,
}

/** `Field.Compare` of integer and video instructions. Bits 0 to 2 accept less, equal and greater. */
export enum IntegerCompare {
  F = 0,
  LT = 1,
  EQ = 2,
  LE = 3,
  GT = 4,
  NE = 5,
  GE = 6,
  T = 7,
}

/** `Field.Combine`, and `Field.Mode` of LOP, PSET and PSETP. Only LOP has `PassB`. */
export enum Logic {
  And = 0,
  Or = 1,
  Xor = 2,
  PassB = 3,
}

/** `Field.PredicateTest`: what LOP and LOP3 write to their predicate. */
export enum PredicateTest {
  False = 0,
  True = 1,
  Zero = 2,
  NonZero = 3,
}

/** `Field.Mode` of MUFU. */
export enum MufuFunction {
  Cos = 0,
  Sin = 1,
  Ex2 = 2,
  Lg2 = 3,
  Rcp = 4,
  Rsq = 5,
  Rcp64H = 6,
  Rsq64H = 7,
  Sqrt = 8,
}

/** `Field.DestSize` and `Field.SourceSize` of conversions. */
export enum NumberSize {
  Bits8 = 0,
  Bits16 = 1,
  Bits32 = 2,
  Bits64 = 3,
}

/** `Field.Mode` of XMAD: what it adds to the product. */
export enum XmadAddend {
  C = 0,
  CLow = 1,
  CHigh = 2,
  CSignFix = 3,
  CPlusShiftedB = 4,
}

/** `Field.Mode` of IADD3: how a + b is shifted, by 16, before c is added. */
export enum SumShift {
  None = 0,
  Right = 1,
  Left = 2,
}

/** `Field.SelectA`, `SelectB` and `SelectC` of IADD3. */
export enum HalfSelect {
  Whole = 0,
  Low = 1,
  High = 2,
}

/** `Field.SelectA` of IMADSP. `SelectC` has the first three; `SelectB` is 0 for 24 bits, 1 for the low 16. */
export enum ImadspSelect {
  Bits32 = 0,
  Bits24 = 1,
  Low16 = 2,
  High16 = 3,
}

/** `Field.Extended` of IMNMX: which word of a wider comparison this is. */
export enum ExtendedPart {
  None = 0,
  Low = 1,
  Middle = 2,
  High = 3,
}

/** `Field.Type` of SHF. */
export enum FunnelType {
  Bits32 = 0,
  U64 = 2,
  S64 = 3,
}

/** `Field.Mode` of PRMT. */
export enum PermuteMode {
  Index = 0,
  Forward4 = 1,
  Backward4 = 2,
  Replicate8 = 3,
  ClampLeft = 4,
  ClampRight = 5,
  Replicate16 = 6,
}

/** `Field.SelectA`, `SelectB` and `SelectC` of paired half floats. */
export enum HalfSwizzle {
  H1H0 = 0,
  F32 = 1,
  H0H0 = 2,
  H1H1 = 3,
}

/** `Field.Merge` of paired half floats. */
export enum HalfMerge {
  Packed = 0,
  F32 = 1,
  MergeH0 = 2,
  MergeH1 = 3,
}

/** `Field.SelectA` and `SelectB` of video instructions. An immediate reads as `Half0`. */
export enum VideoSelect {
  Byte0 = 0,
  Byte1 = 1,
  Byte2 = 2,
  Byte3 = 3,
  Half0 = 4,
  Half1 = 5,
  Word = 6,
}

/** `Field.Merge` of video instructions: how the result meets operand C. */
export enum VideoMerge {
  HighHalf = 0,
  LowHalf = 1,
  Byte0 = 2,
  Byte2 = 3,
  Accumulate = 4,
  Min = 5,
  Max = 6,
  None = 7,
}

/** `Field.Scale` of VMAD. */
export enum VideoScale {
  None = 0,
  ShiftRight7 = 1,
  ShiftRight15 = 2,
}

/** `Field.Mode` of RRO. */
export enum RangeReduction {
  Angle,
  Exponent,
}

// The values of the modifier fields of texture and surface instructions.

/** `Field.Dimension` of texture instructions. Bit 0 means an array. */
export enum TextureShape {
  D1 = 0,
  D1Array = 1,
  D2 = 2,
  D2Array = 3,
  D3 = 4,
  D3Array = 5,
  Cube = 6,
  CubeArray = 7,
}

/** `Field.Lod`. TLD has only `Zero` and `Level`. */
export enum LodMode {
  Implicit = 0,
  Zero = 1,
  Bias = 2,
  Level = 3,
  BiasAverage = 6,
  LevelAverage = 7,
}

/** `Field.TexelOffsets`. Only TLD4 has `PerTexel`. */
export enum TexelOffsets {
  None = 0,
  Single = 1,
  PerTexel = 2,
}

/** `Field.Mode` of TEXS. */
export enum ShortSampleMode {
  D1LodZero = 0,
  D2 = 1,
  D2LodZero = 2,
  D2Lod = 3,
  D2Compare = 4,
  D2LodCompare = 5,
  D2LodZeroCompare = 6,
  D2Array = 7,
  D2ArrayLodZero = 8,
  D2ArrayLodZeroCompare = 9,
  D3 = 10,
  D3LodZero = 11,
  Cube = 12,
  CubeLod = 13,
}

/** `Field.Mode` of TLDS. */
export enum ShortFetchMode {
  D1LodZero = 0,
  D1Lod = 1,
  D2LodZero = 2,
  D2LodZeroOffset = 4,
  D2Lod = 5,
  D2Multisample = 6,
  D3LodZero = 7,
  D2ArrayLodZero = 8,
  D2LodOffset = 12,
}

/** `Field.Mode` of TXQ. */
export enum TextureQuery {
  Dimension = 1,
  TextureType = 2,
  SamplePosition = 5,
  Filter = 16,
  Lod = 18,
  Wrap = 20,
  BorderColor = 22,
}

/** `Field.Clamp`: what a surface instruction does out of bounds. */
export enum SurfaceClamp {
  Ignore = 0,
  Nearest = 1,
  Trap = 2,
}

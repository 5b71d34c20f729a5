/** `code` is bare microcode in either byte order, and `xsh` is Xenia's shader cache. */
export type XenosFormat = "code" | "container" | "effect" | "xnb" | "xsh";

/** An entry of a container's constant table. */
export interface NamedConstant {
  /** It may hold any text. */
  readonly name: string;
  readonly set: "bool" | "loop" | "float" | "sampler";
  /** In the stage's own numbering, as in HLSL. */
  readonly first: number;
  readonly count: number;
}

/** Float constants that belong to the shader: four words for each register from `first` on. */
export interface Literals {
  readonly first: number;
  readonly words: readonly number[];
}

/** One shader of a file. */
export interface XenosShader {
  readonly format: XenosFormat;
  readonly stage: "vertex" | "fragment";
  /** In a file of several shaders: `vs0`, `ps0` and so on, or the hash in a cache. */
  readonly name?: string;
  /** The microcode in big-endian words. Guest addresses count bytes from here. */
  readonly code: Uint8Array;
  readonly constants?: readonly NamedConstant[];
  readonly literals?: readonly Literals[];
  /** By the number of the loop constant. */
  readonly loopLiterals?: ReadonlyMap<number, number>;
  /** By slot: the semantic, such as `TEXCOORD1`, of each vertex fetch that a vertex declaration must complete. */
  readonly elements?: ReadonlyMap<number, string>;
  /** By register: the semantic of each interpolator. */
  readonly interpolators?: ReadonlyMap<number, string>;
  /** The register of a pixel shader that gets the pixel's position. */
  readonly paramGen?: number;
}

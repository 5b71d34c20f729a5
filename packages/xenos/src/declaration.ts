// Direct3D's vertex declarations, from which its runtime completes the vertex fetches of a shader.

interface ElementLayout {
  /** The name of a `DataFormat`. */
  readonly format: string;
  readonly signed?: boolean;
  readonly normalized?: boolean;
  /** The channel that each component comes from. One that the format lacks gives 0, or 1 in w. */
  readonly order?: readonly number[];
}

const XYZ = [0, 1, 2, 4];

/** By the name of the `D3DDECLTYPE`. */
export const ELEMENT_TYPES = {
  float1: { format: "32_FLOAT" },
  float2: { format: "32_32_FLOAT" },
  float3: { format: "32_32_32_FLOAT" },
  float4: { format: "32_32_32_32_FLOAT" },
  float16_2: { format: "16_16_FLOAT" },
  float16_4: { format: "16_16_16_16_FLOAT" },
  d3dcolor: { format: "8_8_8_8", normalized: true, order: [2, 1, 0, 3] },
  ubyte4: { format: "8_8_8_8" },
  ubyte4n: { format: "8_8_8_8", normalized: true },
  byte4: { format: "8_8_8_8", signed: true },
  byte4n: { format: "8_8_8_8", signed: true, normalized: true },
  ushort2: { format: "16_16" },
  ushort2n: { format: "16_16", normalized: true },
  ushort4: { format: "16_16_16_16" },
  ushort4n: { format: "16_16_16_16", normalized: true },
  short2: { format: "16_16", signed: true },
  short2n: { format: "16_16", signed: true, normalized: true },
  short4: { format: "16_16_16_16", signed: true },
  short4n: { format: "16_16_16_16", signed: true, normalized: true },
  uint1: { format: "32" },
  uint2: { format: "32_32" },
  uint4: { format: "32_32_32_32" },
  int1: { format: "32", signed: true },
  int2: { format: "32_32", signed: true },
  int4: { format: "32_32_32_32", signed: true },
  udec3: { format: "2_10_10_10", order: XYZ },
  udec3n: { format: "2_10_10_10", normalized: true, order: XYZ },
  dec3: { format: "2_10_10_10", signed: true, order: XYZ },
  dec3n: { format: "2_10_10_10", signed: true, normalized: true, order: XYZ },
  udec4: { format: "2_10_10_10" },
  udec4n: { format: "2_10_10_10", normalized: true },
  dec4: { format: "2_10_10_10", signed: true },
  dec4n: { format: "2_10_10_10", signed: true, normalized: true },
  uhend3n: { format: "10_11_11", normalized: true },
  hend3n: { format: "10_11_11", signed: true, normalized: true },
  udhen3n: { format: "11_11_10", normalized: true },
  dhen3n: { format: "11_11_10", signed: true, normalized: true },
} as const satisfies Record<string, ElementLayout>;

/** How a vertex element is stored, by Direct3D's name. */
export type ElementType = keyof typeof ELEMENT_TYPES;

export function layoutOf(type: string): ElementLayout | undefined {
  return Object.hasOwn(ELEMENT_TYPES, type) ? ELEMENT_TYPES[type as ElementType] : undefined;
}

/** Where one input of a vertex shader lies in its stream. */
export interface VertexElement {
  /** A usage and its index, such as `POSITION0`. An index of 0 may be left out. */
  readonly semantic: string;
  readonly type: ElementType;
  /** Stream n is vertex fetch constant 95 - n. The default is 0. */
  readonly stream?: number;
  /** Both in bytes, and multiples of 4. */
  readonly offset: number;
  readonly stride: number;
}

/** The layout of a draw's vertices, as Direct3D is given it. */
export type VertexDeclaration = readonly VertexElement[];

export function findElement(declaration: VertexDeclaration, semantic: string): VertexElement | undefined {
  return declaration.find((element) => element.semantic.toUpperCase().replace(/\D$/, "$&0") === semantic);
}

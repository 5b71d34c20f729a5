// What the words of a T# and an S# say, in the terms that hosts share.
import { GcnImageType } from "@shaderlift/gcn";
import type { Sampler, Swizzle, TextureShape, Wrap } from "@shaderlift/interpreter";
import { TEXEL_FORMATS } from "@shaderlift/interpreter/formats";
import { COMPARE_FUNCTIONS, type ImageResource, ShaderError } from "@shaderlift/ir";

/** An image in guest memory, and the part of it that a T# views. */
export interface ImageView {
  readonly address: bigint;
  /** From level 0, with every layer. */
  readonly shape: TextureShape;
  /** The texels from one row to the next, where rows are padded. */
  readonly pitch?: number;
  readonly firstLevel: number;
  readonly levelCount: number;
  readonly firstLayer: number;
  readonly layerCount: number;
}

/** By data format. The names of the 16-bit ones put blue where the hardware has x. */
const LAYOUTS: Readonly<Record<number, string | undefined>> = {
  1: "r8",
  2: "r16",
  3: "rg8",
  4: "r32",
  5: "rg16",
  6: "rg11b10u",
  9: "rgb10a2",
  10: "rgba8",
  11: "rg32",
  12: "rgba16",
  14: "rgba32",
  16: "b5g6r5",
  17: "bgr5a1",
  19: "bgra4",
  34: "rgb9e5u",
  35: "bc1-rgba-",
  36: "bc2-rgba-",
  37: "bc3-rgba-",
  38: "bc4-r-",
  39: "bc5-rg-",
};
/** By number format. */
const ENCODINGS: Readonly<Record<number, string | undefined>> = {
  0: "unorm",
  1: "snorm",
  4: "uint",
  5: "sint",
  7: "float",
  9: "unorm-srgb",
};
const DEPTH_FORMATS: Readonly<Record<string, string | undefined>> = {
  r16unorm: "depth16unorm",
  r32float: "depth32float",
};

const DIMENSIONS = ["1d", "2d", "3d", "cube", "1d", "2d"] as const;

enum Tiling {
  PaddedRows = 8,
  Packed = 31,
}

/** No field crosses a word. A descriptor of four words has zeros after them. */
const fieldsOf =
  (words: readonly number[]) =>
  (first: number, width: number): number =>
    ((words[first >> 5] ?? 0) >>> first) & (2 ** width - 1);

const unsupported = (what: string): ShaderError => new ShaderError("unsupported", `jobs cannot hold ${what}`);

/** Gives `undefined` for a null descriptor. */
export function imageView(
  words: readonly number[],
  resource: Pick<ImageResource, "binding" | "compare">,
): ImageView | undefined {
  const field = fieldsOf(words);
  const [dataFormat, numberFormat, tiling, type] = [field(52, 6), field(58, 4), field(116, 5), field(124, 4)];
  if (type < GcnImageType.Line || dataFormat === 0) return undefined;
  if (type > GcnImageType.PlaneArray) throw unsupported("a multisampled image");
  if (tiling !== Tiling.PaddedRows && tiling !== Tiling.Packed)
    throw unsupported(`an image with tile index ${tiling}; use 8 or 31`);
  const format = `${LAYOUTS[dataFormat]}${ENCODINGS[numberFormat]}`;
  if (!TEXEL_FORMATS.has(format))
    throw unsupported(`an image of data format ${dataFormat} and number format ${numberFormat}`);

  const dimension = DIMENSIONS[type - GcnImageType.Line];
  const width = field(64, 14) + 1;
  const height = dimension === "1d" ? 1 : field(78, 14) + 1;
  const depth = type < GcnImageType.Volume ? 1 : (field(128, 13) + 1) * (type === GcnImageType.Cube ? 6 : 1);
  const selects: readonly Swizzle[] = [
    "0",
    "1",
    "0",
    "0",
    ...(/^b[g5]/.test(format) ? (["b", "g", "r"] as const) : (["r", "g", "b"] as const)),
    "a",
  ];
  const select = (channel: number): Swizzle => selects[field(96 + 3 * channel, 3)];
  const swizzle = resource.binding === "sampled" ? ([select(0), select(1), select(2), select(3)] as const) : undefined;

  const firstLevel = field(108, 4);
  const lastLevel = Math.min(field(112, 4), 31 - Math.clz32(Math.max(width, height, dimension === "3d" ? depth : 1)));
  if (tiling === Tiling.PaddedRows && lastLevel > 0) throw unsupported("mip levels with tile index 8; use 31");
  const layered = type >= GcnImageType.Cube;
  const firstLayer = layered ? field(160, 13) : 0;
  const viewed = layered ? Math.min(field(173, 13) + 1, depth) - firstLayer : depth;
  const layerCount = type === GcnImageType.Cube ? Math.ceil(viewed / 6) * 6 : viewed;
  if (lastLevel < firstLevel || layerCount < 1) throw new ShaderError("malformed", "a T# views no level or no layer");
  if (dimension === "cube" && width !== height)
    throw new ShaderError("malformed", "a T# has cube faces that are not square");
  return {
    address: (BigInt(words[0] >>> 0) | (BigInt(field(32, 6)) << 32n)) << 8n,
    shape: { dimension, format: (resource.compare && DEPTH_FORMATS[format]) || format, width, height, depth, swizzle },
    pitch: tiling === Tiling.PaddedRows ? Math.max(field(141, 14) + 1, width) : undefined,
    firstLevel,
    levelCount: lastLevel - firstLevel + 1,
    firstLayer,
    layerCount,
  };
}

/** The gaps are the modes that blend with half a texel of border, or mirror once into it. */
const WRAPS: readonly (Wrap | undefined)[] = [
  "repeat",
  "mirror",
  "clamp",
  "mirror-clamp",
  undefined,
  undefined,
  "border",
];
const BORDERS: readonly Sampler["borderColor"][] = [
  [0, 0, 0, 0],
  [0, 0, 0, 1],
  [1, 1, 1, 1],
];

/** It keeps to the first level, and still tells minification from magnification. */
const FIRST_LEVEL_ONLY = 0.25;

export function samplerOf(words: readonly number[], { compare }: Pick<ImageResource, "compare">): Sampler {
  const field = fieldsOf(words);
  const wrapOf = (axis: number): Wrap => {
    const mode = WRAPS[field(3 * axis, 3)];
    if (!mode) throw unsupported(`a sampler with clamp mode ${field(3 * axis, 3)}`);
    return mode;
  };
  const wrap = [wrapOf(0), wrapOf(1), wrapOf(2)] as const;
  const borderColor = BORDERS.at(field(126, 2));
  if (!borderColor && wrap.includes("border")) throw unsupported("a table of border colours");
  if (field(20, 1)) throw unsupported("a sampler that forces sRGB decoding");
  if (field(29, 2)) throw unsupported("a sampler that takes the minimum or maximum");
  const mipFilter = field(90, 2);
  const lod = (first: number): number => Math.min(field(first, 12) / 256, mipFilter === 0 ? FIRST_LEVEL_ONLY : 16);
  return {
    magFilter: field(84, 1) ? "linear" : "nearest",
    minFilter: field(86, 1) ? "linear" : "nearest",
    mipFilter: mipFilter === 2 ? "linear" : "nearest",
    wrap,
    compare: compare ? COMPARE_FUNCTIONS[field(12, 3)] : undefined,
    borderColor,
    lodBias: ((field(64, 14) << 18) >> 18) / 256,
    minLod: lod(32),
    maxLod: Math.max(lod(32), lod(44)),
    unnormalized: field(15, 1) !== 0,
  };
}

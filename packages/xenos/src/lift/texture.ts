// A texture fetch constant as an instruction sees it, and the host's image behind it.
import { type ImageResource, NONE, type Origin, type Value } from "@shaderlift/ir";
import { extentOfLevel } from "@shaderlift/ir/frontend";
import { Op, Sign } from "@shaderlift/ir/opcodes";
import { FetchField, OFFSETS, TextureField, widthOf } from "../isa/fields.ts";
import { Dimension, Filter, KEEP_ANISOTROPY } from "../isa/opcodes.ts";
import { FLUSH } from "./arithmetic.ts";
import { StateBlock, stateWord } from "./constants.ts";
import { Hidden, type Machine } from "./machine.ts";

/** The fields of a texture's six words that shaders use, as `(lowest bit << 8) | width`. */
export enum TextureState {
  Signs = (2 << 8) | 8,
  /** Three bits for each axis. */
  Clamps = (10 << 8) | 9,
  Swizzle = (97 << 8) | 12,
  Exponent = (109 << 8) | 6,
  MagFilter = (115 << 8) | 2,
  MinFilter = (117 << 8) | 2,
  MipFilter = (119 << 8) | 2,
  Anisotropy = (121 << 8) | 3,
  VolumeMagFilter = (128 << 8) | 1,
  VolumeMinFilter = (129 << 8) | 1,
  /** In thirty-seconds. */
  LodBias = (140 << 8) | 10,
  Dimension = (169 << 8) | 2,
}

const WORDS = 6;

/** What each of an instruction's filters overrides. */
const OVERRIDES: readonly (readonly [TextureField, TextureState])[] = [
  [TextureField.MagFilter, TextureState.MagFilter],
  [TextureField.MinFilter, TextureState.MinFilter],
  [TextureField.MipFilter, TextureState.MipFilter],
  [TextureField.Anisotropy, TextureState.Anisotropy],
  [TextureField.VolumeMagFilter, TextureState.VolumeMagFilter],
  [TextureField.VolumeMinFilter, TextureState.VolumeMinFilter],
];

export type Shape = "2d" | "stack" | "3d" | "cube";

/** By fetch constant: its number, then its words. */
const descriptors: (readonly Origin[] | undefined)[] = [];

export function textureState(t: Machine, field: TextureState, sign = Sign.Unsigned): Value {
  const word = WORDS * t.i.get(FetchField.Constant) + (field >> 13);
  return t.constants.field(StateBlock.Fetch, word, (field >> 8) & 31, field & 31, sign);
}

/** Whether a filter is linear, by the instruction or else by the constant. */
export function isLinear(t: Machine, override: TextureField, field: TextureState): Value {
  const { b } = t;
  const filter: Filter = t.i.get(override);
  return filter === Filter.Keep
    ? b.equal(textureState(t, field), b.int(Filter.Linear))
    : b.bool(filter === Filter.Linear);
}

/** Whether the level comes from gradients: those of the quad, or those that were set. */
export function usesGradients({ i, isPixelShader }: Machine): boolean {
  return i.has(TextureField.ComputedLod) && (isPixelShader || i.has(TextureField.RegisterGradients));
}

export function usesSetGradients(t: Machine): boolean {
  return usesGradients(t) && t.i.has(TextureField.RegisterGradients);
}

/** The sum of the constant's bias, the register and the instruction's bias. */
export function lodTerms(t: Machine): Value {
  const { b, i } = t;
  const bias = b.iadd(textureState(t, TextureState.LodBias, Sign.Signed), b.int(2 * i.signed(TextureField.LodBias)));
  const fixed = b.fmul(b.intToFloat(bias, Sign.Signed), b.float(1 / 32), FLUSH);
  if (!i.has(TextureField.RegisterLod)) return fixed;
  return fixed === b.zero ? t.get(Hidden.Lod) : b.fadd(t.get(Hidden.Lod), fixed, FLUSH);
}

export function sourceCoordinate(t: Machine, axis: number): Value {
  return t.fetchSource((t.i.get(TextureField.Swizzle) >> (2 * axis)) & 3);
}

/** The instruction's offset along an axis, in texels. */
export function texelOffset({ i }: Machine, axis: number): number {
  return i.signed(OFFSETS[axis]) / 2;
}

/** The image that the instruction at hand reads. A 1D texture is a 2D image with one row. */
export class Texture {
  readonly image: number;
  private baseSize: Value | undefined = undefined;

  constructor(
    private readonly t: Machine,
    readonly shape: Shape,
  ) {
    this.image = t.b.resources.image(describe(t, shape));
  }

  /** The texels along an axis of a level, or the layers of a stack, as a float. */
  size(axis: number, level = NONE): Value {
    const { b } = this.t;
    this.baseSize ??= b.image(Op.ImageSize, this.image, b.imageOperands());
    const first = b.extract(this.baseSize, axis);
    return b.intToFloat(axis < 2 || this.shape === "3d" ? extentOfLevel(b, first, level) : first);
  }

  /** A coordinate or its change, from 0 to 1 across the texture. */
  normalize(value: Value, axis: number): Value {
    return this.t.i.has(TextureField.Unnormalized) ? this.t.b.fdiv(value, this.size(axis), FLUSH) : value;
  }

  /** A normalised coordinate. No host's own offsets can hold half texels, so they are added here. */
  coordinate(axis: number, withOffset: boolean): Value {
    const { t } = this;
    const { b, i } = t;
    const source = sourceCoordinate(t, axis);
    const offset = withOffset ? texelOffset(t, axis) : 0;
    if (offset === 0) return this.normalize(source, axis);
    if (i.has(TextureField.Unnormalized)) return this.normalize(b.fadd(source, b.float(offset), FLUSH), axis);
    return b.fadd(source, b.fdiv(b.float(offset), this.size(axis), FLUSH), FLUSH);
  }

  /** Whether y counts. A 1D fetch reads a second coordinate if its constant is that of a 2D texture. */
  hasRows(): Value {
    const { t } = this;
    if (t.i.get(TextureField.Dimension) !== Dimension.One) return t.b.true;
    return t.b.equal(textureState(t, TextureState.Dimension), t.b.int(Dimension.Two));
  }
}

function describe(t: Machine, shape: Shape): ImageResource {
  const number = t.i.get(FetchField.Constant);
  descriptors[number] ??= [
    number,
    ...Array.from({ length: WORDS }, (_, word) => stateWord(StateBlock.Fetch, WORDS * number + word)),
  ];
  const image = descriptors[number];
  return {
    binding: "sampled",
    dimension: shape === "stack" ? "2d" : shape,
    kind: "float",
    ...(shape === "stack" && { arrayed: true }),
    elements: [{ image, sampler: withOverrides(t, image) }],
    name: samplerName(t, number) ?? `tf${number}`,
  };
}

function withOverrides({ i }: Machine, descriptor: readonly Origin[]): readonly Origin[] {
  let words = descriptor;
  for (const [override, field] of OVERRIDES) {
    const value = i.get(override);
    if (value === (widthOf(override) === 3 ? KEEP_ANISOTROPY : Filter.Keep)) continue;
    const at = 1 + (field >> 13);
    const shift = (field >> 8) & 31;
    const mask = ((1 << (field & 31)) - 1) << shift;
    words = words.with(at, ["or.i32", ["and.i32", words[at], ~mask], (value << shift) & mask]);
  }
  return words;
}

/** Direct3D gives the samplers of a vertex shader the constants from 16 on. */
function samplerName({ shader, isPixelShader }: Machine, number: number): string | undefined {
  const register = isPixelShader ? number : number - 16;
  const named = shader.constants?.find(
    ({ set, first, count }) => set === "sampler" && register >= first && register < first + count,
  );
  return named && named.count > 1 ? `${named.name}[${register - named.first}]` : named?.name;
}

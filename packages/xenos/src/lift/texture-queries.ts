// The fetches that tell how a texture would be filtered. Each leaves its lanes in `t.result`.
import type { Value } from "@shaderlift/ir";
import { Compare, Op } from "@shaderlift/ir/opcodes";
import { TextureField } from "../isa/fields.ts";
import { Filter } from "../isa/opcodes.ts";
import { asNumber, clamp, FLUSH, floor, toInteger } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";
import { coordinates, mix } from "./sample.ts";
import {
  isLinear,
  lodTerms,
  sourceCoordinate,
  type Texture,
  TextureState,
  texelOffset,
  textureState,
  usesGradients,
  usesSetGradients,
} from "./texture.ts";

/** The level that the quad's gradients ask for, with no bias or clamp. */
export function computedLod(t: Machine, texture: Texture): Value {
  return t.b.extract(t.b.image(Op.ImageLod, texture.image, coordinates(t, texture, false)), 1);
}

function axesOf({ shape }: Texture): number[] {
  return shape === "3d" || shape === "stack" ? [0, 1, 2] : [0, 1];
}

/** The level from gradients that were set: the logarithm of the longer one, in texels. */
function lodOfSetGradients(t: Machine, texture: Texture): Value {
  const { b } = t;
  const [alongX, alongY] = [0, 3].map((first) =>
    (texture.shape === "3d" ? [0, 1, 2] : [0, 1]).reduce<Value>((sum, axis) => {
      const change = texture.normalize(t.get(Hidden.Gradients + first + axis), axis);
      const texels = b.fmul(
        axis === 1 ? b.select(texture.hasRows(), change, b.zero) : change,
        texture.size(axis),
        FLUSH,
      );
      return b.fadd(sum, b.fmul(texels, texels, FLUSH), FLUSH);
    }, b.zero),
  );
  return b.fmul(b.fmath(Op.Log2, b.fmax(alongX, alongY, FLUSH), FLUSH), b.float(0.5), FLUSH);
}

interface Levels {
  readonly isMinified: Value;
  /** The finer of the two levels that are read, as an integer, and the weight of the coarser. */
  readonly finer: Value;
  readonly coarser: Value;
  readonly weight: Value;
}

function levelsOf(t: Machine, texture: Texture): Levels {
  const { b, i } = t;
  let lod = lodTerms(t);
  if (usesGradients(t))
    lod = b.fadd(lod, usesSetGradients(t) ? lodOfSetGradients(t, texture) : computedLod(t, texture), FLUSH);
  if (lod === b.zero) return { isMinified: b.false, finer: b.zero, coarser: b.zero, weight: b.zero };
  const override: Filter = i.get(TextureField.MipFilter);
  const filter = override === Filter.Keep ? textureState(t, TextureState.MipFilter) : b.int(override);
  const coarsest = b.isub(b.image(Op.ImageLevels, texture.image, b.imageOperands()), b.int(1));
  const last = b.select(b.equal(filter, b.int(Filter.BaseMap)), b.zero, coarsest);
  const clamped = clamp(b, lod, b.zero, b.intToFloat(last));
  const nearest = floor(b, b.fadd(clamped, b.float(0.5), FLUSH));
  const level = b.select(b.equal(filter, b.int(Filter.Linear)), clamped, nearest);
  const finer = toInteger(b, level);
  return {
    isMinified: b.fcompare(Compare.Gt, lod, b.zero, FLUSH),
    finer,
    coarser: b.imin(b.iadd(finer, b.int(1)), last),
    weight: b.fract(level, FLUSH),
  };
}

/** Where the fetch falls along an axis of a level, and that level's size, both in texels. */
function locate(t: Machine, texture: Texture, axis: number, level: Value): [position: Value, size: Value] {
  const { b } = t;
  const size = texture.size(axis, level);
  if (level !== b.zero) return [b.fmul(texture.coordinate(axis, true), size, FLUSH), size];
  const source = sourceCoordinate(t, axis);
  const texels = t.i.has(TextureField.Unnormalized) ? source : b.fmul(source, size, FLUSH);
  return [b.fadd(texels, b.float(texelOffset(t, axis)), FLUSH), size];
}

/** The weights of a linear filter along each axis, and in w that between the levels. */
export function filterWeights(t: Machine, texture: Texture): void {
  const { b, result } = t;
  const { finer, weight } = levelsOf(t, texture);
  for (const axis of axesOf(texture)) {
    const [position] = locate(t, texture, axis, finer);
    result[axis] = b.fract(b.fsub(position, b.float(0.5), FLUSH), FLUSH);
  }
  result[1] = b.select(texture.hasRows(), result[1], b.zero);
  result[3] = weight;
}

enum Clamp {
  Border = 6,
  MirrorThenBorder = 7,
}

/** How much of the filtered texel is the border's colour. A cube has no border. */
export function borderFraction(t: Machine, texture: Texture): Value {
  const { b, one } = t;
  if (texture.shape === "cube") return b.zero;
  const { isMinified, finer, coarser, weight } = levelsOf(t, texture);
  const linear = b.select(
    isMinified,
    isLinear(t, TextureField.MinFilter, TextureState.MinFilter),
    isLinear(t, TextureField.MagFilter, TextureState.MagFilter),
  );
  const insideOf = (level: Value): Value =>
    axesOf(texture).reduce<Value>((product, axis) => {
      const share = insideShare(t, texture, axis, level, linear);
      return b.fmul(product, axis === 1 ? b.select(texture.hasRows(), share, one) : share, FLUSH);
    }, one);
  return b.fsub(one, weight === b.zero ? insideOf(finer) : mix(t, insideOf(finer), insideOf(coarser), weight), FLUSH);
}

function insideShare(t: Machine, texture: Texture, axis: number, level: Value, linear: Value): Value {
  const { b, one } = t;
  const mode = b.bitField(textureState(t, TextureState.Clamps), 3 * axis, 3);
  const [position, size] = locate(t, texture, axis, level);
  const mirrors = b.equal(mode, b.int(Clamp.MirrorThenBorder));
  const fromStart = b.select(mirrors, one, position);
  const toEnd = b.fsub(size, b.select(mirrors, b.fabs(position), position), FLUSH);
  const filtered = b.fsaturate(b.fadd(b.fmin(fromStart, toEnd, FLUSH), b.float(0.5), FLUSH), FLUSH);
  const isInside = b.and(
    b.fcompare(Compare.Ge, fromStart, b.zero, FLUSH),
    b.fcompare(Compare.Gt, toEnd, b.zero, FLUSH),
  );
  const share = b.select(linear, filtered, asNumber(t, isInside));
  return b.select(b.icompare(Compare.Ge, mode, b.int(Clamp.Border)), share, one);
}

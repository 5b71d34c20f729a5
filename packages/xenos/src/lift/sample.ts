import { NONE, type Value } from "@shaderlift/ir";
import { cubeDirection } from "@shaderlift/ir/frontend";
import { Axis, Compare, Detail, ImageOperand, Op, Sign } from "@shaderlift/ir/opcodes";
import { TextureField } from "../isa/fields.ts";
import { clamp, FLUSH, floor, powerOfTwo, toInteger } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";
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

/** Image operands that hold a fetch's coordinates, less the layer of a stack. */
export function coordinates(t: Machine, texture: Texture, withOffsets: boolean): Value[] {
  const { b } = t;
  const operands = b.imageOperands();
  const x = texture.coordinate(0, withOffsets);
  const hasRows = texture.hasRows();
  const y = hasRows === b.false ? b.float(0.5) : b.select(hasRows, texture.coordinate(1, withOffsets), b.float(0.5));
  operands[ImageOperand.X] = x;
  operands[ImageOperand.Y] = y;
  if (texture.shape === "3d") operands[ImageOperand.Z] = texture.coordinate(2, withOffsets);
  if (texture.shape !== "cube") return operands;
  const face = toInteger(b, clamp(b, withOffset(t, sourceCoordinate(t, 2), 2), b.zero, b.float(5)));
  operands.splice(ImageOperand.X, 3, ...cubeDirection(b, x, y, face));
  return operands;
}

function withOffset(t: Machine, value: Value, axis: number): Value {
  const offset = texelOffset(t, axis);
  return offset === 0 ? value : t.b.fadd(value, t.b.float(offset), FLUSH);
}

/** Leaves the filtered texel in `t.result`, as the host gives it. */
export function sample(t: Machine, texture: Texture): void {
  const { b } = t;
  const operands = coordinates(t, texture, true);
  const lod = lodTerms(t);
  if (usesSetGradients(t)) addGradients(t, texture, operands, lod);
  else if (!usesGradients(t)) operands[ImageOperand.Lod] = lod;
  else operands[ImageOperand.Bias] = lod === b.zero ? NONE : lod;
  if (texture.shape === "stack") {
    sampleLayers(t, texture, operands);
    return;
  }
  const texel = b.image(Op.Sample, texture.image, operands);
  for (let lane = 0; lane < 4; lane++) t.result[lane] = b.extract(texel, lane);
}

/** Hosts take no bias beside gradients, so it scales them. Those of a cube are already a direction's. */
function addGradients(t: Machine, texture: Texture, operands: Value[], lod: Value): void {
  const { b } = t;
  const { shape } = texture;
  const scale = b.fmath(Op.Exp2, lod, FLUSH);
  for (let direction = 0; direction < 2; direction++) {
    for (let axis = 0; axis < (shape === "3d" || shape === "cube" ? 3 : 2); axis++) {
      const given = t.get(Hidden.Gradients + 3 * direction + axis);
      const change = shape === "cube" ? given : texture.normalize(given, axis);
      const scaled = scale === t.one ? change : b.fmul(change, scale, FLUSH);
      operands[ImageOperand.GradientX + 3 * direction + axis] =
        axis === 1 ? b.select(texture.hasRows(), scaled, b.zero) : scaled;
    }
  }
}

/** A z coordinate or its change, counted in layers. */
function inLayers(t: Machine, texture: Texture, value: Value): Value {
  return t.i.has(TextureField.Unnormalized) ? value : t.b.fmul(value, texture.size(2), FLUSH);
}

/** The guest can filter between the layers of a stack, and hosts cannot. */
function sampleLayers(t: Machine, texture: Texture, operands: Value[]): void {
  const { b, result } = t;
  const z = withOffset(t, inLayers(t, texture, sourceCoordinate(t, 2)), 2);
  const linear = filtersLayers(t, texture, z);
  const position = b.select(linear, b.fsub(z, b.float(0.5), FLUSH), z);
  const layer = floor(b, position);
  const at = (index: Value): Value => {
    operands[ImageOperand.Layer] = index;
    return b.image(Op.Sample, texture.image, operands);
  };
  const lower = at(layer);
  for (let lane = 0; lane < 4; lane++) result[lane] = b.extract(lower, lane);
  if (linear === b.false) return;
  const upper = at(b.fadd(layer, t.one, FLUSH));
  const weight = b.fsub(position, layer, FLUSH);
  for (let lane = 0; lane < 4; lane++) {
    result[lane] = b.select(linear, mix(t, result[lane], b.extract(upper, lane), weight), result[lane]);
  }
}

export function mix({ b }: Machine, from: Value, to: Value, weight: Value): Value {
  return b.fadd(from, b.fmul(b.fsub(to, from, FLUSH), weight, FLUSH), FLUSH);
}

function filtersLayers(t: Machine, texture: Texture, z: Value): Value {
  const { b } = t;
  const magnified = isLinear(t, TextureField.VolumeMagFilter, TextureState.VolumeMagFilter);
  if (!usesGradients(t)) return magnified;
  const minified = isLinear(t, TextureField.VolumeMinFilter, TextureState.VolumeMinFilter);
  if (minified === magnified) return magnified;
  const [alongX, alongY] = [Axis.X, Axis.Y].map((axis, direction) =>
    usesSetGradients(t)
      ? inLayers(t, texture, t.get(Hidden.Gradients + 3 * direction + 2))
      : b.derivative(z, axis, Detail.Coarse),
  );
  const skipsLayers = b.fcompare(Compare.Gt, b.fmax(b.fabs(alongX), b.fabs(alongY), FLUSH), t.one, FLUSH);
  return b.select(skipsLayers, minified, magnified);
}

enum ChannelSign {
  Biased = 2,
  Gamma = 3,
}

/** The high bit of each channel's sign, which is set if it is biased or gamma. */
const CONVERTED_SIGNS = 0xaa;

/** Applies each channel's bias or gamma curve to `t.result`, and then the constant's exponent. */
export function convertTexel(t: Machine): void {
  const { b, result } = t;
  const signs = textureState(t, TextureState.Signs);
  const isConverted = b.notEqual(b.and(signs, b.int(CONVERTED_SIGNS)), b.zero);
  const needed = t.neededComponents();
  if (isConverted !== b.false) {
    const swizzle = textureState(t, TextureState.Swizzle);
    const lanes = result.map((value) => b.variable(value));
    b.beginIf(isConverted);
    for (let lane = 0; lane < 4; lane++) {
      if (!(needed & (1 << lane))) continue;
      // Signs belong to the channels before the swizzle. Its constants, from 4 up, have none.
      const sign = b.bitExtract(signs, b.shl(b.bitField(swizzle, 3 * lane, 3), b.int(1)), b.int(2));
      b.write(lanes[lane], withSign(t, result[lane], sign));
    }
    b.endIf();
    for (let lane = 0; lane < 4; lane++) result[lane] = b.read(lanes[lane]);
  }
  const scale = powerOfTwo(b, textureState(t, TextureState.Exponent, Sign.Signed));
  if (scale === t.one) return;
  for (let lane = 0; lane < 4; lane++) if (needed & (1 << lane)) result[lane] = b.fmul(result[lane], scale, FLUSH);
}

function withSign(t: Machine, value: Value, sign: Value): Value {
  const { b } = t;
  const isGamma = b.equal(sign, b.int(ChannelSign.Gamma));
  const biased = b.fsub(b.fadd(value, value, FLUSH), t.one, FLUSH);
  const plain = b.select(b.equal(sign, b.int(ChannelSign.Biased)), biased, value);
  return isGamma === b.false ? plain : b.select(isGamma, b.degamma(value, FLUSH), plain);
}

// The long texture instructions. The A run holds the layer and coordinates, and the B run all else.

import { NONE, type Value } from "@shaderlift/ir";
import { texelAxesOf } from "@shaderlift/ir/backend";
import { extentOfLevel } from "@shaderlift/ir/frontend";
import { Compare, Denormals, ImageOperand, Op, Rounding, Sign } from "@shaderlift/ir/opcodes";
import { Field, type LodMode, PT, TexelOffsets, TextureQuery, TextureShape } from "../../isa/index.ts";
import { SHAPES } from "../binding.ts";
import { type Machine, refuse } from "../machine.ts";
import { clampToImage, faulted, Request, setComponents } from "./sampling.ts";

/** By `TextureShape`. */
const BY_DIMENSION = (["1d", "1d-array", "2d", "2d-array", "3d", undefined, "cube", "cube-array"] as const).map(
  (type) => type && SHAPES[type],
);

function begin(t: Machine): Request {
  const shape: TextureShape = t.i.get(Field.Dimension);
  if (!t.i.has(Field.Multisample))
    return new Request(t, BY_DIMENSION[shape] ?? refuse("no host has arrays of 3D textures"));
  if (shape !== TextureShape.D2 && shape !== TextureShape.D2Array) refuse("only 2D textures have samples");
  return new Request(t, SHAPES[shape === TextureShape.D2 ? "2d-multisample" : "2d-multisample-array"]);
}

/** Takes the A run. Its first word, which it gives, holds the layer and the least level if there is either. */
function takePosition(t: Machine, request: Request, op: Op): Value {
  const { arrayed } = request.shape;
  const packed = arrayed || t.i.has(Field.LodClamp) ? request.takeA() : NONE;
  if (arrayed && op !== Op.ImageLod) request.setLayer(packed, op);
  request.takeCoordinates();
  return packed;
}

export function tex(t: Machine): void {
  const { b, i } = t;
  const request = begin(t);
  const packed = takePosition(t, request, Op.Sample);
  const binding = request.binding(false);
  request.takeLod(i.get(Field.Lod));
  if (i.has(Field.LodClamp)) request.setLodClamp(b.shr(packed, b.int(16)));
  if (i.has(Field.TexelOffsets)) request.setOffsets(request.takeB(), 0, 4, 4);
  if (i.has(Field.DepthCompare)) request.operands[ImageOperand.Reference] = request.takeB();
  request.finish(Op.Sample, request.issue(Op.Sample, request.prepare(Op.Sample, binding)));
}

export function tld(t: Machine): void {
  const { i } = t;
  const request = begin(t);
  const { operands } = request;
  if (request.shape.dimension === "cube") refuse("no host fetches from a cube map");
  takePosition(t, request, Op.Fetch);
  const binding = request.binding(false);
  request.takeLod(i.get(Field.Lod) as LodMode);
  if (i.has(Field.TexelOffsets)) request.setOffsets(request.takeB(), 0, 4, 4);
  if (i.has(Field.Multisample)) operands[ImageOperand.Sample] = request.takeB();
  const image = request.prepare(Op.Fetch, binding);
  if (i.has(Field.Clamp)) clampToImage(t, operands, request.size(image), request.shape.axes);
  request.finish(Op.Fetch, request.issue(Op.Fetch, image));
}

/** The texel of a gather that lies at its own coordinates. */
const BASE_TEXEL = 3;

export function tld4(t: Machine): void {
  const { i } = t;
  const request = begin(t);
  const { dimension } = request.shape;
  if (dimension !== "2d" && dimension !== "cube") refuse("only 2D textures and cube maps can be gathered from");
  takePosition(t, request, Op.Gather);
  const binding = request.binding(false);
  const offsets: TexelOffsets = i.get(Field.TexelOffsets);
  const first = offsets === TexelOffsets.None ? NONE : request.takeB();
  const second = offsets === TexelOffsets.PerTexel ? request.takeB() : NONE;
  if (i.has(Field.DepthCompare)) request.operands[ImageOperand.Reference] = request.takeB();
  const image = request.prepare(Op.Gather, binding);
  if (offsets !== TexelOffsets.PerTexel) {
    if (first !== NONE) request.setOffsets(first, 0, 8, 6);
    request.finish(Op.Gather, request.issue(Op.Gather, image));
    return;
  }
  const gathers = [0, 1, 2, 3].map((texel) => {
    request.setOffsets(texel < 2 ? first : second, 16 * (texel & 1), 8, 6);
    return request.issue(Op.Gather, image);
  });
  setComponents(
    t,
    gathers.map((gather) => t.b.extract(gather, BASE_TEXEL)),
  );
  if (i.get(Field.Pd) !== PT) {
    t.setPredicate(
      i.get(Field.Pd),
      gathers.reduce((any, gather) => t.b.or(any, faulted(t, gather)), t.b.false),
    );
  }
}

/** The A run holds the handle, the coordinates, then the layer and offsets. The B run holds the gradients by axis. */
export function txd(t: Machine): void {
  const { b, i } = t;
  const request = begin(t);
  const { operands } = request;
  const binding = request.binding(true);
  request.takeCoordinates();
  const packed = request.takeA();
  const layerBits = i.has(Field.LodClamp) ? 12 : 16;
  if (request.shape.arrayed) request.setLayer(b.bitField(packed, 0, layerBits), Op.Sample);
  if (i.has(Field.TexelOffsets)) request.setOffsets(packed, layerBits, 4, 4);
  if (i.has(Field.LodClamp)) request.setLodClamp(b.shr(packed, b.int(20)));
  for (let axis = 0; axis < request.shape.axes; axis++) {
    operands[ImageOperand.GradientX + axis] = request.takeB();
    operands[ImageOperand.GradientY + axis] = request.takeB();
  }
  request.finish(Op.Sample, request.issue(Op.Sample, request.prepare(Op.Sample, binding)));
}

/** The level before clamping, then the level that is read, each with 8 bits of fraction. */
export function tmml(t: Machine): void {
  const { b } = t;
  if (t.i.get(Field.Mask) > 3) refuse("a host does not tell the footprint of an anisotropic filter");
  if (t.stage !== "fragment") refuse("only fragments have an implicit level");
  const request = begin(t);
  takePosition(t, request, Op.ImageLod);
  const levels = request.issue(Op.ImageLod, request.prepare(Op.ImageLod, request.binding(false)));
  const fixed = (level: Value): Value => {
    // The level of a constant coordinate is minus infinity.
    const scaled = b.fmul(b.fmax(level, b.float(-128), Denormals.Any), b.float(256), Denormals.Any);
    return b.floatToInt(scaled, Rounding.Nearest | Denormals.Any | Sign.Signed);
  };
  setComponents(t, [fixed(b.extract(levels, 1)), fixed(b.extract(levels, 0))]);
}

/** The component of a type query that holds the number of samples. */
const SAMPLES_MASK = 4;

export function txq(t: Machine): void {
  const { b, i, images } = t;
  const query: TextureQuery = i.get(Field.Mode);
  const mask = i.get(Field.Mask);
  const asksSamples = query === TextureQuery.TextureType && mask === SAMPLES_MASK;
  if (query !== TextureQuery.Dimension && !asksSamples) refuse("a host does not tell a shader this about a texture");
  const request = new Request(t, SHAPES["2d"]);
  const binding = request.binding(true, "any");
  const given = binding.shapeOr(asksSamples ? SHAPES["2d-multisample"] : mask & 4 ? SHAPES["3d"] : request.shape);
  // A surface is never a cube, but an array of its faces. Compilers divide their number by six.
  const shape = binding.isImage && given.dimension === "cube" ? SHAPES["2d-array"] : given;
  const image = binding.isImage ? images.storage(binding, shape, binding.format) : images.sampled(binding, shape);
  const { dimension, arrayed, multisampled } = shape;
  if (asksSamples) {
    t.setResult(multisampled ? b.image(Op.ImageSamples, image, request.operands) : b.int(1));
    return;
  }
  const hasLevels = !binding.isImage && !multisampled && dimension !== "buffer";
  const levels = hasLevels ? b.image(Op.ImageLevels, image, request.operands) : b.int(1);
  // A level that the texture lacks has no size.
  const lod = request.takeA();
  const exists = lod === b.zero ? b.true : b.icompare(Compare.Lt, lod, levels);
  const size = request.size(image);
  const axes = texelAxesOf(shape);
  const values = [b.zero, b.zero, b.zero, levels];
  for (let axis = 0; axis < axes + (arrayed ? 1 : 0); axis++) {
    const extent = extentOfLevel(b, b.extract(size, axis), hasLevels && axis < axes ? lod : NONE);
    values[axis] = b.select(exists, extent, b.zero);
  }
  setComponents(t, values);
}

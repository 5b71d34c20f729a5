// Turns the scalar operands of an image op into what SPIR-V takes.
import { NONE, type Value } from "@shaderlift/ir";
import { ImageOperand, Type } from "@shaderlift/ir/opcodes";
import { Dim } from "../spec/image-operands.ts";
import { Spv } from "../spec/opcodes.ts";
import { Capability, Decoration, StorageClass } from "../spec/operands.ts";
import { Memoized } from "../writer/memo.ts";
import { type Shape, Shapes, vectorOf } from "../writer/shape.ts";
import type { Writer } from "../writer/writer.ts";
import type { HostImage } from "./declare.ts";

/** One operand, or zero if it is left out. */
export function operand(w: Writer, value: Value, position: ImageOperand, shape: Shape): number {
  const given = w.program.listed(value, position);
  return given === NONE ? w.constant(shape, 0) : w.read(given, shape);
}

/** `count` consecutive operands as a vector, with the id `last` after them if it is given. */
export function vector(
  w: Writer,
  value: Value,
  first: ImageOperand,
  count: number,
  shape: Shape,
  last?: number,
): number {
  const x = operand(w, value, first, shape);
  const length = last === undefined ? count : count + 1;
  if (length === 1) return x;
  const y = count > 1 ? operand(w, value, first + 1, shape) : undefined;
  const z = count > 2 ? operand(w, value, first + 2, shape) : undefined;
  const fourth = count > 3 ? operand(w, value, first + 3, shape) : last;
  return w.op(Spv.CompositeConstruct, vectorOf(shape, length), x, y, z, fourth);
}

export function coordinates(w: Writer, value: Value, image: HostImage, shape: Shape): number {
  if (!image.arrayed) return vector(w, value, ImageOperand.X, image.axes, shape);
  const layer = operand(w, value, ImageOperand.Layer, shape);
  if (image.dim !== Dim.Cube || shape === Type.F32) return vector(w, value, ImageOperand.X, image.axes, shape, layer);
  // Texels of a cube array are addressed by face, six to a layer.
  const face = w.op(Spv.IAdd, shape, w.op(Spv.IMul, shape, layer, w.int(6)), operand(w, value, ImageOperand.Z, shape));
  return vector(w, value, ImageOperand.X, 2, shape, face);
}

/** Whether any of the three operands from `first` on is given. */
export function hasVector(w: Writer, value: Value, first: ImageOperand): boolean {
  const { program } = w;
  return (program.listed(value, first) | program.listed(value, first + 1) | program.listed(value, first + 2)) !== NONE;
}

/** The texel offset as a constant, or 0 if it is computed. */
export function constantOffset(w: Writer, value: Value, axes: number): number {
  for (let axis = 0; axis < axes; axis++) {
    if (w.program.listed(value, ImageOperand.OffsetX + axis) >= w.program.start) return 0;
  }
  const x = operand(w, value, ImageOperand.OffsetX, Shapes.S32);
  if (axes === 1) return x;
  const y = operand(w, value, ImageOperand.OffsetY, Shapes.S32);
  const z = axes > 2 ? operand(w, value, ImageOperand.OffsetZ, Shapes.S32) : undefined;
  return w.newConstant(Spv.ConstantComposite, w.type(vectorOf(Shapes.S32, axes)), x, y, z);
}

/** Marks what comes from an element that lanes may choose differently, and gives its id back. */
export function divergent(w: Writer, value: Value, image: HostImage, id: number): number {
  if (image.resource.elements.length < 2 || w.program.listed(value, ImageOperand.Element) < w.program.start) return id;
  const ofImages = image.storage
    ? Capability.StorageImageArrayNonUniformIndexing
    : Capability.SampledImageArrayNonUniformIndexing;
  const ofBuffers = image.storage
    ? Capability.StorageTexelBufferArrayNonUniformIndexing
    : Capability.UniformTexelBufferArrayNonUniformIndexing;
  w.require(Capability.ShaderNonUniform);
  w.require(image.dim === Dim.Buffer ? ofBuffers : ofImages);
  w.decorate(id, Decoration.NonUniform);
  return id;
}

export function descriptorPointer(w: Writer, value: Value, image: HostImage): number {
  if (image.resource.elements.length < 2) return image.variable;
  const element = operand(w, value, ImageOperand.Element, Type.I32);
  return divergent(w, value, image, w.chain(StorageClass.UniformConstant, image.handleType, image.variable, element));
}

/** The image, with its sampler if it has one. */
export function handle(w: Writer, value: Value, image: HostImage): number {
  const element = w.program.listed(value, ImageOperand.Element);
  const known = w.memo.get(Memoized.Load, image.variable, element);
  if (known) return known;
  const loaded = w.typedOp(Spv.Load, image.handleType, descriptorPointer(w, value, image));
  return w.memo.set(Memoized.Load, image.variable, element, divergent(w, value, image, loaded));
}

/** The image without its sampler. */
export function bareHandle(w: Writer, value: Value, image: HostImage): number {
  const whole = handle(w, value, image);
  if (image.handleType === image.imageType) return whole;
  return (
    w.memo.get(Memoized.View, whole, 0) ||
    w.memo.set(Memoized.View, whole, 0, divergent(w, value, image, w.typedOp(Spv.Image, image.imageType, whole)))
  );
}

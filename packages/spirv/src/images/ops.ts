import { type Form, NONE, type Value } from "@shaderlift/ir";
import { Channel, ImageOperand, Mask, Type } from "@shaderlift/ir/opcodes";
import { atomic } from "../ops/atomic.ts";
import { Dim, ImageFormat, ImageOperands } from "../spec/image-operands.ts";
import { Glsl, Spv } from "../spec/opcodes.ts";
import { Capability, ExecutionModel, HostScope, StorageClass } from "../spec/operands.ts";
import { countOf, type Shape, Shapes, scalarOf, vectorOf } from "../writer/shape.ts";
import type { Writer } from "../writer/writer.ts";
import {
  bareHandle,
  constantOffset,
  coordinates,
  descriptorPointer,
  divergent,
  handle,
  hasVector,
  operand,
  vector,
} from "./access.ts";
import type { HostImage } from "./declare.ts";

/** The four sampling instructions are numbered alike in their plain and their sparse form. */
enum SampleVariant {
  Explicit = 1,
  Compare = 2,
}

/** Every image op. A tuple is a vector or a scalar; its residency code, if asked for, has the next id. */
export class Images {
  declared: readonly HostImage[] = [];
  /** The optional operands of the instruction in the making: their mask, and their ids in the order of its bits. */
  private mask = 0;
  private readonly extras = new Int32Array(8);
  private extraCount = 0;

  constructor(private readonly w: Writer) {}

  sample(value: Value, form: Form): void {
    const { w } = this;
    const image = this.start(value);
    const gradients = hasVector(w, value, ImageOperand.GradientX) || hasVector(w, value, ImageOperand.GradientY);
    const clamped = this.has(value, ImageOperand.MinLod);
    const fixed = !gradients && (this.has(value, ImageOperand.Lod) || w.model !== ExecutionModel.Fragment);
    if (fixed) this.add(ImageOperands.Lod, this.fixedLevel(value));
    else if (gradients) {
      this.add(ImageOperands.Grad, this.gradient(value, ImageOperand.GradientX, image.axes));
      this.add(ImageOperands.Grad, this.gradient(value, ImageOperand.GradientY, image.axes));
    } else if (this.has(value, ImageOperand.Bias)) this.add(ImageOperands.Bias, this.float(value, ImageOperand.Bias));
    this.addOffset(value, image, false);
    if (clamped && !fixed) {
      w.require(Capability.MinLod);
      this.add(ImageOperands.MinLod, this.float(value, ImageOperand.MinLod));
    }
    const compares = this.has(value, ImageOperand.Reference);
    const first = form & Mask.Residency ? Spv.ImageSparseSampleImplicitLod : Spv.ImageSampleImplicitLod;
    const op = first + (fixed || gradients ? SampleVariant.Explicit : 0) + (compares ? SampleVariant.Compare : 0);
    const reference = compares ? this.float(value, ImageOperand.Reference) : undefined;
    const shape = vectorOf(image.texel, compares ? 1 : 4);
    this.read(value, op, shape, handle(w, value, image), coordinates(w, value, image, Type.F32), reference);
  }

  gather(value: Value, form: Form): void {
    const { w } = this;
    const image = this.start(value);
    const compares = this.has(value, ImageOperand.Reference);
    const plain = compares ? Spv.ImageDrefGather : Spv.ImageGather;
    const sparse = compares ? Spv.ImageSparseDrefGather : Spv.ImageSparseGather;
    const last = compares ? this.float(value, ImageOperand.Reference) : w.int((form & Mask.Channel) / Channel.G);
    this.addOffset(value, image, true);
    const position = coordinates(w, value, image, Type.F32);
    this.read(
      value,
      form & Mask.Residency ? sparse : plain,
      vectorOf(image.texel, 4),
      handle(w, value, image),
      position,
      last,
    );
  }

  fetch(value: Value, form: Form): void {
    const { w } = this;
    const image = this.start(value);
    if (image.dim === Dim.Cube) w.refuse(value, "the host cannot fetch a texel of a cube image");
    if (hasLevels(image)) this.add(ImageOperands.Lod, operand(w, value, ImageOperand.Lod, Type.I32));
    this.addOffset(value, image, false);
    this.readTexel(value, image, form & Mask.Residency ? Spv.ImageSparseFetch : Spv.ImageFetch);
  }

  load(value: Value, form: Form): void {
    const image = this.start(value);
    if (image.format === ImageFormat.Unknown) this.w.require(Capability.StorageImageReadWithoutFormat);
    this.readTexel(value, image, form & Mask.Residency ? Spv.ImageSparseRead : Spv.ImageRead);
  }

  store(value: Value): void {
    const { w } = this;
    const image = this.start(value);
    if (image.format === ImageFormat.Unknown) w.require(Capability.StorageImageWriteWithoutFormat);
    this.addSample(value, image);
    const texel = vector(w, value, ImageOperand.Data, 4, image.texel);
    w.code.put(Spv.ImageWrite, handle(w, value, image), coordinates(w, value, image, Type.I32), texel);
    this.appendExtras();
  }

  atomic(value: Value): void {
    const { w } = this;
    const image = this.start(value);
    const pointer = w.typedOp(
      Spv.ImageTexelPointer,
      w.pointerType(StorageClass.Image, w.type(image.texel)),
      descriptorPointer(w, value, image),
      coordinates(w, value, image, Type.I32),
      image.multisampled ? operand(w, value, ImageOperand.Sample, Type.I32) : w.int(0),
    );
    const data = w.program.listed(value, ImageOperand.Data);
    const comparand = w.program.listed(value, ImageOperand.Data + 1);
    atomic(w, value, image.texel, divergent(w, value, image, pointer), HostScope.Device, data, comparand);
  }

  size(value: Value): void {
    const { w } = this;
    const image = this.start(value);
    const shape = vectorOf(Type.I32, (image.dim === Dim.Cube ? 2 : image.axes) + (image.arrayed ? 1 : 0));
    const level = hasLevels(image) ? w.int(0) : undefined;
    this.query(value, level ? Spv.ImageQuerySizeLod : Spv.ImageQuerySize, shape, bareHandle(w, value, image), level);
  }

  levels(value: Value): void {
    const image = this.start(value);
    if (hasLevels(image)) this.query(value, Spv.ImageQueryLevels, Type.I32, bareHandle(this.w, value, image));
    else this.w.define(value, Type.I32, this.w.int(1));
  }

  samples(value: Value): void {
    const image = this.start(value);
    if (image.multisampled) this.query(value, Spv.ImageQuerySamples, Type.I32, bareHandle(this.w, value, image));
    else this.w.define(value, Type.I32, this.w.int(1));
  }

  lod(value: Value): void {
    const { w } = this;
    const image = this.start(value);
    if (w.model !== ExecutionModel.Fragment)
      w.refuse(value, "the host computes a level of detail in the fragment stage alone");
    const position = vector(w, value, ImageOperand.X, image.axes, Type.F32);
    this.query(value, Spv.ImageQueryLod, vectorOf(Type.F32, 2), handle(w, value, image), position);
  }

  extract(value: Value, type: Type): void {
    const { w } = this;
    const tuple = w.program.a(value);
    const index = w.program.immediate(value);
    const shape = w.shapeOf(tuple);
    const scalar = scalarOf(shape);
    const id = w.read(tuple, shape);
    if (type === Type.Bool) w.define(value, type, w.op(Spv.ImageSparseTexelsResident, type, id + 1));
    else if (index >= countOf(shape)) w.define(value, type, w.constant(type, 0));
    else if (shape === scalar) w.define(value, scalar, id);
    else w.definePart(value, shape, id, index);
  }

  private start(value: Value): HostImage {
    this.mask = this.extraCount = 0;
    return this.declared[this.w.program.immediate(value)];
  }

  private has(value: Value, position: ImageOperand): boolean {
    return this.w.program.listed(value, position) !== NONE;
  }

  private float(value: Value, position: ImageOperand): number {
    return operand(this.w, value, position, Type.F32);
  }

  /** SPIR-V takes no bias and no clamp beside a level. Without quads, the level is 0. */
  private fixedLevel(value: Value): number {
    const { w } = this;
    let level = this.float(value, ImageOperand.Lod);
    if (this.has(value, ImageOperand.Bias))
      level = w.op(Spv.FAdd, Type.F32, level, this.float(value, ImageOperand.Bias));
    if (!this.has(value, ImageOperand.MinLod)) return level;
    return w.glsl(Glsl.NMax, Type.F32, level, this.float(value, ImageOperand.MinLod));
  }

  /** Nor does it take a bias beside gradients, so the bias scales them. */
  private gradient(value: Value, first: ImageOperand, axes: number): number {
    const { w } = this;
    const gradient = vector(w, value, first, axes, Type.F32);
    if (!this.has(value, ImageOperand.Bias)) return gradient;
    const scale = w.glsl(Glsl.Exp2, Type.F32, this.float(value, ImageOperand.Bias));
    return w.op(axes === 1 ? Spv.FMul : Spv.VectorTimesScalar, vectorOf(Type.F32, axes), gradient, scale);
  }

  private add(bit: ImageOperands, id: number): void {
    this.mask |= bit;
    this.extras[this.extraCount++] = id;
  }

  /** Lowering leaves computed offsets on gathers alone. A cube has no offsets. */
  private addOffset(value: Value, { axes, dim }: HostImage, gathers: boolean): void {
    const { w } = this;
    if (dim === Dim.Cube || !hasVector(w, value, ImageOperand.OffsetX)) return;
    const constant = constantOffset(w, value, axes);
    if (constant) this.add(ImageOperands.ConstOffset, constant);
    else if (gathers) {
      w.require(Capability.ImageGatherExtended);
      this.add(ImageOperands.Offset, vector(w, value, ImageOperand.OffsetX, axes, Shapes.S32));
    } else w.refuse(value, "the host takes a computed texel offset on gathers alone");
  }

  private addSample(value: Value, image: HostImage): void {
    if (image.multisampled) this.add(ImageOperands.Sample, operand(this.w, value, ImageOperand.Sample, Type.I32));
  }

  private appendExtras(): void {
    const { code } = this.w;
    if (this.mask) code.append(this.mask);
    for (let index = 0; index < this.extraCount; index++) code.append(this.extras[index]);
  }

  private readTexel(value: Value, image: HostImage, op: Spv): void {
    const { w } = this;
    this.addSample(value, image);
    this.read(value, op, vectorOf(image.texel, 4), bareHandle(w, value, image), coordinates(w, value, image, Type.I32));
  }

  private read(value: Value, op: Spv, shape: Shape, image: number, position: number, last?: number): void {
    const { w } = this;
    const sparse = op >= Spv.ImageSparseSampleImplicitLod;
    const result = w.typedOp(op, sparse ? w.structType(Type.I32, shape) : w.type(shape), image, position, last);
    this.appendExtras();
    w.define(value, shape, sparse ? w.op(Spv.CompositeExtract, shape, result, 1) : result);
    if (!sparse) return;
    w.require(Capability.SparseResidency);
    w.op(Spv.CompositeExtract, Type.I32, result, 0);
  }

  private query(value: Value, op: Spv, shape: Shape, image: number, argument?: number): void {
    this.w.require(Capability.ImageQuery);
    this.w.define(value, shape, this.w.op(op, shape, image, argument));
  }
}

function hasLevels({ storage, multisampled, dim }: HostImage): boolean {
  return !storage && !multisampled && dim !== Dim.Buffer;
}

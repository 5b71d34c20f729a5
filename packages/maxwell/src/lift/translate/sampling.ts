// What the long and the short texture instructions share: one description of a request, and how it is built.
import { NONE, type Value } from "@shaderlift/ir";
import { extentOfLevel, needsLevelRules, setLevelRules } from "@shaderlift/ir/frontend";
import { Channel, Denormals, ImageOperand, Op, Residency, Sign, TexelElement } from "@shaderlift/ir/opcodes";
import { Field, LodMode, PT, RZ } from "../../isa/index.ts";
import type { TextureType } from "../../state.ts";
import { type Binding, SHAPES, type Shape } from "../binding.ts";
import { type Machine, refuse } from "../machine.ts";
import { half, ONE_F32 } from "./common.ts";
import { placeOnCube } from "./cube.ts";

/** Stands for a texture that reads as zeros. Its texels are then the constant zero, not tuples. */
const NO_IMAGE = -1;
const CHANNELS = [Channel.R, Channel.G, Channel.B, Channel.A];

/** A texture instruction's operands, which come from two runs of registers. */
export class Request {
  readonly operands: Value[];
  private nextA: number;
  private nextB: number;

  constructor(
    private readonly t: Machine,
    public shape: Shape,
  ) {
    this.operands = t.b.imageOperands();
    this.nextA = t.i.ra;
    this.nextB = t.i.rb;
  }

  takeA(): Value {
    return this.t.register(this.nextA++);
  }

  takeB(): Value {
    return this.t.register(this.nextB++);
  }

  /** The instruction's handle. A bindless one is next in the A or the B run. */
  binding(inA: boolean, type: TextureType | "any" = this.shape.type): Binding {
    const { i, images } = this.t;
    const binding = i.has(Field.Bindless)
      ? images.bindless(inA ? this.takeA() : this.takeB(), false, type)
      : images.bound(i.get(Field.Slot), false);
    this.operands[ImageOperand.Element] = binding.element;
    return binding;
  }

  takeCoordinates(): void {
    for (let axis = 0; axis < this.shape.axes; axis++) this.operands[ImageOperand.X + axis] = this.takeA();
  }

  /** A layer is an integer in the low half of a word. */
  setLayer(word: Value, op: Op): void {
    const { b } = this.t;
    const layer = half(b, word, false);
    this.operands[ImageOperand.Layer] = op === Op.Fetch ? layer : b.intToFloat(layer);
  }

  /** Signed offsets of `bits` bits, `stride` bits apart. */
  setOffsets(word: Value, first: number, stride: number, bits: number): void {
    if (this.shape.dimension === "cube") refuse("a cube map takes no offsets");
    for (let axis = 0; axis < this.shape.axes; axis++) {
      this.operands[ImageOperand.OffsetX + axis] = this.t.b.bitField(word, first + axis * stride, bits, Sign.Signed);
    }
  }

  /** Takes the level or the bias from the B run, if the mode has one. Only fragments and whole quads have an implicit level. */
  takeLod(mode: LodMode): void {
    const { b, stage, quads } = this.t;
    if (quads && mode === LodMode.Implicit) return;
    const given = mode === LodMode.Implicit || mode === LodMode.Zero ? NONE : this.takeB();
    if (mode === LodMode.Level || mode === LodMode.LevelAverage) this.operands[ImageOperand.Lod] = given;
    else if (mode === LodMode.Zero || stage !== "fragment") this.operands[ImageOperand.Lod] = b.zero;
    else this.operands[ImageOperand.Bias] = given;
  }

  /** The least level, with 8 bits of fraction. */
  setLodClamp(fixed: Value): void {
    const { b } = this.t;
    const { operands } = this;
    const least = b.fmul(b.intToFloat(fixed), b.float(1 / 256), Denormals.Any);
    if (operands[ImageOperand.Lod] === NONE) operands[ImageOperand.MinLod] = least;
    else operands[ImageOperand.Lod] = b.fmax(operands[ImageOperand.Lod], least, Denormals.Any);
  }

  /** Chooses the image, and fits the operands to what its state says. */
  prepare(op: Op, binding: Binding): number {
    const { b, images, quads } = this.t;
    const { operands } = this;
    const mayBeBuffer = op === Op.Fetch && this.shape === SHAPES["1d"];
    if (mayBeBuffer && binding.shapeOr(SHAPES.buffer) === SHAPES.buffer) this.shape = SHAPES.buffer;
    if (this.shape === SHAPES.buffer || this.shape.multisampled) operands[ImageOperand.Lod] = NONE;
    if (images.mismatches(binding, this.shape)) return NO_IMAGE;
    if (this.compares && this.shape.dimension === "3d") refuse("no host compares with a 3D texture");
    const image = images.sampled(binding, this.shape, operands[ImageOperand.Reference] !== NONE);
    const hasGradients = operands[ImageOperand.GradientX] !== NONE;
    if (op === Op.Fetch) this.applyOffsets();
    else if (binding.state?.unnormalized) this.normalize(image);
    else if (this.shape.dimension === "cube" && !hasGradients) placeOnCube(b, operands);
    const implicit = !hasGradients && operands[ImageOperand.Lod] === NONE && operands[ImageOperand.Bias] === NONE;
    if (quads && op === Op.Sample && implicit) quads.setGradients(operands, this.shape.axes);
    if (op === Op.Sample && needsLevelRules(b, operands)) setLevelRules(b, operands, images.levelRules(binding));
    return image;
  }

  /** Of the first level. */
  size(image: number): Value {
    if (image === NO_IMAGE) return this.t.b.zero;
    const query = this.t.b.imageOperands();
    query[ImageOperand.Element] = this.operands[ImageOperand.Element];
    return this.t.b.image(Op.ImageSize, image, query);
  }

  issue(op: Op, image: number): Value {
    const { b, i } = this.t;
    if (image === NO_IMAGE) return b.zero;
    const residency = i.get(Field.Pd) === PT ? Residency.Ignored : Residency.Reported;
    const channel = op === Op.Gather && !this.compares ? CHANNELS[i.get(Field.Component)] : 0;
    return b.image(op, image, this.operands, op === Op.ImageLod ? 0 : residency | channel);
  }

  get compares(): boolean {
    return this.operands[ImageOperand.Reference] !== NONE;
  }

  /** A comparison fills red, green and blue. */
  component(op: Op, texel: Value, index: number): Value {
    const { b } = this.t;
    if (op !== Op.Sample || !this.compares) return b.extract(texel, index);
    return index === 3 ? b.int(ONE_F32) : b.extract(texel, 0);
  }

  /** Writes the components in the instruction's mask to consecutive registers, and the sparse fault predicate. */
  finish(op: Op, texel: Value): void {
    const { t } = this;
    const mask = t.i.get(Field.Mask);
    for (let index = 0, register = t.i.rd; index < 4 && register < RZ; index++) {
      if (mask & (1 << index)) t.setRegister(register++, this.component(op, texel, index));
    }
    setFault(t, texel);
  }

  private applyOffsets(): void {
    const { operands } = this;
    for (let axis = 0; axis < 3 && operands[ImageOperand.OffsetX + axis] !== NONE; axis++) {
      operands[ImageOperand.X + axis] = this.t.b.iadd(
        operands[ImageOperand.X + axis],
        operands[ImageOperand.OffsetX + axis],
      );
      operands[ImageOperand.OffsetX + axis] = NONE;
    }
  }

  private normalize(image: number): void {
    const { b } = this.t;
    const { operands } = this;
    const size = this.size(image);
    for (let axis = 0; axis < Math.min(this.shape.axes, 2); axis++) {
      const extent = b.intToFloat(b.extract(size, axis));
      for (const first of [ImageOperand.X, ImageOperand.GradientX, ImageOperand.GradientY]) {
        if (operands[first + axis] !== NONE)
          operands[first + axis] = b.fdiv(operands[first + axis], extent, Denormals.Any);
      }
    }
  }
}

export function setFault(t: Machine, texel: Value): void {
  const pd = t.i.get(Field.Pd);
  if (pd !== PT) t.setPredicate(pd, faulted(t, texel));
}

export function faulted({ b }: Machine, texel: Value): Value {
  return texel === b.zero ? b.false : b.not(b.extract(texel, TexelElement.Resident));
}

/** Moves integer coordinates, and the layer, to the nearest texel of an image. */
export function clampToImage(t: Machine, operands: Value[], size: Value, axes: number): void {
  const { b } = t;
  for (let axis = 0; axis <= axes; axis++) {
    const position = axis < axes ? ImageOperand.X + axis : ImageOperand.Layer;
    if (operands[position] === NONE) continue;
    const last = b.isub(
      extentOfLevel(b, b.extract(size, axis), axis < axes ? operands[ImageOperand.Lod] : NONE),
      b.int(1),
    );
    operands[position] = b.imax(b.imin(operands[position], last, Sign.Signed), b.zero, Sign.Signed);
  }
}

/** Writes values by the instruction's mask, as `Request.finish` writes a texel. */
export function setComponents(t: Machine, values: readonly Value[]): void {
  const mask = t.i.get(Field.Mask);
  for (let index = 0, register = t.i.rd; index < values.length; index++) {
    if (mask & (1 << index)) t.setRegister(register++, values[index]);
  }
}

import type { Form, ImageResource, Reflection, Value } from "@shaderlift/ir";
import { asksResidency, axesOf, hasLevels, hasPlainOffsets, texelAxesOf } from "@shaderlift/ir/backend";
import { Channel, ImageOperand, Mask, Op } from "@shaderlift/ir/opcodes";
import {
  code,
  EACH_ELEMENT,
  EMPTY,
  fill,
  flat,
  ImageArguments,
  imageName,
  isZero,
  listed,
  pattern,
  Shape,
  shapeOfKind,
  type Text,
  textOf,
  vectorOf,
  type Writer,
} from "@shaderlift/source";
import { bindingOf } from "./buffers.ts";
import { imageLayout, type WgslImageLayout } from "./image-layout.ts";
import { WGSL } from "./syntax.ts";

const ACCESS = { "read-only": "read", "write-only": "write", "read-write": "read_write" };
/** It stands between an array's name and the number of an element, and in no other name. */
const ELEMENT_MARK = "__";
const SAMPLER = pattern("sampler_$a");
const MOVED = pattern("$a + vec2f($b) / vec2f(textureDimensions($c))");

/** Declares images, and writes every op on them. Each element of an array is a variable of its own. */
export class Images {
  private readonly operands: ImageArguments;
  private names: string[] = [];

  constructor(private readonly w: Writer) {
    this.operands = new ImageArguments(w);
  }

  declare({ images }: Reflection): string {
    this.names = images.map(({ resource }, index) => imageName(this.w, resource, index));
    let text = "";
    images.forEach((binding, index) => {
      const { resource } = binding;
      const { length } = resource.elements;
      const layout = imageLayout(binding);
      const stem = length > 1 ? flat(this.names[index], ELEMENT_MARK) : this.names[index];
      const type = flat(": ", textureType(resource, layout), ";\n");
      const sampler = resource.compare ? ": sampler_comparison;\n" : ": sampler;\n";
      for (let element = 0; element < length; element++) {
        const name = length > 1 ? stem + element : stem;
        const at = binding.index + element * (resource.binding === "sampled" ? 2 : 1);
        text += `${bindingOf(binding, at)} var ${name}${type}`;
        if (layout.hasSampler) text += `${bindingOf(binding, at + 1)} var sampler_${name}${sampler}`;
      }
    });
    return text;
  }

  instruction(value: Value, op: Op, form: Form): void {
    const { w, operands } = this;
    const { program } = w;
    const image = program.uses.images[program.immediate(value)];
    operands.begin(value);
    const texture = this.texture(value, image);
    const texel = shapeOfKind(image.kind);
    if (asksResidency(form)) w.refuse(value, "sparse images");
    switch (op) {
      case Op.Sample:
        return this.sample(value, image, [texture, fill(SAMPLER, texture)]);
      case Op.Gather:
        return this.gather(value, form, image, texture, fill(SAMPLER, texture));
      case Op.Fetch:
      case Op.ImageLoad: {
        if (op === Op.Fetch && (image.dimension === "cube" || image.compare))
          w.refuse(value, "fetch from a cube or an image that compares");
        const { list, inside } = this.texel(image, texture, op);
        const shape = vectorOf(texel, 4);
        return operands.define(shape, code`select(${WGSL.typeName(shape)}(), textureLoad(${listed(list)}), ${inside})`);
      }
      case Op.ImageStore: {
        const data = operands.vector(operands.list(ImageOperand.Data, 4, texel), texel);
        const { list, inside } = this.texel(image, texture, op);
        return operands.statement(code`if (${inside}) { textureStore(${listed(list)}, ${data}); }`);
      }
      case Op.ImageSize:
        return this.size(image, texture);
      case Op.ImageLevels:
        return this.count(hasLevels(image), code`textureNumLevels(${texture})`);
      case Op.ImageSamples:
        return this.count(image.multisampled === true, code`textureNumSamples(${texture})`);
      default:
        return w.refuse(value, op === Op.ImageAtomic ? "atomics on images" : "query of the level of detail");
    }
  }

  private texture(value: Value, { elements }: ImageResource): Text {
    const { program } = this.w;
    const name = this.names[program.immediate(value)];
    if (elements.length < 2) return textOf(name);
    if (this.operands.repeats) return code`${name}${ELEMENT_MARK}${EACH_ELEMENT}`;
    const element = program.listed(value, ImageOperand.Element);
    return textOf(name + ELEMENT_MARK + Math.min(element && program.word(element) >>> 0, elements.length - 1));
  }

  private call(shape: Shape, name: string, list: readonly Text[]): void {
    this.operands.define(shape, this.w.call(name, listed(list)));
  }

  private count(varies: boolean, query: Text): void {
    this.operands.define(Shape.U32, varies ? query : textOf("1u"));
  }

  /** `along` is the second coordinate in an image of one row. */
  private vector(first: ImageOperand, axes: number, shape: Shape, along: string): Text {
    const parts = this.operands.list(first, axes, shape);
    return this.operands.vector(axes === 1 ? [parts[0], textOf(along)] : parts, shape);
  }

  private coordinates(image: ImageResource): Text {
    return this.vector(ImageOperand.X, axesOf(image), Shape.F32, "0.5");
  }

  private offset(image: ImageResource): Text {
    return this.vector(ImageOperand.OffsetX, axesOf(image), Shape.S32, "0");
  }

  private hasOffset(image: ImageResource): boolean {
    return image.dimension !== "cube" && this.operands.has(ImageOperand.OffsetX, 3);
  }

  private addLayer(image: ImageResource, list: Text[]): void {
    if (image.arrayed) list.push(code`i32(round(${this.operands.scalar(ImageOperand.Layer, Shape.F32)}))`);
  }

  /** The arguments that place a texel, and the condition that it exists. */
  private texel(image: ImageResource, texture: Text, op: Op): { list: Text[]; inside: Text } {
    const { operands } = this;
    const axes = texelAxesOf(image);
    const parts = operands.list(ImageOperand.X, axes, Shape.S32);
    if (axes === 1) parts.push(textOf("0"));
    const position = operands.texelPosition(parts, axes);
    const list = [texture, position];
    let limits = EMPTY;
    const add = (text: Text, query: string): Text => {
      const index = operands.kept(text, Shape.S32);
      list.push(index);
      if (!isZero(index)) limits = code`${limits} && u32(${index}) < ${query}(${texture})`;
      return index;
    };
    if (image.dimension === "cube") add(operands.cubeFace(image.arrayed === true), "textureNumLayers");
    else if (image.arrayed) add(operands.scalar(ImageOperand.Layer, Shape.S32), "textureNumLayers");
    let level = EMPTY;
    if (image.multisampled) add(operands.scalar(ImageOperand.Sample, Shape.S32), "textureNumSamples");
    else if (op === Op.Fetch) level = code`, ${add(operands.scalar(ImageOperand.Lod, Shape.S32), "textureNumLevels")}`;
    return {
      list,
      inside: code`all(${WGSL.typeName(vectorOf(Shape.U32, parts.length))}(${position}) < textureDimensions(${texture}${level}))${limits}`,
    };
  }

  /** A gather reads the first level alone, so an offset that WGSL would not take is one term of its coordinates. */
  private gather(value: Value, form: Form, image: ImageResource, texture: Text, sampler: Text): void {
    const { w, operands } = this;
    const moves = this.hasOffset(image) && !hasPlainOffsets(w.program, value);
    const coordinates = this.coordinates(image);
    const position = moves ? fill(MOVED, coordinates, this.offset(image), texture) : coordinates;
    const list = image.compare
      ? [texture, sampler, position]
      : [textOf("0123"[(form & Mask.Channel) / Channel.G]), texture, sampler, position];
    this.addLayer(image, list);
    if (image.compare) list.push(operands.scalar(ImageOperand.Reference, Shape.F32));
    if (this.hasOffset(image) && !moves) list.push(this.offset(image));
    this.call(vectorOf(shapeOfKind(image.kind), 4), image.compare ? "textureGatherCompare" : "textureGather", list);
  }

  private sample(value: Value, image: ImageResource, list: Text[]): void {
    const { w, operands } = this;
    const hasLevel = operands.has(ImageOperand.Lod);
    const hasGradients = operands.has(ImageOperand.GradientX);
    const biased = operands.has(ImageOperand.Bias);
    if (image.kind !== "float") w.refuse(value, "sampling of integer images");
    if (operands.has(ImageOperand.MinLod) && (!hasLevel || image.compare))
      w.refuse(value, "clamp on the level of detail");
    let name = "textureSample";
    list.push(this.coordinates(image));
    this.addLayer(image, list);
    if (image.compare) {
      if (hasGradients || biased || !operands.isZero(ImageOperand.Lod)) w.refuse(value, "comparison at a chosen level");
      name += hasLevel ? "CompareLevel" : "Compare";
      list.push(operands.scalar(ImageOperand.Reference, Shape.F32));
    } else if (hasGradients) {
      name += "Grad";
      for (const first of [ImageOperand.GradientX, ImageOperand.GradientY])
        list.push(this.vector(first, axesOf(image), Shape.F32, "0.0"));
    } else if (hasLevel || biased) {
      name += hasLevel ? "Level" : "Bias";
      list.push(hasLevel ? operands.fixedLevel() : operands.scalar(ImageOperand.Bias, Shape.F32));
    }
    if (this.hasOffset(image)) list.push(this.offset(image));
    this.call(image.compare ? Shape.F32 : vectorOf(Shape.F32, 4), name, list);
  }

  private size(image: ImageResource, texture: Text): void {
    const { w } = this;
    const cube = image.dimension === "cube";
    const axes = texelAxesOf(image);
    const size = code`${w.call("textureDimensions", texture)}${axes === 1 ? ".x" : ""}`;
    if (!image.arrayed) return this.operands.define(vectorOf(Shape.U32, axes), size);
    const shape = vectorOf(Shape.U32, axes + 1);
    const layers = code`textureNumLayers(${texture})${cube && image.binding === "storage" ? " / 6u" : ""}`;
    this.operands.define(shape, w.call(WGSL.typeName(shape), size, layers));
  }
}

function textureType(
  { kind, compare, multisampled }: ImageResource,
  { viewDimension, access, format }: WgslImageLayout,
): string {
  const dimension = viewDimension === "2d" ? viewDimension : viewDimension.replace("-", "_");
  if (access) return `texture_storage_${dimension}<${format}, ${ACCESS[access]}>`;
  if (compare) return `texture_depth_${dimension}`;
  return `texture_${multisampled ? "multisampled_" : ""}${dimension}<${WGSL.typeName(shapeOfKind(kind))}>`;
}

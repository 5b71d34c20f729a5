import {
  type Form,
  formName,
  type ImageBinding,
  type ImageResource,
  type Reflection,
  type Value,
} from "@shaderlift/ir";
import { axesOf, hasLevels, texelAxesOf } from "@shaderlift/ir/backend";
import { AtomicOp, Channel, ImageOperand, Mask, Op } from "@shaderlift/ir/opcodes";
import {
  code,
  EACH_ELEMENT,
  EMPTY,
  ImageArguments,
  imageName,
  isZero,
  Level,
  Line,
  listed,
  Shape,
  shapeOfKind,
  type Text,
  textOf,
  vectorOf,
} from "@shaderlift/source";
import type { Context } from "./context.ts";
import { imageFormat, imageType } from "./image-types.ts";
import { ATOMIC_NAMES, GLSL } from "./syntax.ts";

/** Declares images, and writes every op on them. */
export class Images {
  private readonly operands: ImageArguments;
  private names: string[] = [];

  constructor(private readonly context: Context) {
    this.operands = new ImageArguments(context.w);
  }

  declare({ images }: Reflection, coherent: boolean): string {
    const { w } = this.context;
    this.names = images.map(({ resource }, index) => imageName(w, resource, index));
    let text = "";
    images.forEach((binding, index) => {
      const { resource } = binding;
      const elements = resource.elements.length > 1 ? `[${resource.elements.length}]` : "";
      const qualifiers = resource.binding === "storage" ? this.storageQualifiers(binding, index, coherent) : ")";
      text += `layout(${this.context.binding(binding)}${qualifiers} uniform ${imageType(resource)} ${this.names[index]}${elements};\n`;
    });
    return text;
  }

  instruction(value: Value, op: Op, form: Form): void {
    const { operands } = this;
    const { w } = this.context;
    const image = w.program.uses.images[w.program.immediate(value)];
    const texel = shapeOfKind(image.kind);
    operands.begin(value);
    const handle = this.handle(value, image);
    switch (op) {
      case Op.Sample:
        return this.sample(value, form, image, handle);
      case Op.Gather:
        return this.gather(value, form, image, handle);
      case Op.Fetch:
        return this.fetch(value, form, image, handle);
      case Op.ImageLoad: {
        const { list, inside } = this.texel(image, handle);
        return this.read(value, form, vectorOf(texel, 4), "imageLoad", list, undefined, inside);
      }
      case Op.ImageStore: {
        const data = operands.vector(operands.list(ImageOperand.Data, 4, texel), texel);
        const { list, inside } = this.texel(image, handle);
        const store = code`imageStore(${listed(list)}, ${data});`;
        return operands.statement(inside ? code`if (${inside}) { ${store} }` : store);
      }
      case Op.ImageAtomic:
        return this.atomic(value, form, image, handle);
      case Op.ImageSize: {
        const shape = vectorOf(Shape.S32, texelAxesOf(image) + (image.arrayed ? 1 : 0));
        const level = hasLevels(image) ? textOf("0") : undefined;
        return operands.define(shape, w.call(image.binding === "sampled" ? "textureSize" : "imageSize", handle, level));
      }
      case Op.ImageLevels:
        return operands.define(Shape.S32, hasLevels(image) ? code`textureQueryLevels(${handle})` : textOf("1"));
      case Op.ImageSamples: {
        const name = image.binding === "sampled" ? "textureSamples" : "imageSamples";
        return operands.define(Shape.S32, image.multisampled ? code`${name}(${handle})` : textOf("1"));
      }
      default:
        if (w.program.info.stage !== "fragment") w.refuse(value, "level of detail outside the fragment stage");
        return operands.define(
          vectorOf(Shape.F32, 2),
          code`textureQueryLod(${handle}, ${operands.floats(ImageOperand.X, axesOf(image))})`,
        );
    }
  }

  /** From the format in the layout on. Atomics need a format, and only one of each kind allows them. */
  private storageQualifiers({ resource, read, written }: ImageBinding, index: number, coherent: boolean): string {
    const { program } = this.context.w;
    let name = resource.format;
    for (let value = program.start; name === undefined && read && written && value < program.end; value++) {
      if (program.op(value) === Op.ImageAtomic && program.immediate(value) === index) name = `r32${resource.kind}`;
    }
    const format = name === undefined ? "" : imageFormat(name);
    if (read && !format) this.context.require("GL_EXT_shader_image_load_formatted");
    return `${format && `, ${format}`})${coherent ? " coherent" : ""}${written ? "" : " readonly"}${read ? "" : " writeonly"}`;
  }

  private handle(value: Value, { elements }: ImageResource): Text {
    const { context } = this;
    const { program } = context.w;
    const name = this.names[program.immediate(value)];
    if (elements.length < 2) return textOf(name);
    if (this.operands.repeats) return code`${name}[${EACH_ELEMENT}]`;
    const element = this.operands.scalar(ImageOperand.Element, Shape.U32);
    if (program.listed(value, ImageOperand.Element) < program.start) return code`${name}[${element}]`;
    context.require(context.vulkan ? "GL_EXT_nonuniform_qualifier" : "GL_NV_gpu_shader5");
    return context.vulkan ? code`${name}[nonuniformEXT(${element})]` : code`${name}[${element}]`;
  }

  private coordinates(image: ImageResource, shape: Shape): Text[] {
    const parts = this.operands.list(ImageOperand.X, axesOf(image), shape);
    if (image.arrayed) parts.push(this.operands.scalar(ImageOperand.Layer, shape));
    return parts;
  }

  /** The arguments that place a texel, and the condition that it exists unless the host sees to that. */
  private texel(image: ImageResource, handle: Text): { list: Text[]; inside: Text } {
    const { operands } = this;
    const cube = image.dimension === "cube";
    const parts = cube
      ? [...operands.list(ImageOperand.X, 2, Shape.S32), operands.cubeFace(image.arrayed === true)]
      : this.coordinates(image, Shape.S32);
    const position = operands.texelPosition(parts, texelAxesOf(image));
    const list = [handle, position];
    const levels = hasLevels(image);
    if (levels || image.multisampled) {
      list.push(operands.kept(operands.scalar(levels ? ImageOperand.Lod : ImageOperand.Sample, Shape.S32), Shape.S32));
    }
    if (!operands.checks) return { list, inside: EMPTY };
    const kind = image.binding === "sampled" ? "texture" : "image";
    let size = levels ? levelSize(image, handle, list[2]) : code`${kind}Size(${handle})`;
    if (cube) size = image.arrayed ? code`${size} * ivec3(1, 1, 6)` : code`ivec3(${size}, 6)`;
    const inside = this.context.w.call(`inside${parts.length}`, position, size);
    if (list.length < 3 || isZero(list[2])) return { list, inside };
    const count = levels ? code`textureQueryLevels(${handle})` : code`${kind}Samples(${handle})`;
    return { list, inside: code`${this.context.w.call("inside1", list[2], count)} && ${inside}` };
  }

  /** Adds the texel offset to the arguments if there is one, and gives what that adds to the function's name. */
  private addOffset(image: ImageResource, list: Text[]): string {
    const { operands } = this;
    if (image.dimension === "cube" || !operands.has(ImageOperand.OffsetX, 3)) return "";
    list.push(operands.vector(operands.list(ImageOperand.OffsetX, axesOf(image), Shape.S32), Shape.S32));
    return "Offset";
  }

  private sample(value: Value, form: Form, image: ImageResource, handle: Text): void {
    const { operands, context } = this;
    const axes = axesOf(image);
    const parts = this.coordinates(image, Shape.F32);
    const compares = operands.has(ImageOperand.Reference);
    // The reference is the third coordinate at the least, and an argument of its own where it would be the fifth.
    if (compares && parts.length === 1) parts.push(textOf("0.0"));
    if (compares) parts.push(operands.scalar(ImageOperand.Reference, Shape.F32));
    const list =
      parts.length > 4
        ? [handle, operands.vector(parts.slice(0, 4), Shape.F32), parts[4]]
        : [handle, operands.vector(parts, Shape.F32)];
    const hasLevel = operands.has(ImageOperand.Lod);
    // Comparisons with four coordinates take no level, but level 0 is what gradients of zero give.
    const lacksLevel = compares && parts.length >= 4;
    const atBase = lacksLevel && hasLevel && operands.isZero(ImageOperand.Lod) && !operands.has(ImageOperand.MinLod);
    let name = "texture";
    if (operands.has(ImageOperand.GradientX) || (atBase && parts.length === 4)) {
      if (parts.length > 4) context.w.refuse(value, "gradients for comparing with a cube array");
      name += "Grad";
      list.push(operands.floats(ImageOperand.GradientX, axes), operands.floats(ImageOperand.GradientY, axes));
    } else if (hasLevel && !(atBase && context.w.program.info.stage !== "fragment")) {
      name += "Lod";
      list.push(operands.fixedLevel());
    }
    const biased = operands.has(ImageOperand.Bias);
    if (lacksLevel && (name === "textureLod" || (biased && image.arrayed))) {
      if (form & Mask.Residency) context.w.refuse(value, "residency of this comparison with a level or a bias");
      context.require("GL_EXT_texture_shadow_lod");
    }
    name += this.addOffset(image, list);
    if (!hasLevel && operands.has(ImageOperand.MinLod)) {
      context.require("GL_ARB_sparse_texture_clamp");
      name += "ClampARB";
      list.push(operands.scalar(ImageOperand.MinLod, Shape.F32));
    }
    const bias = biased ? operands.scalar(ImageOperand.Bias, Shape.F32) : undefined;
    this.read(value, form, vectorOf(shapeOfKind(image.kind), compares ? 1 : 4), name, list, bias);
  }

  private gather(value: Value, form: Form, image: ImageResource, handle: Text): void {
    const { operands } = this;
    const list = [handle, operands.vector(this.coordinates(image, Shape.F32), Shape.F32)];
    const compares = operands.has(ImageOperand.Reference);
    if (compares) list.push(operands.scalar(ImageOperand.Reference, Shape.F32));
    const name = `textureGather${this.addOffset(image, list)}`;
    const channel = compares ? undefined : textOf(`${(form & Mask.Channel) / Channel.G}`);
    this.read(value, form, vectorOf(shapeOfKind(image.kind), 4), name, list, channel);
  }

  private fetch(value: Value, form: Form, image: ImageResource, handle: Text): void {
    const { w } = this.context;
    if (image.dimension === "cube" || image.compare) w.refuse(value, "fetch from a cube or an image that compares");
    const { list, inside } = this.texel(image, handle);
    if (!inside && !hasLevels(image) && this.operands.has(ImageOperand.OffsetX, 3))
      w.refuse(value, "texel offset in an image without levels");
    const name = inside ? "texelFetch" : `texelFetch${this.addOffset(image, list)}`;
    this.read(value, form, vectorOf(shapeOfKind(image.kind), 4), name, list, undefined, inside);
  }

  private atomic(value: Value, form: Form, image: ImageResource, handle: Text): void {
    const { operands } = this;
    const { w } = this.context;
    const operation: AtomicOp = form & Mask.AtomicOp;
    const texel = shapeOfKind(image.kind);
    if (texel === Shape.F32 && operation !== AtomicOp.Exchange) {
      w.refuse(value, `${formName(form)} on an image of the kind ${image.kind}`);
    }
    const { list, inside } = this.texel(image, handle);
    if (operation === AtomicOp.CompareSwap) list.push(operands.scalar(ImageOperand.Data + 1, texel));
    list.push(operands.scalar(ImageOperand.Data, texel));
    this.define(texel, code`imageAtomic${ATOMIC_NAMES[operation] ?? ""}(${listed(list)})`, inside);
  }

  /** Gives zero unless `inside` holds or is empty. */
  private define(shape: Shape, call: Text, inside: Text): void {
    const { operands } = this;
    if (inside) operands.define(shape, code`${inside} ? ${call} : ${GLSL.typeName(shape)}(0)`, Level.Choice);
    else operands.define(shape, call);
  }

  /** A call that gives a texel. Its sparse form takes a variable for that before the optional last argument. */
  private read(value: Value, form: Form, shape: Shape, name: string, list: Text[], last?: Text, inside = EMPTY): void {
    const { context } = this;
    const { w } = context;
    const end = last === undefined ? ")" : code`, ${last})`;
    if (!(form & Mask.Residency)) return this.define(shape, code`${name}(${listed(list)}${end}`, inside);
    const { risks } = w;
    w.define(value, shape, code`${GLSL.typeName(shape)}(0)`);
    const texel = w.read(value, shape);
    if (axesOf(w.program.uses.images[w.program.immediate(value)]) === 1) {
      // No host has sparse images of one dimension.
      w.statement(value, code`${texel} = ${name}(${listed(list)}${end};`, Line.Bare);
      return void w.statement(value, code`bool ${texel}_resident = true`);
    }
    context.require("GL_ARB_sparse_texture2");
    const sparse = `sparse${name[0].toUpperCase()}${name.slice(1)}${name.endsWith("ARB") ? "" : "ARB"}`;
    const resident = code`sparseTexelsResidentARB(${sparse}(${listed(list)}, ${texel}${end})`;
    w.statement(value, code`${w.exact && risks !== 0 ? "precise " : ""}bool ${texel}_resident = ${resident}`);
  }
}

/** `textureSize` is never given a computed level, for the reason that `Op.ImageSize` takes none. */
function levelSize(image: ImageResource, handle: Text, level: Text): Text {
  const first = code`textureSize(${handle}, 0)`;
  if (isZero(level)) return first;
  const axes = texelAxesOf(image);
  const shifts = image.arrayed ? code`ivec${`${axes + 1}`}(${listed(Array<Text>(axes).fill(level))}, 0)` : level;
  return code`max(${first} >> ${shifts}, 1)`;
}

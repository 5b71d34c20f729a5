import { type Form, type ImageResource, NONE, opOf, ShaderError, type Value } from "@shaderlift/ir";
import { asksResidency, texelAxesOf } from "@shaderlift/ir/backend";
import { ImageOperand, Op } from "@shaderlift/ir/opcodes";
import { type Location, locate, Place } from "../registers/location.ts";
import type { Template } from "../text/template.ts";
import type { Writer } from "../writer.ts";
import { ImageUse, RESIDENT } from "./image-templates.ts";

const DIMENSIONS: readonly ImageResource["dimension"][] = ["2d", "cube", "3d", "1d", "buffer"];
const KINDS: readonly ImageResource["kind"][] = ["float", "uint", "sint"];

/** The element of a tuple that tells whether its texels were resident. */
const RESIDENCY_ELEMENT = 4;

/** Every image op. A tuple is one register, and its elements are that register's components. */
export class Images {
  /** By form, then by the shape of the image, then by the operands that are given. */
  private readonly templates = new Map<Form, Map<number, Template>[]>();
  private readonly residency = new Map<Value, Location>();

  constructor(private readonly w: Writer) {}

  use(value: Value, form: Form, coherent: boolean): void {
    const { w } = this;
    const { program, locations, out } = w;
    const { resource, index } = w.reflection.images[program.immediate(value)];
    if (opOf(form) === Op.ImageLod && program.info.stage !== "fragment") {
      throw new ShaderError("missing-feature", "GLASM computes a level of detail in the fragment stage alone");
    }
    // The first bit is free, since lowering leaves only constant elements.
    let given = coherent ? 1 : 0;
    for (let position = ImageOperand.X; position < ImageOperand.Count; position++) {
      const operand = program.listed(value, position);
      // An offset must be a literal, even if some other reader keeps that constant in a register.
      out.operands[position] = operand < program.start ? locate(Place.Constant, operand) : locations[operand];
      if (operand !== NONE) given |= 1 << position;
    }
    const element = program.listed(value, ImageOperand.Element);
    out.numbers[0] =
      index + (element === NONE ? 0 : Math.min(program.word(element) >>> 0, resource.elements.length - 1));
    if (asksResidency(form)) {
      out.operands[RESIDENT] = w.registers.take(false, Math.max(w.liveness.until[value], value + 1));
      this.residency.set(value, out.operands[RESIDENT]);
    }
    w.define(this.template(form, resource, given, coherent), value);
  }

  extract(value: Value): void {
    const { program, locations } = this.w;
    const tuple = program.a(value);
    const index = program.immediate(value);
    if (index === RESIDENCY_ELEMENT) locations[value] = this.residency.get(tuple) ?? Place.Constant;
    else if (index < this.elementsOf(tuple)) locations[value] = locations[tuple] | index;
    else this.w.zero(value);
  }

  private elementsOf(tuple: Value): number {
    const { program } = this.w;
    const op = program.op(tuple);
    const image = program.uses.images[program.immediate(tuple)];
    if (op === Op.ImageLod) return 2;
    if (op !== Op.ImageSize) return op === Op.Sample && image.compare ? 1 : 4;
    return texelAxesOf(image) + (image.arrayed ? 1 : 0);
  }

  private template(form: Form, resource: ImageResource, given: number, coherent: boolean): Template {
    let byShape = this.templates.get(form);
    if (!byShape) {
      byShape = [];
      this.templates.set(form, byShape);
    }
    const shape = shapeOf(resource);
    byShape[shape] ??= new Map();
    let template = byShape[shape].get(given);
    if (!template) {
      template = new ImageUse(form, resource, given, coherent).template();
      byShape[shape].set(given, template);
    }
    return template;
  }
}

/** A number for all that a template depends on in an image. */
function shapeOf({ binding, dimension, kind, arrayed, multisampled, compare }: ImageResource): number {
  const flags = (binding === "storage" ? 1 : 0) | (arrayed ? 2 : 0) | (multisampled ? 4 : 0) | (compare ? 8 : 0);
  return ((DIMENSIONS.indexOf(dimension) * KINDS.length + KINDS.indexOf(kind)) << 4) | flags;
}

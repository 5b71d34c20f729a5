// Checks that an image op has the operands that its image needs, and no others.
import { ImageOperand, Op, Type } from "../opcodes.ts";
import { sourceOf } from "../ops/form.ts";
import { OPS } from "../ops/table.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { axesOf } from "../resources/images.ts";
import type { ImageResource } from "../resources/types.ts";
import { imageOperandName } from "../text/syntax.ts";

const run = (first: ImageOperand, count: number): ImageOperand[] =>
  Array.from({ length: count }, (_, index) => first + index);

export function imageFault(program: Program, value: Value): string | undefined {
  const op = program.op(value);
  const image = program.uses.images[program.immediate(value)];
  const has = (position: ImageOperand): boolean => program.listed(value, position) !== NONE;
  const filters = op === Op.Sample || op === Op.Gather || op === Op.ImageLod;
  const stores = op === Op.ImageLoad || op === Op.ImageStore || op === Op.ImageAtomic;
  if (stores ? image.binding !== "storage" : (filters || op === Op.Fetch) && image.binding !== "sampled") {
    return `${OPS[op].name} cannot use a ${image.binding} image`;
  }
  if (filters && (image.dimension === "buffer" || image.multisampled)) return "its image cannot be filtered";
  if ((program.type(value) === Type.I64) !== (image.format === "r64uint") && op < Op.ImageSize) {
    return "the format r64uint is for 64-bit atomics, and they take no other";
  }
  if (op === Op.ImageAtomic && (program.type(value) === Type.I64) !== (sourceOf(program.form(value)) === Type.I64)) {
    return "it has to compute in the width of its texels";
  }
  const fault = shapeFault(op, image, has(ImageOperand.OffsetX));
  if (fault) return fault;
  if (op === Op.ImageSize && has(ImageOperand.Lod)) return "it gives the size of the first level, and takes no other";
  if (!filters && !stores && op !== Op.Fetch) return undefined;

  const axes = axesOf(image);
  const gradients = [...run(ImageOperand.GradientX, axes), ...run(ImageOperand.GradientY, axes)];
  const required = filters || image.dimension !== "cube" ? run(ImageOperand.X, axes) : run(ImageOperand.X, 2);
  if (image.arrayed && op !== Op.ImageLod && (filters || image.dimension !== "cube")) required.push(ImageOperand.Layer);
  if (image.multisampled) required.push(ImageOperand.Sample);
  if (image.compare && filters && op !== Op.ImageLod) required.push(ImageOperand.Reference);
  if (has(ImageOperand.GradientX)) required.push(...gradients);
  if (op === Op.ImageStore || op === Op.ImageAtomic) required.push(ImageOperand.Data);
  const missing = required.find((position) => !has(position));
  if (missing !== undefined) return `it needs the operand ${imageOperandName(missing)}`;

  const levelChoices = [ImageOperand.Lod, ImageOperand.Bias, ImageOperand.GradientX].filter(has);
  if (levelChoices.length > 1) return "it takes only one of a level, a bias and gradients";
  const implicit = op === Op.Sample && !has(ImageOperand.Lod) && !has(ImageOperand.GradientX);
  if (implicit && program.info.stage !== "fragment") return "outside fragment shaders it needs a level or gradients";
  return has(ImageOperand.Reference) && !image.compare ? "its image's sampler does not compare" : undefined;
}

/** What no host has. */
function shapeFault(op: Op, image: ImageResource, hasOffset: boolean): string | undefined {
  const { dimension } = image;
  if (image.arrayed && (dimension === "3d" || dimension === "buffer")) return `a ${dimension} image has no layers`;
  if (image.multisampled && dimension !== "2d") return "only a 2d image has samples";
  if (image.compare && dimension === "3d") return "a 3d image cannot be compared with";
  if (op === Op.Gather && dimension !== "2d" && dimension !== "cube") return "it takes a 2d image or a cube";
  return dimension === "cube" && (op === Op.Fetch || hasOffset) ? "a cube has no texels to count in" : undefined;
}

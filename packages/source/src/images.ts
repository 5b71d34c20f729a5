// Turns the scalar operands of an image op into the arguments that a call takes.
import { type ImageResource, NONE, type Value } from "@shaderlift/ir";
import { asksResidency } from "@shaderlift/ir/backend";
import { ImageOperand } from "@shaderlift/ir/opcodes";
import { repeatForElements } from "./elements.ts";
import { Line } from "./lines.ts";
import { STAGE_PREFIXES } from "./names.ts";
import { Level } from "./notes.ts";
import { Shape, vectorOf } from "./shape.ts";
import {
  addPart,
  addText,
  charAt,
  closeText,
  code,
  EMPTY,
  lengthOf,
  listed,
  startAlike,
  type Text,
  textOf,
} from "./text.ts";
import type { Writer } from "./writer.ts";

const POINT = 0x2e;
const DIGIT_ZERO = 0x30;
const UNDERSCORE = 0x5f;
const LOWER_A = 0x61;

/** The container's name, or else `tex` or `img` and the image's place in reflection. */
export function imageName(w: Writer, { name, binding }: ImageResource, index: number): string {
  const fallback = `${binding === "sampled" ? "tex" : "img"}${index}`;
  return w.names.global(STAGE_PREFIXES[w.program.info.stage], name, fallback);
}

/** The operands of one image op after another. One that is left out reads as zero. */
export class ImageArguments {
  private value = NONE;
  /** Whether the op is a statement, which assigns no precise variable. */
  private settles = false;
  /** If it accesses a texel: whether the shader has to check that the texel exists. */
  checks = false;
  /** Whether the op is written for each element, whose number is then `EACH_ELEMENT`. */
  repeats = false;

  constructor(private readonly w: Writer) {}

  begin(value: Value): void {
    this.value = value;
    this.settles = this.w.inlining.reads[value] === 0;
    const { program, profile } = this.w;
    // Lowering checks those that ask about residency.
    this.checks = !profile.robustAccess && !asksResidency(program.form(value));
    this.repeats =
      !profile.nonUniformImages &&
      program.listed(value, ImageOperand.Element) >= program.start &&
      program.uses.images[program.immediate(value)].elements.length > 1;
  }

  /** Ends an op that has a result. */
  define(shape: Shape, text: Text, level = Level.Primary): void {
    const { w, value } = this;
    if (!this.repeats) w.define(value, shape, text, level);
    else if (this.settles) this.statement(code`${text};`);
    else w.defineByAssigning(value, shape, (name) => this.statement(code`${name} = ${text};`));
  }

  /** Ends one that has none. The text has its semicolon or its braces. */
  statement(text: Text): void {
    if (this.repeats) repeatForElements(this.w, this.value, text);
    else this.w.statement(this.value, text, Line.Bare);
  }

  /** Whether any of `count` consecutive operands is given. */
  has(first: ImageOperand, count = 1): boolean {
    for (let at = first; at < first + count; at++) if (this.w.program.listed(this.value, at) !== NONE) return true;
    return false;
  }

  /** Whether an operand is left out or a constant zero. */
  isZero(position: ImageOperand): boolean {
    const { program } = this.w;
    const operand = program.listed(this.value, position);
    return operand === NONE || (operand < program.start && program.word(operand) << 1 === 0);
  }

  scalar(position: ImageOperand, shape: Shape, loosest = Level.Choice): Text {
    const operand = this.w.program.listed(this.value, position);
    return this.settles ? this.w.settled(operand, shape, loosest) : this.w.read(operand, shape, loosest);
  }

  list(first: ImageOperand, count: number, shape: Shape): Text[] {
    const parts: Text[] = [];
    for (let at = 0; at < count; at++) parts.push(this.scalar(first + at, shape));
    return parts;
  }

  /** Components of one vector in their order, such as `in0.x, in0.y`, become a swizzle. */
  vector(parts: readonly Text[], shape: Shape): Text {
    if (parts.length === 1) return parts[0];
    return swizzle(parts) || this.w.call(this.w.syntax.typeName(vectorOf(shape, parts.length)), listed(parts));
  }

  /** An argument that places a texel. Where it is checked too, it gets a variable. */
  kept(text: Text, shape: Shape): Text {
    return this.checks && !isZero(text) ? this.w.temporary(this.value, shape, text) : text;
  }

  /** A texel's coordinates. Where they are checked, they take its offset in. */
  texelPosition(parts: readonly Text[], axes: number): Text {
    const shape = vectorOf(Shape.S32, parts.length);
    const position = this.vector(parts, Shape.S32);
    if (!this.checks || !this.has(ImageOperand.OffsetX, axes)) return this.kept(position, shape);
    const offsets = parts.map((_, axis) =>
      axis < axes ? this.scalar(ImageOperand.OffsetX + axis, Shape.S32) : textOf("0"),
    );
    return this.kept(
      code`${parts.length > 1 ? position : code`(${position})`} + ${this.vector(offsets, Shape.S32)}`,
      shape,
    );
  }

  floats(first: ImageOperand, count: number): Text {
    return this.vector(this.list(first, count, Shape.F32), Shape.F32);
  }

  /** No language takes a clamp beside a level. */
  fixedLevel(): Text {
    const level = this.scalar(ImageOperand.Lod, Shape.F32);
    return this.has(ImageOperand.MinLod) ? code`max(${level}, ${this.scalar(ImageOperand.MinLod, Shape.F32)})` : level;
  }

  /** Texels of a cube are addressed by face, six to a layer. */
  cubeFace(arrayed: boolean): Text {
    const face = this.scalar(ImageOperand.Z, Shape.S32, Level.Product);
    return arrayed ? code`${this.scalar(ImageOperand.Layer, Shape.S32, Level.Product)} * 6 + ${face}` : face;
  }
}

/** Whether a text is `0`. */
export function isZero(text: Text): boolean {
  return lengthOf(text) === 1 && charAt(text, 0) === DIGIT_ZERO;
}

/** `EMPTY` unless all parts are components of one named vector. */
function swizzle(parts: readonly Text[]): Text {
  const first = parts[0];
  const stem = lengthOf(first) - 1;
  if (stem < 2 || charAt(first, stem - 1) !== POINT || charAt(first, 0) < LOWER_A) return EMPTY;
  for (let at = 1; at < stem - 1; at++) if (!isNamePart(charAt(first, at))) return EMPTY;
  for (let at = 1; at < parts.length; at++) {
    if (lengthOf(parts[at]) !== stem + 1 || !startAlike(first, parts[at], stem)) return EMPTY;
  }
  addText(first);
  for (let at = 1; at < parts.length; at++) addPart(parts[at], stem);
  return closeText();
}

function isNamePart(character: number): boolean {
  const lower = character | 0x20;
  return (
    (lower >= LOWER_A && lower < LOWER_A + 26) ||
    (character >= DIGIT_ZERO && character < DIGIT_ZERO + 10) ||
    character === UNDERSCORE
  );
}

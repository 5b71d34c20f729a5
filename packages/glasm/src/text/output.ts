import type { Program, Value } from "@shaderlift/ir";
import { ImageOperand, Type } from "@shaderlift/ir/opcodes";
import { type Location, Place, UniformIndex } from "../registers/location.ts";
import { Ascii, writeAscii, writeDecimal, writeFloat, writeSigned, writeUnsigned } from "./numbers.ts";
import { Hole, Step, type Template } from "./template.ts";

/** "xyzw", from the low byte up. */
const COMPONENTS = 0x777a_7978;
const decoder = new TextDecoder();

/** A program's text, as ASCII in a buffer that is used again. */
export class Output {
  /** What the next template's holes stand for. */
  readonly operands = new Int32Array(ImageOperand.Count + 1);
  readonly numbers = new Int32Array(2);
  /** Of the templates so far. */
  features = 0;
  instructions = 0;
  length = 0;
  private bytes = new Uint8Array(1 << 16);
  private view = new DataView(this.bytes.buffer);

  constructor(private program: Program) {}

  begin(program: Program): void {
    this.program = program;
    this.features = this.instructions = this.length = 0;
  }

  put(template: Template, result: Location): void {
    const { pieces, steps } = template;
    this.reserve(steps.length * Step.MaxBytes);
    this.features |= template.features;
    this.instructions += template.instructions;
    const { bytes, view, operands } = this;
    let at = this.length;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      view.setFloat64(at, pieces[2 * index], true);
      view.setFloat64(at + 8, pieces[2 * index + 1], true);
      at += step & Step.LengthMask;
      const hole: Hole = (step >> Step.HoleShift) & Step.HoleMask;
      if (hole === Hole.None) continue;
      if (hole <= Hole.Result) {
        const location = hole === Hole.Result ? result : operands[step >> Step.PositionShift];
        const plain = (location & (Place.KindMask | Place.Negated | Place.Absolute)) === Place.Word;
        at = plain ? component(bytes, name(bytes, at, Ascii.R, location), location) : this.operand(at, location, hole);
      } else if (hole === Hole.Register) at = name(bytes, at, Ascii.R, result);
      else at = writeUnsigned(bytes, at, this.numbers[step >> Step.PositionShift]);
    }
    this.length = at;
  }

  text(text: string): this {
    this.reserve(text.length);
    this.length = writeAscii(this.bytes, this.length, text);
    return this;
  }

  number(number: number): this {
    this.reserve(Step.MaxBytes);
    this.length = writeDecimal(this.bytes, this.length, number);
    return this;
  }

  /** All the text, with what was written from `header` on moved to the front. */
  finish(header: number): string {
    this.reserve(header);
    this.bytes.copyWithin(this.length, 0, header);
    return decoder.decode(this.bytes.subarray(header, this.length + header));
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const bytes = new Uint8Array(2 * (this.length + more));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  private operand(start: number, location: Location, hole: Hole): number {
    const { bytes } = this;
    const kind: Place = location & Place.KindMask;
    const index = location >> Place.IndexShift;
    if (kind === Place.Constant) return this.constant(start, index as Value, hole);
    let at = start;
    if (location & Place.Negated) bytes[at++] = Ascii.Minus;
    if (location & Place.Absolute) bytes[at++] = Ascii.Bar;
    if (kind === Place.Uniform) {
      bytes[at] = Ascii.LowerC;
      at = writeDecimal(bytes, at + 1, index & UniformIndex.BufferMask);
      bytes[at] = Ascii.Open;
      at = writeDecimal(bytes, at + 1, index >> UniformIndex.RowShift);
      bytes[at++] = Ascii.Close;
    } else at = name(bytes, at, kind === Place.Word ? Ascii.R : kind === Place.Long ? Ascii.D : Ascii.LowerA, location);
    at = component(bytes, at, location);
    if (location & Place.Absolute) bytes[at++] = Ascii.Bar;
    return at;
  }

  /** True is a word of ones. */
  private constant(at: number, value: Value, hole: Hole): number {
    const { bytes, program } = this;
    const bits = value === 0 ? 0 : program.word(value);
    const word = bits === 1 && program.type(value) === Type.Bool ? -1 : bits;
    if (hole === Hole.Float) return writeFloat(bytes, at, word);
    return hole === Hole.Signed ? writeSigned(bytes, at, word) : writeUnsigned(bytes, at, word);
  }
}

function name(bytes: Uint8Array, at: number, letter: Ascii, location: Location): number {
  bytes[at] = letter;
  return writeDecimal(bytes, at + 1, location >> Place.IndexShift);
}

function component(bytes: Uint8Array, at: number, location: Location): number {
  bytes[at] = Ascii.Point;
  bytes[at + 1] = COMPONENTS >> (8 * (location & Place.ComponentMask));
  return at + 2;
}

import type { Program, Value } from "@shaderlift/ir";
import {
  AsciiBuffer,
  holeAfter,
  PIECE_STEP,
  type Stencil,
  stamp,
  writeAscii,
  writeDecimal,
} from "@shaderlift/ir/backend";
import { ImageOperand, Type } from "@shaderlift/ir/opcodes";
import { type Location, Place, UniformIndex } from "../registers/location.ts";
import { Ascii, writeFloat, writeSigned, writeUnsigned } from "./numbers.ts";
import { Hole, Step, type Template } from "./template.ts";

/** "xyzw", from the low byte up. */
const COMPONENTS = 0x777a_7978;
const MAX_DIGITS = 10;
const F32_EXPONENT = 0x7f80_0000;
const F32_SIGN = 1 << 31;
const MAX_DECLARATION = 256;
const buffer = new AsciiBuffer();

/** A program's text, as ASCII in a buffer that is used again. */
export class Output {
  /** What the next template's holes stand for. */
  readonly operands = new Int32Array(ImageOperand.Count + 1);
  readonly numbers = new Int32Array(3);
  /** Of the templates so far. */
  features = 0;
  instructions = 0;
  length = 0;

  constructor(private program: Program) {}

  begin(program: Program): void {
    this.program = program;
    this.features = this.instructions = this.length = 0;
  }

  put(template: Template, result: Location): void {
    buffer.reserve(this.length + template.maxBytes);
    this.features |= template.features;
    this.instructions += template.instructions;
    const { bytes, view } = buffer;
    const { operands } = this;
    let at = this.length;
    const { stencil } = template;
    for (let piece = 0; piece < stencil.length; piece += PIECE_STEP) {
      at = stamp(stencil, piece, view, at);
      const step = holeAfter(stencil, piece);
      const hole: Hole = step & Step.HoleMask;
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

  /** A line or two of the header, with one number in all its holes. */
  declare(stencil: Stencil, number: number): void {
    buffer.reserve(this.length + MAX_DECLARATION);
    let at = this.length;
    for (let piece = 0; piece < stencil.length; piece += PIECE_STEP) {
      at = stamp(stencil, piece, buffer.view, at);
      if (holeAfter(stencil, piece) !== 0) at = writeDecimal(buffer.bytes, at, number);
    }
    this.length = at;
  }

  text(text: string): this {
    buffer.reserve(this.length + text.length);
    this.length = writeAscii(buffer.bytes, this.length, text);
    return this;
  }

  number(number: number): this {
    buffer.reserve(this.length + MAX_DIGITS);
    this.length = writeDecimal(buffer.bytes, this.length, number);
    return this;
  }

  /** All the text, with what was written from `header` on moved to the front. */
  finish(header: number): string {
    buffer.reserve(this.length + header);
    buffer.bytes.copyWithin(this.length, 0, header);
    return buffer.decode(header, this.length + header);
  }

  private operand(start: number, location: Location, hole: Hole): number {
    const { bytes } = buffer;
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
    const { bytes } = buffer;
    const { program } = this;
    const bits = value === 0 ? 0 : program.word(value);
    const word = bits === 1 && program.type(value) === Type.Bool ? -1 : bits;
    // The driver flushes a denormal when an instruction runs, but not when it folds one.
    if (hole === Hole.Float) return writeFloat(bytes, at, word & F32_EXPONENT ? word : word & F32_SIGN);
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

// Emitters build their text as bytes. Sums of strings take longer, to build and then to flatten.

/** Two stores write this much text. */
const PIECE_LENGTH = 16;
const PIECE_BYTES = /* @__PURE__ */ new Uint8Array(PIECE_LENGTH);
const PIECE = /* @__PURE__ */ new DataView(PIECE_BYTES.buffer);
const DIGIT_ZERO = 0x30;

/** Each of these three writes at an offset, and gives the offset after what it wrote. */
export function writeAscii(bytes: Uint8Array, at: number, text: string): number {
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index);
  return at + text.length;
}

/** The number is from 0 to 2³² - 1. */
export function writeDecimal(bytes: Uint8Array, at: number, number: number): number {
  if (number < 100) {
    // A lone digit overwrites the tens, which spares a branch that the processor could not predict.
    const tens = (number * 103) >> 10;
    const last = at + ((9 - number) >>> 31);
    bytes[at] = DIGIT_ZERO + tens;
    bytes[last] = DIGIT_ZERO + number - 10 * tens;
    return last + 1;
  }
  return writeLongDecimal(bytes, at, number);
}

function writeLongDecimal(bytes: Uint8Array, at: number, number: number): number {
  let length = 3;
  for (let limit = 1000; number >= limit; limit *= 10) length++;
  return writeDigits(bytes, at, number, length);
}

/** Exactly `length` digits, with zeros in front. */
export function writeDigits(bytes: Uint8Array, at: number, number: number, length: number): number {
  let rest = number >>> 0;
  for (let place = at + length - 1; place >= at; place--) {
    const higher = (rest / 10) >>> 0;
    bytes[place] = DIGIT_ZERO + rest - 10 * higher;
    rest = higher;
  }
  return at + length;
}

/**
 * Text with holes, encoded once as short pieces that each have a hole after them. They lie in one array of doubles, so
 * that a stencil which is seldom used costs few cache misses. ASCII is never a NaN, so it passes through unchanged.
 */
export type Stencil = readonly number[] & { readonly brand: "Stencil" };

/** The numbers of a piece: its text in two, then its length and above that its hole. */
enum Piece {
  High = 1,
  Shape,
  Size,
  LengthMask = 0x1f,
  HoleShift = 5,
}

/** From one piece of a stencil to the next. */
export const PIECE_STEP: number = Piece.Size;

/** `holes` has one group, which matches the whole of a hole. A user numbers the kinds of hole from 1. */
export function parseStencil(source: string, holes: RegExp, numberOf: (hole: string) => number): Stencil {
  const parts = source.split(holes);
  const pieces: number[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const hole = at + 1 < parts.length ? numberOf(parts[at + 1]) : 0;
    let text = parts[at];
    for (; text.length > PIECE_LENGTH; text = text.slice(PIECE_LENGTH))
      addPiece(pieces, text.slice(0, PIECE_LENGTH), 0);
    if (text !== "" || hole !== 0) addPiece(pieces, text, hole);
  }
  // The copy has no spare room.
  return pieces.slice() as readonly number[] as Stencil;
}

function addPiece(pieces: number[], text: string, hole: number): void {
  writeAscii(PIECE_BYTES, 0, text.padEnd(PIECE_LENGTH));
  pieces.push(PIECE.getFloat64(0, true), PIECE.getFloat64(8, true), text.length | (hole << Piece.HoleShift));
}

/** Writes a piece, and gives the offset after it. It needs room for 16 bytes. */
export function stamp(stencil: Stencil, piece: number, view: DataView, at: number): number {
  view.setFloat64(at, stencil[piece], true);
  view.setFloat64((at + 8) | 0, stencil[piece + Piece.High], true);
  return (at + (stencil[piece + Piece.Shape] & Piece.LengthMask)) | 0;
}

/** The hole that follows a piece, or 0. */
export function holeAfter(stencil: Stencil, piece: number): number {
  return stencil[piece + Piece.Shape] >> Piece.HoleShift;
}

const FIRST_BYTES = 1 << 22;

/**
 * Bytes that are used again for one text after another. V8 takes the arrays of a constant buffer for constants until
 * one is replaced, and reaches them faster. So they start large; memory that is never touched costs nothing.
 */
export class AsciiBuffer {
  bytes = new Uint8Array(FIRST_BYTES);
  view = new DataView(this.bytes.buffer);
  private capacity = FIRST_BYTES;
  private readonly decoder = new TextDecoder();

  /** Makes room up to an offset. That may replace `bytes` and `view`. */
  reserve(end: number): void {
    if (end > this.capacity) this.grow(2 * end);
  }

  decode(start: number, end: number): string {
    return this.decoder.decode(this.bytes.subarray(start, end));
  }

  private grow(capacity: number): void {
    const bytes = new Uint8Array(capacity);
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
    this.capacity = capacity;
  }
}

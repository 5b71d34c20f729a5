// The text of a function's body is built in one buffer of bytes, in which each new expression copies its parts.
import {
  AsciiBuffer,
  holeAfter,
  PIECE_STEP,
  parseStencil,
  type Stencil,
  stamp,
  writeAscii,
  writeDecimal,
} from "@shaderlift/ir/backend";

/** A stretch of that buffer: twice its number, plus one if it is to be copied in parentheses. It lasts for one function. */
export type Text = number & { readonly brand: "Text" };

export const EMPTY = 0 as Text;

enum Ascii {
  LineFeed = 0x0a,
  Open = 0x28,
  Close = 0x29,
  Semicolon = 0x3b,
}

/** There is always this much room, which is more than any pattern takes of its own. */
const SLACK = 4096;
const HOLES = ["", "$a", "$b", "$c", "", "#a", "#b", "#c"];
const FIRST_NUMBER = 4;
/** Eight of them, as one number. */
const SPACES = /* @__PURE__ */ new DataView(new Uint8Array(8).fill(0x20).buffer).getFloat64(0);

/** Text with holes. */
export type Pattern = Stencil;

/** `$a`, `$b` and `$c` each take a `Text`, and `#a`, `#b` and `#c` a number that is not negative. */
export function pattern(source: string): Pattern {
  return parseStencil(source, /([$#][abc])/, (hole) => HOLES.indexOf(hole));
}

const buffer = new AsciiBuffer();
const encoder = new TextEncoder();

/** Like that buffer's arrays, `bounds` starts large so that it stays a constant. */
class Stretches {
  /** Number n runs from entry n to the next. */
  bounds = new Int32Array(1 << 19);
  count = 1;
  /** Of the one in the making. */
  end = 0;
}

const pad = new Stretches();

/** Forgets every text. */
export function clearTexts(): void {
  pad.end = 0;
  pad.count = 1;
}

function reserve(end: number): void {
  buffer.reserve((end + SLACK) | 0);
}

function growBounds(): void {
  const bounds = new Int32Array(2 * pad.bounds.length);
  bounds.set(pad.bounds);
  pad.bounds = bounds;
}

/** It copies too much, so that most texts take one turn. */
function copy(to: number, from: number, length: number): void {
  const { view } = buffer;
  let done = 0;
  do {
    view.setFloat64((to + done) | 0, view.getFloat64((from + done) | 0, true), true);
    view.setFloat64((to + done + 8) | 0, view.getFloat64((from + done + 8) | 0, true), true);
    done = (done + 16) | 0;
  } while (done < length);
}

/** Copies a text to an offset, and gives the offset after it. */
function put(at: number, text: Text): number {
  if (text & 1) return putEnclosed(at, (text - 1) as Text);
  const start = pad.bounds[text >> 1];
  const length = (pad.bounds[((text >> 1) + 1) | 0] - start) | 0;
  const end = (at + length) | 0;
  reserve(end);
  copy(at, start, length);
  return end;
}

function putEnclosed(at: number, text: Text): number {
  buffer.bytes[at] = Ascii.Open;
  const end = put(at + 1, text);
  buffer.bytes[end] = Ascii.Close;
  return end + 1;
}

/** What has been added since the last text was made. */
export function closeText(): Text {
  const { count } = pad;
  reserve(pad.end);
  if (count + 1 === pad.bounds.length) growBounds();
  pad.bounds[count + 1] = pad.end;
  pad.count = count + 1;
  return (count << 1) as Text;
}

export function addText(text: Text): void {
  pad.end = put(pad.end, text);
}

export function addPart(text: Text, from: number, to: number = lengthOf(text)): void {
  reserve(pad.end + to - from);
  copy(pad.end, pad.bounds[text >> 1] + from, to - from);
  pad.end += to - from;
}

export function addString(string: string): void {
  reserve(pad.end + string.length);
  pad.end = writeAscii(buffer.bytes, pad.end, string);
}

/** For a long string, or a sum of many. */
export function addLongString(string: string): void {
  reserve(pad.end + string.length);
  pad.end += encoder.encodeInto(string, buffer.bytes.subarray(pad.end)).written;
}

/** Ends a line, with a semicolon if `semicolons` is 1, and adds the next after so many spaces. */
export function addLine(semicolons: number, spaces: number, text: Text): void {
  const start = (pad.end + semicolons + 1) | 0;
  reserve(start + spaces);
  buffer.bytes[pad.end] = Ascii.Semicolon;
  buffer.bytes[start - 1] = Ascii.LineFeed;
  for (let done = 0; done < spaces; done += 8) buffer.view.setFloat64(start + done, SPACES, true);
  pad.end = put((start + spaces) | 0, text);
}

export function lengthOf(text: Text): number {
  return pad.bounds[(text >> 1) + 1] - pad.bounds[text >> 1];
}

export function charAt(text: Text, index: number): number {
  return buffer.bytes[pad.bounds[text >> 1] + index];
}

/** Whether two texts agree in their first characters. */
export function startAlike(first: Text, second: Text, length: number): boolean {
  if (lengthOf(first) < length || lengthOf(second) < length) return false;
  for (let at = 0; at < length; at++) if (charAt(first, at) !== charAt(second, at)) return false;
  return true;
}

export function stringOf(text: Text): string {
  return buffer.decode(pad.bounds[text >> 1], pad.bounds[(text >> 1) + 1]);
}

/** A pattern with its holes filled. */
export function fill(pattern: Pattern, a: number = EMPTY, b: number = EMPTY, c: number = EMPTY): Text {
  let at = pad.end;
  for (let piece = 0; piece < pattern.length; piece += PIECE_STEP) {
    const hole = holeAfter(pattern, piece);
    at = stamp(pattern, piece, buffer.view, at);
    if (hole === 0) continue;
    const filling = (hole & 3) === 1 ? a : (hole & 3) === 2 ? b : c;
    at = hole < FIRST_NUMBER ? put(at, filling as Text) : writeDecimal(buffer.bytes, at, filling);
  }
  pad.end = at;
  return closeText();
}

/** A tag that does the same for a template literal. It is slower, since it copies strings a character at a time. */
export function code(parts: TemplateStringsArray, ...holes: readonly (Text | string)[]): Text {
  for (let at = 0; at < holes.length; at++) {
    const hole = holes[at];
    addString(parts[at]);
    if (typeof hole === "string") addString(hole);
    else addText(hole);
  }
  return textOf(parts[holes.length]);
}

/** The string must be ASCII. */
export function textOf(string: string): Text {
  addString(string);
  return closeText();
}

export function extended(text: Text, ending: string): Text {
  addText(text);
  return textOf(ending);
}

export const ASSIGNMENT: Pattern = pattern("$a = $b");

export function listed(parts: readonly Text[], separator = ", "): Text {
  for (let at = 0; at < parts.length; at++) {
    if (at > 0) addString(separator);
    addText(parts[at]);
  }
  return closeText();
}

import { Format } from "../spec/format.ts";
import type { Spv } from "../spec/opcodes.ts";

/** Free words that a section keeps, so that one check covers a whole `put`. */
const SLACK = 8;

/** A run of instructions in storage that is kept from one module to the next. */
export class Section {
  words = new Uint32Array(256);
  length = 0;
  /** Where the latest instruction starts. */
  private latest = 0;

  put(op: Spv, a?: number, b?: number, c?: number, d?: number, e?: number, f?: number): void {
    const start = this.length;
    if (start + SLACK > this.words.length) this.grow();
    const { words } = this;
    let at = start + 1;
    if (a !== undefined) words[at++] = a | 0;
    if (b !== undefined) words[at++] = b | 0;
    if (c !== undefined) words[at++] = c | 0;
    if (d !== undefined) words[at++] = d | 0;
    if (e !== undefined) words[at++] = e | 0;
    if (f !== undefined) words[at++] = f | 0;
    words[start] = ((at - start) << Format.LengthShift) | op;
    this.latest = start;
    this.length = at;
  }

  /** Adds an operand to the latest instruction. */
  append(word: number): void {
    if (this.length === this.words.length) this.grow();
    this.words[this.latest] += 1 << Format.LengthShift;
    this.words[this.length++] = word | 0;
  }

  appendAll(words: readonly number[]): void {
    for (let index = 0; index < words.length; index++) this.append(words[index]);
  }

  /** Copies the section into a module, and gives where it ends there. */
  copyTo(target: Uint32Array, start: number): number {
    const { words, length } = this;
    // Making a view costs as much as copying a few dozen words.
    if (length > 48) target.set(words.subarray(0, length), start);
    else for (let index = 0; index < length; index++) target[start + index] = words[index];
    return start + length;
  }

  private grow(): void {
    const larger = new Uint32Array(this.words.length * 2);
    larger.set(this.words);
    this.words = larger;
  }
}

/** The words of a literal string: UTF-8, ended by a zero byte. */
export function encodeString(text: string): number[] {
  const bytes = new TextEncoder().encode(text);
  const words: number[] = new Array((bytes.length >> 2) + 1).fill(0);
  bytes.forEach((byte, index) => {
    words[index >> 2] |= byte << (8 * (index & 3));
  });
  return words;
}

// LZX as Microsoft's cabinet format specifies it, with the 64 KiB window that XNA uses.
import { ShaderError } from "@shaderlift/ir";

export interface LzxFrame {
  readonly packed: Uint8Array;
  /** What it unpacks to. */
  readonly bytes: number;
}

enum BlockType {
  Verbatim = 1,
  Aligned = 2,
  Stored = 3,
}

const LITERALS = 256;
const POSITION_SLOTS = 32;
const LONG_LENGTHS = 249;
const MIN_MATCH = 2;
const MAX_CODE_BITS = 16;

function corrupt(): ShaderError {
  return new ShaderError("malformed", "the LZX data is corrupt");
}

/** Little-endian 16-bit words, each read from its highest bit down. */
class BitReader {
  private at = 0;
  private word = 0;
  private left = 0;

  constructor(private readonly bytes: Uint8Array) {}

  bit(): number {
    if (this.left === 0) {
      this.word = this.byte() | (this.byte() << 8);
      this.left = 16;
    }
    return (this.word >> --this.left) & 1;
  }

  bits(count: number): number {
    let value = 0;
    for (let read = 0; read < count; read++) value = (value << 1) | this.bit();
    return value;
  }

  /** Skips from 1 to 16 bits, up to the end of a word. */
  align(): void {
    this.bit();
    this.left = 0;
  }

  byte(): number {
    if (this.at >= this.bytes.length) throw corrupt();
    return this.bytes[this.at++];
  }

  get isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }
}

/** A canonical Huffman code. */
class Code {
  /** By length. */
  private readonly counts = new Uint16Array(MAX_CODE_BITS + 1);
  /** In the order of their codes. */
  private readonly symbols: number[];

  constructor(lengths: readonly number[]) {
    for (const length of lengths) this.counts[length]++;
    this.symbols = [...lengths.keys()].filter((symbol) => lengths[symbol]).sort((a, b) => lengths[a] - lengths[b]);
  }

  read(input: BitReader): number {
    for (let length = 1, rank = 0, shorter = 0; length <= MAX_CODE_BITS; length++) {
      rank = 2 * rank + input.bit();
      if (rank < this.counts[length]) return this.symbols[shorter + rank];
      rank -= this.counts[length];
      shorter += this.counts[length];
    }
    throw corrupt();
  }
}

function readCode(input: BitReader, symbols: number, bits: number): Code {
  return new Code(Array.from({ length: symbols }, () => input.bits(bits)));
}

/** Code lengths come as differences from those of the block before, under a small code of their own. */
function updateLengths(input: BitReader, lengths: number[], start: number, end: number): void {
  const code = readCode(input, 20, 4);
  for (let at = start; at < end; ) {
    const symbol = code.read(input);
    const run = symbol < 17 ? 1 : symbol === 18 ? 20 + input.bits(5) : 4 + input.bits(symbol === 17 ? 4 : 1);
    const difference = symbol === 19 ? code.read(input) : symbol;
    lengths.fill(difference > 16 ? 0 : (lengths[at] + 17 - difference) % 17, at, Math.min(at + run, end));
    at += run;
  }
}

class Decoder {
  private position = 0;
  private type: BlockType | undefined;
  private blockBytes = 0;
  private blockEnd = 0;
  private recentOffsets = [1, 1, 1];
  private readonly mainLengths = Array.from({ length: LITERALS + 8 * POSITION_SLOTS }, () => 0);
  private readonly longLengths = Array.from({ length: LONG_LENGTHS }, () => 0);
  private main = new Code([]);
  private long = this.main;
  private aligned = this.main;
  private owesPadding = false;

  constructor(private readonly output: Uint8Array) {}

  frame({ packed, bytes }: LzxFrame): void {
    const input = new BitReader(packed);
    const end = this.position + bytes;
    // The first bit asks for the translation of x86 calls, which XNA never does.
    if (this.position === 0 && input.bit()) throw new ShaderError("unsupported", "the LZX data translates x86 calls");
    while (this.position < end) {
      this.skipPadding(input);
      if (this.position === this.blockEnd) this.beginBlock(input);
      const stop = Math.min(end, this.blockEnd);
      if (this.type === BlockType.Stored) {
        while (this.position < stop) this.output[this.position++] = input.byte();
        this.owesPadding = stop === this.blockEnd && this.blockBytes % 2 === 1;
      } else while (this.position < stop) this.token(input, stop);
    }
    this.skipPadding(input);
  }

  /** A stored block of odd size is followed by a byte, which may fall in the next frame. */
  private skipPadding(input: BitReader): void {
    if (!this.owesPadding || input.isAtEnd) return;
    input.byte();
    this.owesPadding = false;
  }

  private beginBlock(input: BitReader): void {
    this.type = input.bits(3);
    this.blockBytes = input.bits(24);
    this.blockEnd += this.blockBytes;
    if (this.type < BlockType.Verbatim || this.type > BlockType.Stored || this.blockBytes === 0) throw corrupt();
    if (this.type === BlockType.Stored) {
      input.align();
      this.recentOffsets = [0, 1, 2].map(() =>
        [0, 8, 16, 24].reduce((word, shift) => word | (input.byte() << shift), 0),
      );
      return;
    }
    if (this.type === BlockType.Aligned) this.aligned = readCode(input, 8, 3);
    updateLengths(input, this.mainLengths, 0, LITERALS);
    updateLengths(input, this.mainLengths, LITERALS, this.mainLengths.length);
    updateLengths(input, this.longLengths, 0, LONG_LENGTHS);
    this.main = new Code(this.mainLengths);
    this.long = new Code(this.longLengths);
  }

  /** A literal or a match. */
  private token(input: BitReader, stop: number): void {
    const { output } = this;
    const symbol = this.main.read(input);
    if (symbol < LITERALS) {
      output[this.position++] = symbol;
      return;
    }
    const short = symbol & 7;
    const end = this.position + MIN_MATCH + short + (short === 7 ? this.long.read(input) : 0);
    const offset = this.offset(input, (symbol - LITERALS) >> 3);
    if (offset < 1 || offset > this.position || end > stop) throw corrupt();
    for (; this.position < end; this.position++) output[this.position] = output[this.position - offset];
  }

  /** The first three slots repeat a recent offset. From there on, each pair of slots doubles the range. */
  private offset(input: BitReader, slot: number): number {
    const recent = this.recentOffsets;
    if (slot < 3) {
      [recent[0], recent[slot]] = [recent[slot], recent[0]];
      return recent[0];
    }
    const bits = (slot >> 1) - 1;
    const endsInCode = this.type === BlockType.Aligned && bits >= 3;
    const extra = endsInCode ? (input.bits(bits - 3) << 3) | this.aligned.read(input) : input.bits(bits);
    recent.pop();
    recent.unshift(((2 + (slot & 1)) << bits) + extra - 2);
    return recent[0];
  }
}

export function decompressLzx(frames: readonly LzxFrame[]): Uint8Array {
  const output = new Uint8Array(frames.reduce((total, { bytes }) => total + bytes, 0));
  const decoder = new Decoder(output);
  for (const frame of frames) decoder.frame(frame);
  return output;
}

import { hexDigits } from "@shaderlift/ir/frontend";
import type { Bits } from "../grammar.ts";
import { Instruction } from "../instruction.ts";
import { Mnemonic } from "../mnemonics.ts";

/** An instruction's 64 bits, then its 21 bits of the scheduling word, each as an int32. */
export class Word {
  constructor(
    public low = 0,
    public high = 0,
    public control = 0,
  ) {}
}

/** `Bits` with nothing left out, and what follows from them worked out once. */
export class Span {
  /** With the top bit. */
  readonly width: number;
  /** How many values it can hold. */
  readonly range: number;
  /** What one unit of it stands for. */
  readonly step: number;
  readonly signed: boolean;
  readonly flip: number;
  readonly mask = new Word();
  private readonly at: number;
  /** Ones for the bits from `at` on, which is all but the top one. */
  private readonly run: number;
  /** The top bit in the high word, or 0. */
  private readonly top: number;

  constructor({ at, width, top, signed = false, scale = 0, flip = 0 }: Bits) {
    this.width = top === undefined ? width : width + 1;
    this.range = 2 ** this.width;
    this.step = 1 << scale;
    this.signed = signed;
    this.flip = flip;
    this.at = at;
    this.run = (2 ** width - 1) | 0;
    this.top = top === undefined ? 0 : 1 << top;
    this.place(this.range - 1, this.mask);
  }

  /** The bits as they are stored, without sign or scale. Shift counts wrap at 32. */
  load({ low, high, control }: Word): number {
    const { at, run } = this;
    const bits = at < 32 ? (low >>> at) | ((high << 1) << ~at) : (at < 64 ? high : control) >>> at;
    return ((bits & run) | (high & this.top ? run + 1 : 0)) >>> 0;
  }

  /** Leaves `word` with only these bits, holding `stored`. */
  place(stored: number, word: Word): Word {
    const { at, run } = this;
    const bits = stored & run;
    word.low = at < 32 ? bits << at : 0;
    word.high = (at < 32 ? (bits >>> 1) >>> ~at : at < 64 ? bits << at : 0) | (stored > run ? this.top : 0);
    word.control = at < 64 ? 0 : bits << at;
    return word;
  }
}

const cursor = /* @__PURE__ */ new Instruction();

/** It holds until the next call. */
export function decoded({ low, high }: Word): Instruction {
  cursor.decode(low, high);
  return cursor;
}

export function isValid(word: Word): boolean {
  return decoded(word).mnemonic !== Mnemonic.Invalid;
}

export function hex64({ low, high }: Word): string {
  return `0x${hexDigits(high, 8)}${hexDigits(low, 8)}`;
}

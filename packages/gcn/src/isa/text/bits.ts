import { hexDigits } from "@shaderlift/ir/frontend";
import { bitsOf, type Field } from "../fields.ts";

export const largest = (field: Field): number => bitsOf(-1, field & ~0xff);

export const hex = (value: number): string => `0x${hexDigits(value)}`;

/** The words of one instruction. A literal or an SDWA word is the second. */
export class Bits {
  constructor(readonly words: number[]) {}

  get(field: Field): number {
    return bitsOf(this.word((field >> 5) & 1), field);
  }

  set(field: Field, value: number): void {
    const index = (field >> 5) & 1;
    this.words[index] = (this.word(index) & ~(largest(field) << field)) | (value << field);
  }

  private word(index: number): number {
    return index < this.words.length ? this.words[index] : 0;
  }
}

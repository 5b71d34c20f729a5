import { bitsOf, type Field } from "../fields.ts";

export const largest = (field: Field): number => bitsOf(-1, field & ~0xff);

export const hex = (value: number): string => `0x${(value >>> 0).toString(16)}`;

/** The words of one instruction. A literal or an SDWA word is the second. */
export class Bits {
  constructor(readonly words: number[]) {}

  get(field: Field): number {
    return bitsOf(this.words[(field >> 5) & 1] ?? 0, field);
  }

  set(field: Field, value: number): void {
    const index = (field >> 5) & 1;
    this.words[index] = ((this.words[index] ?? 0) & ~(largest(field) << field)) | (value << field);
  }
}

// The text side holds an instruction as one BigInt: its 64 bits, then its 21 bits of the scheduling word.

import { highWord, lowWord } from "@shaderlift/ir";
import type { Bits } from "../grammar.ts";
import { Instruction } from "../instruction.ts";
import { Mnemonic } from "../mnemonics.ts";

export function widthOf({ width, top }: Bits): number {
  return top === undefined ? width : width + 1;
}

/** The bits as they are stored, without sign or scale. */
export function load(word: bigint, { at, width, top }: Bits): number {
  const stored = Number(BigInt.asUintN(width, word >> BigInt(at)));
  return top === undefined ? stored : stored + Number((word >> BigInt(top)) & 1n) * 2 ** width;
}

/** A word with only these bits, holding `stored`. */
export function place(stored: number, { at, width, top }: Bits): bigint {
  const word = BigInt(stored % 2 ** width) << BigInt(at);
  return top !== undefined && stored >= 2 ** width ? word | (1n << BigInt(top)) : word;
}

export function decoded(word: bigint): Instruction {
  const instruction = new Instruction();
  instruction.decode(lowWord(word), highWord(word));
  return instruction;
}

export function isValid(word: bigint): boolean {
  return decoded(word).mnemonic !== Mnemonic.Invalid;
}

export function hex64(word: bigint): string {
  return `0x${BigInt.asUintN(64, word).toString(16).padStart(16, "0")}`;
}

import { f32Bits, f32Value, shortestFloat } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";

export const NOTATIONS = ["float", "int", "hex"] as const;

/** A way to show 32 bits. */
export type Notation = (typeof NOTATIONS)[number];

export function hex(value: number, digits: number): string {
  return (value >>> 0).toString(16).padStart(digits, "0");
}

export function formatWord(word: number, notation: Notation): string {
  if (notation !== "float") return notation === "hex" ? hex(word, 8) : String(word | 0);
  const value = f32Value(word);
  return Number.isFinite(value) ? shortestFloat(value, Type.F32) : String(value);
}

/** Gives `undefined` for text that is no word in this notation. */
export function parseWord(typed: string, notation: Notation): number | undefined {
  const text = typed.trim();
  if (notation === "hex" || /^0x/i.test(text)) {
    return /^(0x)?[\da-f]{1,8}$/i.test(text) ? Number.parseInt(text, 16) | 0 : undefined;
  }
  const value = text === "" ? Number.NaN : Number(text);
  if (notation === "float") return Number.isNaN(value) && !/^nan$/i.test(text) ? undefined : f32Bits(value);
  return Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32 ? value | 0 : undefined;
}

function looksLikeFloat(word: number): boolean {
  const magnitude = Math.abs(f32Value(word));
  return magnitude > 1e-12 && magnitude < 1e12;
}

/** Float if most of the words that are not zero have a float's usual magnitude. */
export function likelyNotation(words: Int32Array): Notation {
  const used = words.subarray(0, 4096).filter((word) => word !== 0);
  return 2 * used.filter(looksLikeFloat).length > used.length ? "float" : "int";
}

/** A copy, padded to whole words. */
export function wordsOf(bytes: Uint8Array): Int32Array<ArrayBuffer> {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  return words;
}

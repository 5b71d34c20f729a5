import type { Program } from "@shaderlift/ir";
import type { Op } from "@shaderlift/ir/opcodes";
import { assembleXenos, liftXenos, type XenosState } from "../src/index.ts";

export const lift = (text: string, state?: XenosState): Program => liftXenos(assembleXenos(text), state);

export const words = (values: readonly number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
export const bigWords = (values: readonly number[]): Uint8Array => swapped(words(values));
export const swapped = (bytes: Uint8Array): Uint8Array => bytes.map((_, at) => bytes[at ^ 3]);

export function join(...parts: (Uint8Array | readonly number[] | string)[]): Uint8Array {
  return Uint8Array.from(parts.flatMap((part) => [...(typeof part === "string" ? Buffer.from(part, "latin1") : part)]));
}

export function count(program: Program, op: Op): number {
  let found = 0;
  for (let value = program.start; value < program.end; value++) if (program.op(value) === op) found++;
  return found;
}

/** A vertex shader whose position is r1 after some slots. */
export const vertex = (slots: string): string => `exec\n${slots}\nalloc position\nexece\nmax oPos, r1, r1`;

import type { Program } from "@shaderlift/ir";
import { bytesOf } from "@shaderlift/testing";
import { assembleXenos, liftXenos, type XenosState } from "../src/index.ts";

export const lift = (text: string, state?: XenosState): Program => liftXenos(assembleXenos(text), state);

export const bigWords = (values: readonly number[]): Uint8Array => swapped(bytesOf(values));
export const swapped = (bytes: Uint8Array): Uint8Array => bytes.map((_, at) => bytes[at ^ 3]);

export function join(...parts: (Uint8Array | readonly number[] | string)[]): Uint8Array {
  return Uint8Array.from(parts.flatMap((part) => [...(typeof part === "string" ? Buffer.from(part, "latin1") : part)]));
}

/** A vertex shader whose position is r1 after some slots. */
export const vertex = (slots: string): string => `exec\n${slots}\nalloc position\nexece\nmax oPos, r1, r1`;

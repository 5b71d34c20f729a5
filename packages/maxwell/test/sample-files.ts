// A small file of each container that no fixture has.

import { bytesOf } from "@shaderlift/testing";
import { assembleMaxwell } from "../src/index.ts";
import { headerOf } from "./header.ts";

export const CODE = assembleMaxwell("MOV R0, c[0x1][0x4]; EXIT; end: BRA end;");
export const HEADER = headerOf("fragment", { 72: 1 });

/** A file from its parts by offset. A number is a word. */
function layOut(size: number, parts: Record<number, number | string | Uint8Array>): Uint8Array {
  const bytes = new Uint8Array(size);
  for (const [offset, part] of Object.entries(parts)) {
    bytes.set(
      typeof part === "number" ? bytesOf([part]) : typeof part === "string" ? new TextEncoder().encode(part) : part,
      Number(offset),
    );
  }
  return bytes;
}

export const NVN_CODE = layOut(0x200, { 0: 0x1234_5678, 48: HEADER, 128: CODE, 256: bytesOf([5, 6]) });
export const NVN_CONTROL = layOut(0x800, {
  0: 0x9876_1234,
  1784: 80 + CODE.length,
  1788: 8,
  1792: 0x100,
  1800: 0x30,
  1812: 1,
  1816: 1,
});
/** The first variation is source text alone, and the second has a fragment stage. */
export const BNSH = layOut(0xe00, {
  0: "BNSH",
  20: 0x60 << 16,
  28: 0xe00,
  96: "grsc",
  124: 2,
  128: 0x100,
  336: 0x200,
  552: 0x300,
  776: 0x600,
  784: 0x400,
  792: NVN_CODE.length,
  796: NVN_CONTROL.length,
  1024: NVN_CODE,
  1536: NVN_CONTROL,
});
export const BFSHA = layOut(0x2000, { 0: "FSHA    ", 256: BNSH, 4096: BNSH });
export const DUMP = layOut(80 + CODE.length, { 0: HEADER, 80: CODE });

/** A DKSH file whose programs each pass on their position. */
export function dkshOf(...stages: ("vertex" | "tessEval")[]): Uint8Array {
  const code = assembleMaxwell("MOV32I R0, 0x3f800000; AST a[0x74], R0; EXIT; end: BRA end;");
  const parts = stages.flatMap((stage, index) => [
    [0x40 + 64 * index, bytesOf([stage === "vertex" ? 0 : 4, 0x100 * index + 0x30])],
    [0x230 + 0x100 * index, headerOf(stage, { 53: 0xf0 })],
    [0x280 + 0x100 * index, code],
  ]);
  const size = 0x100 * stages.length;
  return layOut(0x200 + size, {
    0: "DKSH",
    8: 0x200,
    12: size,
    16: 0x40,
    20: stages.length,
    ...Object.fromEntries(parts),
  });
}

export const SAMPLE_FILES = [NVN_CODE, BNSH, BFSHA, DUMP];

// A small file of each container that no fixture has.

import { bytesOf } from "@shaderlift/testing";
import { assembleGcn } from "../src/index.ts";

const ascii = (text: string): number[] => [...new TextEncoder().encode(text)];
export const words = (...values: number[]): number[] => [...bytesOf(values)];

export const code = assembleGcn("s_mov_b32 vcc_hi, lit(2)\ns_endpgm");
const SLOTS = [0x12, 0, 0, 0, 2, 3, 8, 0];
/** A vertex shader's code, its two input usage slots, a usage mask and the footer. */
export const inMemory = Uint8Array.of(
  ...code,
  ...SLOTS,
  ...words(0),
  ...ascii("OrbShdr\x07"),
  ...words((12 << 8) | (1 << 2), 0x201, 0, 0, 0),
);

const stageHeader = [
  ...words((2 << 24) | inMemory.length, 0, 0, 0, 0xc0001, 24, 2, 4, 0, 0x201),
  ...SLOTS,
  5,
  4,
  3,
  0,
  15,
  1,
  16,
  0,
];
const block = [...ascii("Shdr"), ...words(0, ((stageHeader.length / 4) << 8) | 1, 0), ...stageHeader, ...inMemory];
const reflection = [...words(1, 0, 0, 0, 0, 0, 0), ...words(3, 16, 0x416, 0, 0, 4), ...ascii("camera\0")];
export const sb = Uint8Array.of(...words(0, 0, 0, 0, block.length, 0, 0, 0, 0), ...block, ...reflection);
export const gles = Uint8Array.of(
  0x71,
  0xbc,
  0x91,
  0xe8,
  ...words(0, 0, 5),
  ...ascii("void;"),
  ...words(sb.length),
  ...sb,
);

export const SAMPLE_FILES = [inMemory, sb, gles];

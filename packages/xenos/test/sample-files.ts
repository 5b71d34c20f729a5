// A small file of each container that no fixture has.

import { bytesOf } from "@shaderlift/testing";
import { assembleXenos } from "../src/index.ts";
import { bigWords, join } from "./support.ts";

export const CODE = assembleXenos(`exec
  vfetch_full r1, r0.x, vf0
alloc position
exece
  mad oPos, r1, c4, c255
  max o0, r1, r1`);

const CONSTANT_TABLE = join(bigWords([0, 28, 0, 0, 1, 28, 0, 0, 48, 0x2_0004, 0x1_0000, 0, 0]), "scale\0\0\0");
const LITERAL_TABLE = bigWords([0, 0, 0, 0, 24, 0xff_0004, 0, 0, 0x2324_0001, 0x01_0203, 0]);
// One element, COLOR1 in slot 2, and one interpolator, TEXCOORD3 in o0.
const RECORD = bigWords([16, CODE.length, 0, 0, 0, 1 << 5, 0, 1, 0, 0x1_a002, 0xf053]);
export const LITERALS = [0x3f80_0000, 0x4000_0000, 0x4040_0000, 0x4080_0000];

function container(): Uint8Array {
  const literalsAt = 36 + CONSTANT_TABLE.length;
  const recordAt = literalsAt + LITERAL_TABLE.length;
  const header = [0x102a_1101, recordAt + RECORD.length, 16 + CODE.length, 0, 36, literalsAt, recordAt, 0, 0];
  return join(bigWords(header), CONSTANT_TABLE, LITERAL_TABLE, RECORD, bigWords(LITERALS), CODE);
}

export const CONTAINER = container();
export const EFFECT = join(bigWords([0xfeff_0901, 0x102a_1100, CONTAINER.length]), CONTAINER);

export function xnb(flags: number, body: Uint8Array): Uint8Array {
  return join("XNBx\x05", [flags], bytesOf([10 + body.length]), body);
}

/** LZX's bit stream, from values and their widths. */
function bitStream(...fields: [value: number, bits: number][]): Uint8Array {
  const digits = fields.map(([value, bits]) => value.toString(2).padStart(bits, "0")).join("");
  const halves = (digits.match(/.{1,16}/g) ?? []).map((half) => Number.parseInt(half.padEnd(16, "0"), 2));
  return new Uint8Array(Uint16Array.from(halves).buffer);
}

const STORED = join(bitStream([0, 1], [3, 3], [EFFECT.length, 24]), bytesOf([1, 1, 1]), EFFECT);
const half = (value: number): number[] => [value >> 8, value & 255];
export const PACKED_XNB = xnb(
  0x80,
  join(bytesOf([EFFECT.length]), [0xff], half(EFFECT.length), half(STORED.length), STORED),
);
export const CACHE = join("XESH\x20\x20\x12\x19", bytesOf([2, 1, CODE.length / 4]), CODE);

// Under this code for lengths, a 0 bit leaves one at 0 and a 1 bit makes it 2.
const lengths = (size: number, used: number[]): [number, number][] => [
  ...Array.from({ length: 20 }, (_, symbol): [number, number] => [symbol === 0 || symbol === 15 ? 1 : 0, 4]),
  ...Array.from({ length: size }, (_, symbol): [number, number] => [Number(used.includes(symbol)), 1]),
];
const [a, b, repeatThree, fourFromSlotFour] = [0, 1, 2, 3].map((code): [number, number] => [code, 2]);
const tables = [...lengths(256, [97, 98]), ...lengths(256, [1, 4 * 8 + 2]), ...lengths(249, [])];
export const CODED = bitStream([0, 1], [1, 3], [11, 24], ...tables, a, b, b, fourFromSlotFour, [1, 1], a, repeatThree);
const CODED_XNB = xnb(0x80, join(bytesOf([11]), [0xff], half(11), half(CODED.length), CODED));

export const SAMPLE_FILES = [CONTAINER, EFFECT, xnb(0, EFFECT), PACKED_XNB, CODED_XNB, CACHE];

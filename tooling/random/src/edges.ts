import { pick, type Random } from "@shaderlift/testing";

const INTEGERS = [0, 1, 2, 3, 7, 8, 16, 31, 32, 33, 63, 64, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x1_0000];
/** As f32: denormals, the smallest normal, a half, around one, integers at their limits, the largest, infinity and NaN. */
const SINGLES = [
  0, 1, 0x7f_ffff, 0x80_0000, 0x3f00_0000, 0x3f7f_ffff, 0x3f80_0000, 0x3f80_0001, 0x3fc0_0000, 0x4020_0000, 0x477f_e000,
  0x4b00_0000, 0x4eff_ffff, 0x4f00_0000, 0x4f80_0000, 0x5f00_0000, 0x7f7f_ffff, 0x7f80_0000, 0x7fc0_0000, 0x7fff_ffff,
];
const HALVES = [0, 1, 0x3ff, 0x400, 0x3800, 0x3c00, 0x3c01, 0x4100, 0x7bff, 0x7c00, 0x7e00];
const DOUBLE_HIGHS = [
  0xf_ffff, 0x10_0000, 0x3810_0000, 0x3ff0_0000, 0x41e0_0000, 0x43e0_0000, 0x7fef_ffff, 0x7ff0_0000,
];

/** A word that is likely to be a corner for integers, or for floats of some width. */
export function edgeWord(random: Random): number {
  const sign = random(2) << 31;
  const half = (): number => pick(random, HALVES) | (random(2) << 15);
  switch (random(10)) {
    case 0:
    case 1:
      return pick(random, INTEGERS);
    case 2:
      return -pick(random, INTEGERS) >>> 0;
    case 3:
    case 4:
      return (pick(random, SINGLES) ^ sign) >>> 0;
    case 5:
      return (half() | (half() << 16)) >>> 0;
    case 6:
      return (pick(random, DOUBLE_HIGHS) ^ sign) >>> 0;
    case 7:
      return (sign | ((120 + random(16)) << 23) | ((random(2 ** 23) << random(23)) & 0x7f_ffff)) >>> 0;
    case 8:
      return (((1 << random(32)) - random(2)) ^ -random(2)) >>> 0;
    default:
      return random();
  }
}

export function edgeBytes(random: Random, words: number): Uint8Array {
  return new Uint8Array(new Uint32Array(words).map(() => edgeWord(random)).buffer);
}

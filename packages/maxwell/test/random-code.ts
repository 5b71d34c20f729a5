import { seeded } from "@shaderlift/testing";

/** Gives 64 random bits at each call. */
export type RandomBits = () => bigint;

export function seededBits(seed: number): RandomBits {
  const random = seeded(seed);
  return () => (BigInt(random()) << 32n) | BigInt(random());
}

const FIELD_STARTS = [0n, 8n, 20n, 28n, 39n];

/** Random bits with a few runs of zeros and ones, since RZ, PT and 0 are where the special cases are. */
function operands(random: RandomBits): bigint {
  let word = [0n, random(), random()][Number(random() % 3n)];
  for (let runs = random() % 8n; runs > 0n; runs--) {
    const start = random() % 2n ? FIELD_STARTS[Number(random() % 5n)] : random() % 60n;
    const run = ((1n << (random() % 2n ? 8n : random() % 33n)) - 1n) << start;
    word = random() % 2n ? word | run : word & ~run;
  }
  // nvdisasm takes a word with nothing below its top bit for damage, and stops.
  return BigInt.asUintN(48, word) === 0n ? 1n : BigInt.asUintN(64, word);
}

/** Code with one instruction for each pattern of the top 16 bits, and random reuse hints. Takes a multiple of three. */
export function randomCode(patterns: readonly { opcode: number; mask: number }[], random: RandomBits): Uint8Array {
  const words: bigint[] = [];
  for (const { opcode, mask } of patterns) {
    if (words.length % 4 === 0) words.push(0x001fbc00fde007efn | (random() & 0x3800_01c0_000e_0000n));
    words.push((operands(random) & ~(BigInt(mask) << 48n)) | (BigInt(opcode) << 48n));
  }
  return new Uint8Array(BigUint64Array.from(words).buffer);
}

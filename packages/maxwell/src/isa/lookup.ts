import { ENCODINGS } from "./table/index.ts";

/** Every encoding is told apart by this many of an instruction's top bits. */
const KEY_BITS = 14;

const NUMBERS = buildNumbers();

function buildNumbers(): Uint16Array {
  const table = new Uint16Array(1 << KEY_BITS);
  ENCODINGS.forEach(({ opcode, mask }, index) => {
    const key = opcode >> (16 - KEY_BITS);
    const fixed = mask >> (16 - KEY_BITS);
    // The free bits below the lowest fixed one make a run; every subset of the other free bits starts one.
    const run = fixed & -fixed;
    const scattered = ~fixed & (table.length - run);
    let subset = 0;
    do {
      table.fill(index + 1, key | subset, (key | subset) + run);
      subset = (subset - scattered) & scattered;
    } while (subset !== 0);
  });
  return table;
}

/** One more than the index in `ENCODINGS` of the instruction with this high word, or 0 if there is none. */
export function encodingNumber(high: number): number {
  return NUMBERS[high >>> (32 - KEY_BITS)];
}

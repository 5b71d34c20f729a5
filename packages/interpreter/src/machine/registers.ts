import { isWide, type Program, type Value } from "@shaderlift/ir";
import { Type } from "@shaderlift/ir/opcodes";

/** Four channels and whether they were resident. */
const TUPLE_ELEMENTS = 5;

/**
 * Where a wave keeps each value. A word has one entry for each lane, a 64-bit value two that lie together, and a tuple
 * a run of words for each element. `NONE` has a place too, which stays zero.
 */
export class RegisterLayout {
  /** The index of each value's first word. All are even, so that half of one indexes 64-bit entries. */
  readonly at: Int32Array;
  readonly size: number;
  /** The words that one run of lanes takes. */
  readonly stride: number;

  constructor(program: Program, width: number) {
    this.stride = width + (width & 1);
    this.at = new Int32Array(program.end);
    let size = 2 * this.stride;
    for (let value = 1 as Value; value < program.end; value++) {
      this.at[value] = size;
      size += runsOf(program.type(value)) * this.stride;
    }
    this.size = size;
  }

  /** The registers of a new wave, with the constants in place. */
  allocate(program: Program): Int32Array {
    const words = new Int32Array(this.size);
    for (let value = 1 as Value; value < program.start; value++) {
      const at = this.at[value];
      const wide = isWide(program.type(value));
      words.fill(program.word(value), at, at + (wide ? 2 : 1) * this.stride);
      if (wide) for (let lane = 0; lane < this.stride; lane++) words[at + 2 * lane + 1] = program.highWord(value);
    }
    return words;
  }
}

/** How many words each lane needs for a value. */
export function runsOf(type: Type): number {
  if (type === Type.Void) return 0;
  return type === Type.Tuple ? TUPLE_ELEMENTS : isWide(type) ? 2 : 1;
}

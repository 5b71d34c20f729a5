import { ShaderError } from "@shaderlift/ir";
import { f32Value } from "@shaderlift/ir/numbers";
import { Slot } from "@shaderlift/ir/opcodes";

const MAX_WORDS = 2 ** 26;

/** The outputs of many vertices, patches or fragments. A slot that was never written reads as zero. */
export class Records {
  count = 0;
  private words = new Int32Array(0);
  /** Each slot's place in a record, or -1. */
  private readonly columns = new Int16Array(Slot.End).fill(-1);

  constructor(
    readonly slots: readonly number[],
    count = 0,
  ) {
    for (const [column, slot] of slots.entries()) this.columns[slot] = column;
    this.append(count);
  }

  has(slot: number): boolean {
    return this.columns[slot] >= 0;
  }

  get(record: number, slot: number): number {
    return this.has(slot) ? (this.words[record * this.slots.length + this.columns[slot]] ?? 0) : 0;
  }

  float(record: number, slot: number): number {
    return f32Value(this.get(record, slot));
  }

  set(record: number, slot: number, word: number): void {
    this.words[record * this.slots.length + this.columns[slot]] = word;
  }

  clear(): void {
    this.words.fill(0);
  }

  /** Adds records of zeros, and gives the first. */
  append(count: number): number {
    this.count += count;
    const needed = this.count * Math.max(this.slots.length, 1);
    if (needed > MAX_WORDS) throw new ShaderError("limit", `a stage's outputs take more than ${4 * MAX_WORDS} bytes`);
    if (needed > this.words.length) {
      const grown = new Int32Array(Math.max(needed, 2 * this.words.length));
      grown.set(this.words);
      this.words = grown;
    }
    return this.count - count;
  }
}

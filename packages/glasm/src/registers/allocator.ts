// A linear scan. The driver allocates real registers afresh, so the aim is only to stay inside its count of names.
import { type Location, locate, Place } from "./location.ts";

/** Registers of one kind. Each is on one list: the free one, or that of the instruction which releases it. */
class Pool {
  count = 0;
  /** The lists hold a register's number plus one, and end in 0. */
  private free = 0;
  private instructions = 0;
  private readonly next: number[] = [0];
  private releasedAt = new Int32Array(0);

  begin(instructions: number): void {
    if (this.releasedAt.length <= instructions) this.releasedAt = new Int32Array(2 * instructions + 2);
    else if (this.count > 0) this.releasedAt.fill(0, 0, this.instructions + 1);
    this.instructions = instructions;
    this.count = this.free = 0;
  }

  /** Keeps the first registers out of use. Call it before any is taken. */
  reserve(count: number): void {
    while (this.next.length <= count) this.next.push(0);
    this.count = Math.max(this.count, count);
  }

  take(until: number): number {
    let entry = this.free;
    if (entry === 0) entry = ++this.count;
    else this.free = this.next[entry];
    this.next[entry] = this.releasedAt[until];
    this.releasedAt[until] = entry;
    return entry - 1;
  }

  release(at: number): void {
    const { next } = this;
    let entry = this.releasedAt[at];
    while (entry !== 0) {
      const following = next[entry];
      next[entry] = this.free;
      this.free = entry;
      entry = following;
    }
  }
}

/** Gives each value a whole register, since loads and atomics deliver only into `.x`. */
export class Allocator {
  readonly words = new Pool();
  readonly longs = new Pool();

  begin(instructions: number): void {
    this.words.begin(instructions);
    this.longs.begin(instructions);
  }

  /** A register that is the caller's until `release` is called for that instruction. */
  take(wide: boolean, until: number): Location {
    return wide ? locate(Place.Long, this.longs.take(until)) : locate(Place.Word, this.words.take(until));
  }

  /** Call it once for each instruction, in order. */
  release(at: number): void {
    this.words.release(at);
    if (this.longs.count > 0) this.longs.release(at);
  }
}

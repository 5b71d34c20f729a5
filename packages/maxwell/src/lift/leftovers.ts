// Only a header says which registers a fragment shader's outputs are in. But a compiler writes no register in vain, so
// without one, those that are written and never read again give the outputs away.
import type { Block } from "@shaderlift/ir/frontend";
import { type FragmentOutputs, TARGET_COUNT } from "../header.ts";
import { type Instruction, RZ } from "../isa/index.ts";

enum Use {
  None,
  Written,
  Read,
}

/** Follows the registers through a translation. */
export class Leftovers {
  private readonly latest = new Array<Use>(RZ).fill(Use.None);
  /** In a loop, the registers that it has read. What it writes to them is for its next turn. */
  private readInLoop: Set<number> | undefined = undefined;

  constructor(private readonly i: Instruction) {}

  enter(block: Block): void {
    this.readInLoop = block.isInLoop ? (this.readInLoop ?? new Set()) : undefined;
  }

  noteRead(register: number): void {
    if (this.latest[register] === Use.Written) this.latest[register] = Use.Read;
    // A running sum is read only to be written.
    if (register !== this.i.rd) this.readInLoop?.add(register);
  }

  noteWrite(register: number): void {
    this.latest[register] = this.readInLoop?.has(register) ? Use.Read : Use.Written;
  }

  /** Each target takes four registers, from R0 on. The depth follows them after one for the sample mask. */
  outputs(): FragmentOutputs {
    const { latest } = this;
    const isLeft = (register: number): boolean => latest[register] === Use.Written;
    for (let targets = 0; ; targets++) {
      const first = 4 * targets;
      const hasColor = isLeft(first) || isLeft(first + 2) || isLeft(first + 3);
      // The first target's second component may well be computed from its first.
      const depth = !hasColor && isLeft(first + 1) && (targets > 0 || latest[first] === Use.None);
      if (depth || targets === TARGET_COUNT || (targets > 0 && !hasColor)) return { targets, depth };
    }
  }
}

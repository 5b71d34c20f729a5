import { ShaderError } from "../errors.ts";
import { Limit } from "../limits.ts";
import type { Value } from "../program/layout.ts";
import { VariableSet } from "./variable-set.ts";

/**
 * A guest's stack of return addresses and reconvergence points. Equal stacks are the same object.
 * Code that is reached with two stacks becomes two blocks, which is how calls are inlined.
 */
export class ControlStack {
  private children: Map<number, ControlStack> | undefined = undefined;
  /** Most stacks have one block, which spares them a map of the others by address. */
  private first: Block | undefined = undefined;
  private others: Map<number, Block> | undefined = undefined;
  readonly depth: number;

  constructor(
    /** The frontend's own number, 0 to 7, for the kind of the top entry. */
    readonly kind: number = -1,
    readonly target: number = -1,
    /** The stack under the top entry; `undefined` if this is the empty stack. */
    readonly below?: ControlStack,
  ) {
    this.depth = below ? below.depth + 1 : 0;
  }

  push(kind: number, target: number): ControlStack {
    if (this.depth >= Limit.StackDepth) {
      throw new ShaderError("limit", `calls and control stack entries nest more than ${Limit.StackDepth} deep`);
    }
    this.children ??= new Map();
    const key = target * 8 + kind;
    let pushed = this.children.get(key);
    if (!pushed) {
      pushed = new ControlStack(kind, target, this);
      this.children.set(key, pushed);
    }
    return pushed;
  }

  /** The stack whose top is the newest entry of a kind. */
  find(kind: number): ControlStack | undefined {
    return this.kind === kind ? this : this.below?.find(kind);
  }

  /** The block that starts at an address, under this stack. */
  blockAt(address: number): Block {
    this.first ??= new Block(address, this);
    if (this.first.address === address) return this.first;
    this.others ??= new Map();
    let block = this.others.get(address);
    if (!block) {
      block = new Block(address, this);
      this.others.set(address, block);
    }
    return block;
  }
}

const NO_BLOCKS: readonly Block[] = [];

/** @internal A list with a block added. Most hold one, and a literal has no spare room to pay for. */
export function withBlock(blocks: Block[], block: Block): Block[] {
  if (blocks.length === 0) return [block];
  blocks.push(block);
  return blocks;
}

/** A run of guest instructions with one way in. The frontend's `scan` fills in the public fields. */
export class Block {
  /** One past its last instruction. */
  end: number;
  /** None ends the invocation and one is a jump. Of two, the first is taken when the block's condition holds. */
  successors: Block[] = NO_BLOCKS as Block[];
  /** For a switch: the values that select each successor but the last, which is the default. */
  cases: readonly (readonly number[])[] | undefined = undefined;
  /** Where the guest says that lanes which part after this block meet again. */
  reconvergesAt: Block | undefined = undefined;
  /** The frontend's own note of what kind of block this is. */
  tag = 0;

  /** @internal Its place in reverse postorder, or -1. */
  order = -1;
  /** @internal For ordering. */
  link: Block | undefined = undefined;
  /** @internal */
  predecessors: Block[] = NO_BLOCKS as Block[];
  /** @internal The header of the innermost loop that holds it, not counting its own. */
  level: Block | undefined = undefined;
  /** @internal */
  loop: Loop | undefined = undefined;
  /** @internal */
  dominator: Block | undefined = undefined;
  /** @internal Whether it is built where its one predecessor jumps to it. */
  inline = true;
  /** @internal The blocks that are built after it, in order, when jumps have arrived at them. */
  followers: Block[] = NO_BLOCKS as Block[];
  /** @internal The size of the code that it dominates. */
  weight = 0;
  /** @internal */
  dominatesLoop = false;
  /** @internal Whether it is built in a loop that it lies outside of. */
  adopted = false;
  /** @internal Jumps to it that have been built. */
  arrivals = 0;
  /** @internal In a block that no guest code is behind: the entry that it chooses, or `DISPATCH`. */
  synthetic: number | undefined = undefined;

  constructor(
    readonly address: number,
    readonly stack: ControlStack,
  ) {
    this.end = address;
  }

  /** Once building has begun: whether it heads a loop or lies inside one. */
  get isInLoop(): boolean {
    return this.loop !== undefined || this.level !== undefined;
  }

  /** Once building has begun: whether jumps to it may still come when it has been built. */
  get headsLoop(): boolean {
    return this.loop !== undefined || this.predecessors.some((from) => from.synthetic !== undefined);
  }

  /** Once building has begun: whether its one successor is built directly after it, as if they were one block. */
  get runsOn(): boolean {
    const next = this.successors[0];
    return this.successors.length === 1 && next.inline && next.loop === undefined && next.synthetic === undefined;
  }

  /** @internal */
  forgetOrder(): void {
    this.order = -1;
    this.predecessors = NO_BLOCKS as Block[];
    this.loop = this.level = undefined;
  }

  /** Makes it a switch. `targets[value]` is where a value leads; any other value leads to the last of them. */
  switchTo(targets: readonly Block[], values: readonly number[] = targets.map((_, index) => index)): void {
    const fallback = targets[targets.length - 1];
    const cases = new Map<Block, number[]>();
    targets.forEach((target, index) => {
      if (target !== fallback && !cases.get(target)?.push(values[index])) cases.set(target, [values[index]]);
    });
    this.successors = [...cases.keys(), fallback];
    this.cases = cases.size > 0 ? [...cases.values()] : undefined;
  }
}

/** @internal What a loop's header knows of it. */
export class Loop {
  /** The levels of loops in it, itself included. */
  height = 1;
  /** The exit that leads on to the most code. */
  mainExit: Block | undefined = undefined;
  /** The blocks that are built after the whole loop. */
  followers: Block[] = [];
  readonly written = new VariableSet();
  /** Jumps back to the header that have been built. */
  repeats = 0;
}

/** What `liftFlow` needs from a frontend. */
export interface GuestFlow {
  /** Finds where a block ends and leads. It is called once for each block that can be reached. */
  scan(block: Block): void;
  /** Adds every variable that the block may write. It is called only for blocks in loops. */
  writes(block: Block, written: VariableSet): void;
  /** Builds the block's instructions, and gives its condition or selector if it has several successors. */
  lift(block: Block): Value;
  /** Builds what happens on one of a block's two edges. `taken` says that the block's condition held. */
  leave?(block: Block, taken: boolean): void;
  /** Builds what happens at the end of a loop's body, where every jump back to its header has arrived. */
  repeat?(header: Block): void;
}

/** @internal Visits what `entry` reaches, and gives it in reverse postorder with predecessors filled in. */
export function orderBlocks(entry: Block, discover: (block: Block) => void): Block[] {
  // Until the end, `order` counts a block's visited successors, and `link` leads back along the path, then on in the order.
  let found = 1;
  let latest: Block | undefined;
  discover(entry);
  entry.order = 0;
  entry.link = undefined;
  for (let block: Block | undefined = entry; block; ) {
    if (block.order === block.successors.length) {
      const from: Block | undefined = block.link;
      block.link = latest;
      latest = block;
      block = from;
      continue;
    }
    const next: Block = block.successors[block.order++];
    if (next.order >= 0) continue;
    if (++found > Limit.Blocks) {
      throw new ShaderError("limit", `the shader has more than ${Limit.Blocks} blocks with its calls inlined`);
    }
    discover(next);
    next.order = 0;
    next.link = block;
    block = next;
  }
  const blocks = new Array<Block>(found);
  for (let order = 0, block = latest; block; block = block.link, order++) {
    blocks[order] = block;
    block.order = order;
    for (const next of block.successors) next.predecessors = withBlock(next.predecessors, block);
  }
  return blocks;
}

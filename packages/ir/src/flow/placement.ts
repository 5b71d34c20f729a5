// Decides where each block is built, from the dominator tree, after Ramsey's "Beyond Relooper".
// A block with one way in goes inside its predecessor's branch. Any other follows its dominator, or its dominator's loop.
import { type Block, withBlock } from "./graph.ts";
import { isInside, loopOf } from "./loops.ts";

/** `blocks` is a reducible graph in reverse postorder, with its loops found. */
export function placeBlocks(blocks: readonly Block[]): void {
  findDominators(blocks);
  weigh(blocks);
  for (let order = 1; order < blocks.length; order++) {
    const block = blocks[order];
    const dominator = block.dominator as Block;
    let loop = loopOf(dominator);
    if (loop !== block.level && (dominator.adopted || isShortExit(block, loop))) {
      block.adopted = true;
      block.level = loop;
    }
    if (loop === block.level) {
      if (!block.inline) dominator.followers = withBlock(dominator.followers, block);
      continue;
    }
    while (loop && loop.level !== block.level) loop = loop.level;
    block.inline = false;
    loop?.loop?.followers.push(block);
  }
}

/** Code that runs on the way out of a loop stays inside it, as in `if (found) { note(); break; }`. */
function isShortExit(block: Block, header: Block | undefined): boolean {
  return block.inline && !block.dominatesLoop && header?.loop?.mainExit !== block;
}

/** Back edges do not change dominators in a reducible graph, so one pass of Cooper, Harvey and Kennedy's is enough. */
function findDominators(blocks: readonly Block[]): void {
  for (const block of blocks) {
    // Latest first, so that a long chain of jumps to one place is climbed once.
    for (let index = block.predecessors.length - 1; index >= 0; index--) {
      if (block.predecessors[index].order < block.order) addForwardEdge(block.predecessors[index], block);
    }
    // An edge that no lane takes keeps a reconvergence point out of the branches and loops before it.
    const meeting = block.reconvergesAt;
    if (meeting && meeting.order > block.order && isInside(block, meeting.level)) {
      addForwardEdge(block, meeting);
      meeting.inline = false;
    }
  }
}

function addForwardEdge(from: Block, to: Block): void {
  let a = from;
  let b = to.dominator ?? from;
  if (to.dominator) to.inline = false;
  while (a !== b) {
    if (a.order > b.order) a = a.dominator as Block;
    else b = b.dominator as Block;
  }
  to.dominator = a;
}

function weigh(blocks: readonly Block[]): void {
  const exitWeight = (exit: Block): number => (exit.inline && !exit.loop ? exit.weight : Number.POSITIVE_INFINITY);
  for (let order = blocks.length - 1; order >= 0; order--) {
    const block = blocks[order];
    block.weight += Math.max(block.end - block.address, 0) + 1;
    block.dominatesLoop ||= block.loop !== undefined;
    if (block.dominator) {
      block.dominator.weight += block.weight;
      block.dominator.dominatesLoop ||= block.dominatesLoop;
    }
    const header = loopOf(block);
    if (!header?.loop) continue;
    for (const exit of block.successors) {
      const { mainExit } = header.loop;
      if (!isInside(exit, header) && (!mainExit || exitWeight(exit) > exitWeight(mainExit)))
        header.loop.mainExit = exit;
    }
  }
}

/** Makes everything that is built within or after `root` follow in one row per loop, so that it nests no deeper. */
export function flatten(root: Block): Block[] {
  const region = [root];
  for (const block of region) {
    for (const next of block.successors) if (next.inline && next.order > block.order) region.push(next);
    for (const next of block.followers) region.push(next);
    for (const next of block.loop?.followers ?? []) region.push(next);
    block.followers = [];
    if (block.loop) block.loop.followers = [];
  }
  for (const block of region.slice(1).sort((a, b) => a.order - b.order)) {
    block.inline = false;
    if (block.level !== root.level) block.level?.followers.push(block);
    else (root.loop ?? root).followers.push(block);
  }
  return region;
}

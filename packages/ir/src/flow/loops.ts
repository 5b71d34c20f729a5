// Finds the loops of a graph, innermost first, as in Tarjan's "Testing flow graph reducibility".
import { ShaderError } from "../errors.ts";
import { Limit } from "../limits.ts";
import { type Block, Loop } from "./graph.ts";

/** Sets `loop` and `level` on blocks in reverse postorder. Gives false if a cycle has more than one entry. */
export function findLoops(blocks: readonly Block[]): boolean {
  for (let order = blocks.length - 1; order >= 0; order--) {
    const header = blocks[order];
    const { predecessors } = header;
    if (predecessors.length === 0 || predecessors[predecessors.length - 1].order < order) continue;
    const loop = new Loop();
    header.loop = loop;
    const pending = predecessors.filter((predecessor) => predecessor.order > order);
    for (let block = pending.pop(); block; block = pending.pop()) {
      while (block.level) block = block.level;
      if (block === header) continue;
      if (block.order < order) return false;
      block.level = header;
      loop.height = Math.max(loop.height, (block.loop?.height ?? 0) + 1);
      for (const predecessor of block.predecessors) if (predecessor.order < block.order) pending.push(predecessor);
    }
    checkLoopDepth(loop.height, header);
  }
  return true;
}

export function checkLoopDepth(depth: number, header: Block): void {
  if (depth > Limit.LoopDepth) {
    throw new ShaderError("limit", `loops nest more than ${Limit.LoopDepth} deep`, { address: header.address });
  }
}

/** The header of the innermost loop that a block's instructions run in. */
export function loopOf(block: Block): Block | undefined {
  return block.loop ? block : block.level;
}

/** Whether a block is inside the loop with this header. No header stands for the whole program. */
export function isInside(block: Block, header: Block | undefined): boolean {
  let loop = loopOf(block);
  while (loop && loop !== header) loop = loop.level;
  return loop === header;
}

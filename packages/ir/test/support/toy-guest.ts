// A guest that is nothing but a graph, with a plain walk of that graph as its oracle.
import { Builder, type BuilderOptions, NONE, type Program, shaderInfo, type Value } from "@shaderlift/ir";
import { ControlStack, type GuestFlow, liftFlow } from "@shaderlift/ir/frontend";
import { Compare, Slot, Space } from "@shaderlift/ir/opcodes";
import { pick, seeded } from "@shaderlift/testing";

export const LANES = 32;
const REGISTERS = 4;
export const WORDS = REGISTERS + 1;
const FUEL = 40;

export interface GraphNode {
  readonly kind: "mix" | "move" | "set" | "store" | "none";
  /** Registers. `from` also chooses among the targets. */
  readonly to: number;
  readonly from: number;
  readonly targets: readonly number[];
  /** Where lanes meet again. */
  readonly meets?: number;
}

/** Nodes whose last target lies ahead. The others are taken only while fuel lasts, so every lane ends. */
export function randomGraph(seed: number): GraphNode[] {
  const random = seeded(seed);
  const size = 2 + random(seed % 8 === 0 ? 120 : 16);
  const backward = random(4);
  const reach = 1 + random(6);
  const ahead = (at: number): number => Math.min(at + 1 + random(reach), size - 1);
  const anywhere = (at: number): number => (random(8) < backward ? Math.max(at - random(2 * reach), 0) : ahead(at));
  return Array.from({ length: size }, (_, at) => {
    const others = Array.from({ length: [0, 1, 1, 1, 1, 3][random(6)] }, () => anywhere(at));
    const exits = at === size - 1 || (at > 0 && random(20) === 0);
    return {
      kind: pick(random, ["mix", "mix", "move", "set", "store", "none"] as const),
      to: random(REGISTERS),
      from: random(REGISTERS),
      targets: exits ? [] : [...others, ahead(at)],
      meets: random(4) === 0 ? anywhere(at) : undefined,
    };
  });
}

export function walk(nodes: readonly GraphNode[]): number[] {
  return Array.from({ length: LANES }, (_, lane) => {
    const registers = Array.from({ length: REGISTERS }, (_, index) => lane * 5 + index);
    let stored = 0;
    let fuel = FUEL;
    for (let at = 0; ; ) {
      const { kind, to, from, targets } = nodes[at];
      if (kind === "mix") registers[to] = (Math.imul(registers[to], 13) + (registers[from] >>> 1) + at) | 0;
      if (kind === "move") registers[to] = registers[from];
      if (kind === "set") registers[to] = at;
      if (kind === "store") stored = (stored * 3 + at) | 0;
      if (targets.length === 0) return [...registers, stored];
      const last = targets.length - 1;
      at = targets[last > 0 && --fuel > 0 ? Math.min(registers[from] & (last > 1 ? 3 : 1), last) : last];
    }
  }).flat();
}

export function lift(nodes: readonly GraphNode[], options?: BuilderOptions): Program {
  const b = new Builder(shaderInfo({ stage: "compute", groupSize: [LANES, 1, 1] }), options);
  const out = b.resources.buffer({ binding: "storage", source: { kind: "state", block: "out" } });
  const lane = b.input(Slot.LocalIndex);
  const place = (index: number): Value => b.iadd(b.imul(lane, b.int(4 * WORDS)), b.int(4 * index));
  const registers = Array.from({ length: REGISTERS }, (_, index) =>
    b.variable(b.iadd(b.imul(lane, b.int(5)), b.int(index))),
  );
  const fuel = b.variable(b.int(FUEL));
  const stack = new ControlStack();
  const guest: GuestFlow = {
    scan(block) {
      const { targets, meets } = nodes[block.address];
      const successors = targets.map((target) => stack.blockAt(target));
      block.end = block.address + 1;
      if (targets.length > 2) block.switchTo(successors);
      else block.successors = successors;
      if (meets !== undefined) block.reconvergesAt = stack.blockAt(meets);
    },
    writes(block, written) {
      written.add(registers[nodes[block.address].to]).add(fuel);
    },
    lift({ address: at }) {
      const { kind, to, from, targets } = nodes[at];
      const [target, source] = [registers[to], registers[from]];
      b.address = at;
      if (kind === "mix") {
        const sum = b.iadd(b.imul(b.read(target), b.int(13)), b.shr(b.read(source), b.int(1)));
        b.write(target, b.iadd(sum, b.int(at)));
      }
      if (kind === "move") b.write(target, b.read(source));
      if (kind === "set") b.write(target, b.int(at));
      if (kind === "store") {
        const stored = b.load(Space.Buffer, place(REGISTERS), out);
        b.store(Space.Buffer, place(REGISTERS), b.iadd(b.imul(stored, b.int(3)), b.int(at)), out);
      }
      if (targets.length === 0) {
        for (const [index, register] of registers.entries()) b.store(Space.Buffer, place(index), b.read(register), out);
      }
      if (targets.length < 2) return NONE;
      b.write(fuel, b.isub(b.read(fuel), b.int(1)));
      const fuelled = b.icompare(Compare.Lt, b.isub(b.read(fuel), b.int(1)), b.int(FUEL));
      if (targets.length === 2) return b.and(fuelled, b.equal(b.and(b.read(source), b.int(1)), b.zero));
      return b.select(fuelled, b.and(b.read(source), b.int(3)), b.int(-1));
    },
  };
  liftFlow(b, guest, stack.blockAt(0));
  return b.finish();
}

// Compute shaders that are built as IR.
import { type Program, printIr } from "@shaderlift/ir";
import { Space } from "@shaderlift/ir/opcodes";
import { GuestMemory } from "@shaderlift/runner";
import { pick, seeded } from "@shaderlift/testing";
import { kernel, storage } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { REGISTERS, randomKernel } from "../../../../packages/interpreter/test/lowering/random-kernel.ts";
import { edgeBytes } from "../edges.ts";
import { type Generator, invocationsOf, type Sample } from "./generator.ts";
import { paletteOf } from "./palette.ts";
import { STATE_WORDS, Steps, stepSeeds } from "./steps.ts";

/** A kernel whose one buffer is the block `out`. */
function kernelSample(lift: Sample["lift"], initial: Uint8Array, groups: number): Sample {
  return {
    text: () => printIr(lift(false)),
    lift,
    async run(program, host) {
      const out = initial.slice();
      const stage = { program, state: { block: () => out }, image: () => undefined };
      await host.run({ kind: "compute", stages: [stage], memory: new GuestMemory([]), groups: [groups, 1, 1] });
      return out;
    },
  };
}

export const ir: Generator = {
  pieces: stepSeeds,
  async sample(pieces, seed) {
    const invocations = invocationsOf(seed);
    const lift = (optimize: boolean): Program => {
      const b = kernel({ groupSize: [invocations, 1, 1] }, { optimize });
      const out = storage(b, "out");
      return new Steps(b, paletteOf(seed), out, (offset) => b.load(Space.Buffer, offset, out)).build(pieces);
    };
    return kernelSample(lift, edgeBytes(seeded(~seed), STATE_WORDS * invocations), 1);
  },
};

/** Cross-lane ops and shared memory in divergent code. They are one piece, so they do not shrink. */
export const waves: Generator = {
  pieces: (random) => [String(random())],
  async sample([piece], seed) {
    const invocations = pick(seeded(seed), [1, 7, 20, 32, 40, 64, 72]);
    const info = { waveSize: seed & 1 ? 64 : 32, groupSize: [invocations, 1, 1] as const };
    const lift = (optimize: boolean): Program => randomKernel(Number(piece), info, (seed & 2) === 0, { optimize });
    return kernelSample(lift, new Uint8Array(2 * 4 * REGISTERS * invocations), 2);
  },
};

// Compute shaders that are built as IR.
import { type Builder, isWide, type Program, printIr, type Value } from "@shaderlift/ir";
import { Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { GuestMemory } from "@shaderlift/runner";
import { pick, type Random, range, seeded } from "@shaderlift/testing";
import { kernel, storage } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { REGISTERS, randomKernel } from "../../../../packages/interpreter/test/lowering/random-kernel.ts";
import { edgeBytes, edgeWord } from "../edges.ts";
import { Formula } from "./formula.ts";
import { type Generator, invocationsOf, type Sample } from "./generator.ts";
import { type Palette, paletteOf } from "./palette.ts";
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

const FORMULAS = 100;
const INPUTS = 16;

/** Many short formulas of one word and constants, each stored apart. They meet the patterns that compilers rewrite. */
export const formulas: Generator = {
  pieces: (random) => range(FORMULAS).map(() => String(random())),
  async sample(pieces, seed) {
    const palette = paletteOf(seed);
    const lift = (optimize: boolean): Program => {
      const b = kernel({ groupSize: [INPUTS, 1, 1] }, { optimize });
      const out = storage(b, "out");
      const place = (row: number): Value => b.shl(b.iadd(b.input(Slot.LocalIndex), b.int(row * INPUTS)), b.int(2));
      const input = b.load(Space.Buffer, place(0), out);
      for (const [at, piece] of pieces.entries()) {
        b.store(Space.Buffer, place(at + 1), formulaOf(b, input, palette, seeded(Number(piece))), out);
      }
      return b.finish();
    };
    return kernelSample(lift, edgeBytes(seeded(~seed), (FORMULAS + 1) * INPUTS), 1);
  },
};

function formulaOf(b: Builder, input: Value, palette: Palette, random: Random): Value {
  let latest = input;
  let isUsed = false;
  function leaf(type: Type): Value {
    if (type === Type.Bool) return b.notEqual(b.and(latest, b.int(1 << random(32))), b.zero);
    if (isWide(type)) return b.pack(leaf(Type.I32), leaf(Type.I32));
    if (isUsed && random(4)) return b.int(random(2) ? edgeWord(random) : random(4) - 1);
    isUsed = true;
    return latest;
  }
  for (let links = 2 + random(2); links > 0; links--) {
    isUsed = false;
    latest = new Formula(b, random, palette, leaf).value(Type.I32, 1 + random(2));
  }
  return latest;
}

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

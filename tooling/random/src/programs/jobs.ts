// Programs that are built as IR and run as jobs, since they use images or are fragment shaders.
import { type Builder, type Program, printIr, type Value } from "@shaderlift/ir";
import { Axis, Detail } from "@shaderlift/ir/opcodes";
import { runJob } from "@shaderlift/runner";
import { base64, pick, seeded } from "@shaderlift/testing";
import { kernel } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { COVERING, jobOf, PASS_THROUGH, storage } from "../../../../packages/runner/test/support.ts";
import { edgeBytes } from "../edges.ts";
import { Album } from "./album.ts";
import type { Generator, Sample } from "./generator.ts";
import { imageSteps } from "./image-steps.ts";
import { paletteOf } from "./palette.ts";
import { type OtherStep, STATE_WORDS, Steps, stepSeeds } from "./steps.ts";

/** As pixels, they leave a row of helpers in each of the last two quads. */
const INVOCATIONS = 12;
const WITH_HELPERS = 16;
const INPUTS = 0x1000;

interface Setting {
  readonly draws: boolean;
  /** The stage's fields in the job. */
  readonly state: object;
  readonly steps: (b: Builder) => OtherStep;
}

function jobSample(pieces: readonly string[], seed: number, { draws, state, steps }: Setting): Sample {
  // The inputs are apart from the results, since a quad on the edge of a clipped triangle runs twice.
  const data = edgeBytes(seeded(~seed), STATE_WORDS * WITH_HELPERS);
  const lift = (optimize: boolean): Program => {
    const b = kernel(draws ? { stage: "fragment" } : { groupSize: [INVOCATIONS, 1, 1] }, { optimize });
    const source = { kind: "memory", low: INPUTS, high: 0, size: data.length } as const;
    const inputs = b.resources.buffer({ binding: "uniform", source, maxBytes: data.length });
    const load = (offset: Value): Value => b.loadConstant(inputs, offset);
    return new Steps(b, paletteOf(seed), storage(b, 0, data.length), load, steps(b)).build(pieces);
  };
  const launch = draws
    ? { draw: { topology: "triangles", vertexCount: 3, width: 4, height: INVOCATIONS / 4 } }
    : { dispatch: { groups: [1, 1, 1] } };
  const fields = {
    ...launch,
    memory: [
      { address: "0x0", size: data.length },
      { address: `0x${INPUTS.toString(16)}`, data: base64(data) },
    ],
  };
  return {
    text: () => printIr(lift(false)),
    lift,
    async run(program, host) {
      const programs = draws ? [PASS_THROUGH, program] : [program];
      const job = await jobOf(programs, fields, { vertex: COVERING, fragment: state, compute: state });
      const { memory, images } = await runJob(job, host);
      return Uint8Array.from(Buffer.concat([memory.regions[0].bytes, ...images.values()]));
    },
  };
}

export const images: Generator = {
  pieces: stepSeeds,
  async sample(pieces, seed) {
    const album = new Album(seeded(~seed), INVOCATIONS);
    const state = { textures: album.textures, images: album.images };
    return jobSample(pieces, seed, { draws: seed % 3 === 0, state, steps: (b) => imageSteps(b, album.resources) });
  },
};

/** Where the quad is whole, its pixels read one another, whether they have been demoted or not. */
function quadSteps(b: Builder): OtherStep {
  return (random, word, isUniform) => {
    if (!isUniform) return [];
    if (random(2)) return [b.quadShuffle(word(), random(2) ? b.int(random(4)) : b.and(word(), b.int(3)))];
    // The difference of two such floats is exact. Its sign depends on the host's origin.
    const number = b.or(b.and(word(), b.int(0xffff)), b.float(1));
    return [b.and(b.derivative(number, pick(random, [Axis.X, Axis.Y]), Detail.Fine), b.int(0x7fff_ffff))];
  };
}

export const quads: Generator = {
  pieces: stepSeeds,
  sample: async (pieces, seed) => jobSample(pieces, seed, { draws: true, state: {}, steps: quadSteps }),
};

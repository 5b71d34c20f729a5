import type { Program } from "@shaderlift/ir";
import { type Host, type Job, loadJob, runJob } from "@shaderlift/runner";
import { type Random, seeded } from "@shaderlift/testing";
import { edgeBytes } from "../edges.ts";

/** A program with its inputs. No invocation's results depend on the order that they run in. */
export interface Sample {
  readonly text: () => string;
  readonly lift: (optimize: boolean) => Program;
  /** Runs a version of the program, and gives all that it leaves behind. */
  readonly run: (program: Program, host: Host) => Promise<Uint8Array>;
}

/** A program is a list of pieces. Shrinking leaves some out, which may make one that is refused. */
export interface Generator {
  readonly pieces: (random: Random) => string[];
  /** The seed decides the inputs and the launch. */
  sample(pieces: readonly string[], seed: number): Promise<Sample>;
  /** A guest's program as a job less its memory, and the code of the one file that it names. */
  readonly job?: (pieces: readonly string[], seed: number) => { readonly text: string; readonly code: Uint8Array };
}

/** Where guest programs find their inputs, and leave their results. */
export const MEMORY_ADDRESS = 0x1_0000;
/** Each invocation has this many words there. */
export const WORDS_EACH = 16;
/** Most groups are small, for speed. The others end in a partly filled wave, or fill one exactly. */
const INVOCATIONS = [2, 3, 4, 4, 4, 5, 5, 6, 6, 8, 8, 8, 9, 12, 32, 70];
const LAUNCHES = 64;

export function invocationsOf(seed: number): number {
  return INVOCATIONS[seed % INVOCATIONS.length];
}

export interface GuestSyntax {
  readonly assemble: (text: string) => Uint8Array;
  /** The whole text of a program. */
  readonly source: (pieces: readonly string[], invocations: number) => string;
  /** A job's JSON less its memory, for one stage whose file is bare code. */
  readonly launch: (random: Random, invocations: number) => object;
  /** For a guest that wants other sizes of group. */
  readonly resize?: (invocations: number) => number;
}

/** Samples that run as jobs. Programs share a few launches, since reading a job takes longer than running one. */
export function guestSamples(syntax: GuestSyntax): Required<Omit<Generator, "pieces">> {
  const { assemble, source, launch, resize = (size) => size } = syntax;
  const jobs = new Map<number, Job>();
  const launchText = (seed: number): string =>
    JSON.stringify(launch(seeded(seed % LAUNCHES), resize(invocationsOf(seed))), null, 1);
  return {
    job: (pieces, seed) => ({ text: launchText(seed), code: assemble(source(pieces, resize(invocationsOf(seed)))) }),
    async sample(pieces, seed) {
      const invocations = resize(invocationsOf(seed));
      const text = source(pieces, invocations);
      const code = assemble(text);
      const job = jobs.get(seed % LAUNCHES) ?? (await loadJob(launchText(seed), () => code));
      jobs.set(seed % LAUNCHES, job);
      const [shader] = job.shaders;
      const data = edgeBytes(seeded(~seed), WORDS_EACH * invocations);
      const memory = [{ address: BigInt(MEMORY_ADDRESS), data, size: data.length }];
      return {
        text: () => text,
        lift: (optimize) => shader.lift({ code, optimize }),
        async run(program, host) {
          const result = await runJob({ ...job, memory, shaders: [{ ...shader, lift: () => program }] }, host);
          return Uint8Array.from(Buffer.concat([result.memory.regions[0].bytes, ...Object.values(result.outputs)]));
        },
      };
    },
  };
}

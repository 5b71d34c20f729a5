import { type Program, ShaderError, verify } from "@shaderlift/ir";
import { type Host, interpreterHost } from "@shaderlift/runner";
import { pick, seeded } from "@shaderlift/testing";
import { causeOf, type Subject, type Trial } from "../trial.ts";
import { gcn } from "./gcn.ts";
import type { Generator, Sample } from "./generator.ts";
import { HOSTS, MAX_STEPS } from "./hosts.ts";
import { formulas, ir, waves } from "./ir.ts";
import { images, quads } from "./jobs.ts";
import { maxwell } from "./maxwell.ts";
import { settle } from "./settle.ts";
import { xenos } from "./xenos.ts";

export const GENERATORS: Readonly<Record<string, Generator>> = {
  ir,
  formulas,
  waves,
  images,
  quads,
  maxwell,
  gcn,
  xenos,
};

const REFERENCE = interpreterHost({ maxSteps: MAX_STEPS / 100 });

function expectSame(expected: Uint8Array, actual: Uint8Array, what: string): void {
  const [wanted, found] = [expected, actual].map(({ buffer }) => new Uint32Array(buffer));
  const at = wanted.findIndex((word, index) => word !== found[index]);
  if (at >= 0) throw new Error(`${what}: word ${at} is 0x${found[at]?.toString(16)}, not 0x${wanted[at].toString(16)}`);
}

/** Optimised against unoptimised on the interpreter, then the first host that has the features against it. */
async function compare({ lift, run }: Sample, hosts: readonly Host[]): Promise<string> {
  let plain: Program;
  try {
    plain = lift(false);
  } catch (error) {
    // A loop may leave an entry on the guest's control stack in each turn.
    if (error instanceof ShaderError && error.code === "limit") return "past a limit";
    throw error;
  }
  const optimised = lift(true);
  for (const program of [plain, optimised]) verify(program);
  const result = await run(optimised, REFERENCE);
  expectSame(await run(plain, REFERENCE), result, "optimising changes the result");
  for (const host of hosts) {
    const settled = settle(optimised, host.profile?.floatControls === false);
    const expected = settled === optimised ? result : await run(settled, REFERENCE);
    try {
      expectSame(expected, await run(settled, host), `${host.name} differs`);
      return "agreed";
    } catch (error) {
      if (!(error instanceof ShaderError) || error.code !== "missing-feature") throw error;
    }
  }
  return "refused by the host";
}

async function failureOf(trial: () => Promise<Trial>): Promise<string | undefined> {
  try {
    await (await trial()).check();
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

export async function programTrial(
  generator: Generator,
  pieces: readonly string[],
  seed: number,
  hosts: readonly Host[],
): Promise<Trial> {
  const sample = await generator.sample(pieces, seed);
  const of = (kept: readonly string[]) => (): Promise<Trial> => programTrial(generator, kept, seed, hosts);
  return {
    get input() {
      return sample.text();
    },
    check: () => compare(sample, hosts),
    async shrink() {
      const failure = await failureOf(of(pieces));
      let kept = pieces;
      // Runs of pieces go first, then single ones, until a whole round removes nothing.
      for (let before = 0; failure !== undefined && kept.length !== before; ) {
        before = kept.length;
        for (const size of [8, 4, 3, 2, 1]) {
          for (let at = kept.length - size; at >= 0; at = Math.min(at - 1, kept.length - size)) {
            const fewer = kept.toSpliced(at, size);
            if (fewer.length > 0 && (await failureOf(of(fewer))) === failure) kept = fewer;
          }
        }
      }
      return of(kept)();
    },
  };
}

/** One of `GENERATORS` on one of `HOSTS`, or `undefined` if that is not installed. */
export async function programSubject(name: string, on: string): Promise<Subject | undefined> {
  const generator = GENERATORS[name];
  const hosts = await HOSTS[on]();
  if (hosts.length === 0) return undefined;
  return {
    trial(seed) {
      const random = seeded(seed);
      return programTrial(generator, generator.pieces(random), seed, [...new Set([pick(random, hosts), ...hosts])]);
    },
    async close() {
      for (const host of hosts) await host.close();
    },
  };
}

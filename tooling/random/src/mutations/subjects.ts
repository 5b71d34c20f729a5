import { PROFILES, type Program, printIr, STAGES } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { interpreterHost, type Job, loadJob, parseProfile, runJob } from "@shaderlift/runner";
import { pick, type Random, seeded } from "@shaderlift/testing";
import { assemble, ISAS, type Isa, readShaders, type Stage } from "shaderlift";
import type { Subject, Trial } from "../trial.ts";
import { cacheMutations, scanMutations } from "./archives.ts";
import { Judge, unlessRefused } from "./judge.ts";
import { mutateBytes, mutateDocument, mutateText } from "./mutate.ts";
import { findOriginals, type OriginalShader, type Originals } from "./originals.ts";
import { linkMutations, manifestMutations } from "./records.ts";

type Mutator = (random: Random) => Trial;
/** Gives `undefined` where there is no original to start from. */
type Kind = (originals: Originals, judge: Judge) => Mutator | undefined | Promise<Mutator | undefined>;

const INSTRUCTION_BYTES: Record<Isa, number> = { maxwell: 8, gcn: 4, xenos: 12 };

/** One job in this many is also run, which decodes its descriptors, textures and vertices. */
const RUN_SHARE = 8;
const INTERPRETER = interpreterHost({ maxSteps: 200 });

/** A valid job may ask for any amount of work. */
function isSmall({ dispatch, draw, memory }: Job): boolean {
  const { vertexCount = 1, instanceCount = 1, width = 1, height = 1 } = draw ?? {};
  const groups = dispatch?.groups.reduce((product, count) => product * count) ?? 1;
  const work = groups * 64 + vertexCount * instanceCount * width * height;
  return work <= 2 ** 14 && memory.every(({ size }) => size <= 2 ** 22);
}

/** Mutates one item with pieces of another. Small items come up more often, since they take less time. */
function from<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  trial: (random: Random, item: Item, other: Item) => Trial,
): Mutator | undefined {
  if (items.length === 0) return undefined;
  const sorted = items.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const any = (random: Random): number => random(sorted.length);
  return (random) => trial(random, sorted[Math.min(any(random), any(random), any(random))], sorted[any(random)]);
}

/** Gives each mutator the same share, however many originals it has. */
function evenly(mutators: readonly (Mutator | undefined)[]): Mutator | undefined {
  const present = mutators.filter((mutator) => mutator !== undefined);
  return present.length > 0 ? (random) => pick(random, present)(random) : undefined;
}

async function liftable(shaders: readonly OriginalShader[]): Promise<Program[]> {
  const programs = await Promise.all(shaders.map(({ lift }) => unlessRefused(lift)));
  return programs.filter((program) => program !== undefined);
}

/** The listing of any code assembles to the same bytes. */
async function checkListing(isa: Isa, stage: Stage, bytes: Uint8Array): Promise<void> {
  const [shader] = (await unlessRefused(() => readShaders(bytes, { isa, stage }))) ?? [];
  const text = shader && (await unlessRefused(shader.disassemble));
  if (text === undefined) return;
  const again = await assemble(text, isa);
  const at = shader.code.findIndex((byte, index) => byte !== again[index]);
  if (at >= 0) throw new Error(`the disassembly assembles to another byte at 0x${at.toString(16)}`);
}

function kindsOf(isa: Isa): Record<string, Kind> {
  const own = <Item extends { isa: Isa }>(items: Item[]): Item[] => items.filter((item) => item.isa === isa);
  return {
    file: ({ files }, judge) =>
      evenly(
        [...new Set(own(files).map(({ format }) => format))].map((wanted) =>
          from(
            own(files).filter(({ format }) => format === wanted),
            ({ bytes }) => bytes.length,
            (random, { bytes }, other) => {
              const input = mutateBytes(random, bytes, other.bytes, 4);
              const lift = async (): Promise<Program[]> => (await readShaders(input)).map((shader) => shader.lift());
              return { input, check: () => judge.outcome(random, lift) };
            },
          ),
        ),
      ),
    code: ({ shaders }, judge) =>
      from(
        own(shaders),
        ({ code }) => code.length,
        (random, shader, other) => {
          const code = mutateBytes(random, shader.code, other.code, INSTRUCTION_BYTES[isa]);
          const asBareCode = async (): Promise<Program[]> =>
            (await readShaders(code, { isa, stage: pick(random, STAGES) })).map(({ lift }) => lift());
          async function check(): Promise<string> {
            if (random(32) === 0) await checkListing(isa, shader.stage, code);
            return judge.outcome(random, random(4) ? () => [shader.lift({ code })] : asBareCode);
          }
          return { input: code, check };
        },
      ),
    assembly: ({ shaders }, judge) =>
      from(
        own(shaders).map((shader) => ({ shader, text: shader.disassemble() })),
        ({ text }) => text.length,
        (random, { shader, text }, other) => {
          const input = mutateText(random, text, other.text);
          const lift = async (): Promise<Program[]> => [shader.lift({ code: await assemble(input, isa) })];
          return { input, check: () => judge.outcome(random, lift) };
        },
      ),
    job: ({ jobs }, judge) =>
      from(
        own(jobs),
        ({ text }) => text.length,
        (random, { text, readFile }, other) => {
          const input = mutateDocument(random, text, other.text);
          async function lift(): Promise<Program[]> {
            const job = await loadJob(input, readFile);
            if (random(RUN_SHARE) === 0 && isSmall(job)) await unlessRefused(() => runJob(job, INTERPRETER));
            return job.shaders.map((one) => one.lift());
          }
          return { input, check: () => judge.outcome(random, lift) };
        },
      ),
  };
}

export const MUTATIONS: Readonly<Record<string, Kind>> = {
  ...Object.fromEntries(
    ISAS.flatMap((isa) => Object.entries(kindsOf(isa)).map(([name, kind]) => [`${isa}-${name}`, kind])),
  ),
  "maxwell-cache": cacheMutations,
  scan: scanMutations,
  link: linkMutations,
  manifest: manifestMutations,
  "ir-text": async ({ irTexts, shaders }, judge) =>
    from(
      [...irTexts, ...(await liftable(shaders)).map((program) => printIr(program))],
      (text) => text.length,
      (random, text, other) => {
        const input = mutateText(random, irTexts.length > 0 && random(2) ? pick(random, irTexts) : text, other);
        return { input, check: () => judge.outcome(random, () => [parseIr(input)]) };
      },
    ),
  async profile({ irTexts, shaders }, judge) {
    const programs = [...irTexts.map((text) => parseIr(text)), ...(await liftable(shaders))];
    const texts = Object.values(PROFILES).map((profile) => JSON.stringify(profile, null, 1));
    return from(
      programs,
      ({ end }) => end,
      (random, program) => {
        const input = mutateDocument(random, pick(random, texts), pick(random, texts));
        async function check(): Promise<string> {
          const profile = await unlessRefused(() => parseProfile(input));
          return profile ? judge.outcome(random, () => [program], profile) : "refused";
        }
        return { input, check };
      },
    );
  },
};

/** One of `MUTATIONS` on the files under some folders, or `undefined` if they hold none of its kind. */
export async function mutationSubject(name: string, folders: readonly string[]): Promise<Subject | undefined> {
  const originals = await findOriginals(folders);
  const bySize = originals.shaders.toSorted((a, b) => a.code.length - b.code.length);
  const candidates = [...bySize.filter(({ isa }) => name.startsWith(isa)), ...bySize];
  for (const { lift } of candidates) {
    // The control should be quick, and yet have something to get wrong.
    const judge = ((await unlessRefused(lift))?.end ?? 0) > 30 && (await unlessRefused(() => Judge.create(lift)));
    if (!judge) continue;
    const mutator = await MUTATIONS[name](originals, judge);
    return mutator && { trial: (seed) => mutator(seeded(seed)) };
  }
  return undefined;
}

// Times every operation of the libraries on given jobs. It runs unchanged in Node and in a browser.
import { interpreterHost, type Job, loadJob, runJob } from "@shaderlift/runner";
import { FORMATS, GUESTS, type Isa, readShaders, TARGETS } from "shaderlift";
import { scan } from "shaderlift/scan";

/** A job and its files, as plain data that can be sent to a page. */
export interface Sample {
  readonly isa: Isa;
  readonly name: string;
  readonly job: string;
  readonly files: Readonly<Record<string, readonly number[]>>;
}

/** Microseconds for each operation, by its name. */
export type Timings = Record<string, number>;

export interface SuiteResult {
  readonly samples: readonly Timings[];
  readonly scanMegabytesPerSecond: number;
}

const WARM_UP_MILLISECONDS = 400;
const TIMING_MILLISECONDS = 200;
const SCANNED_BYTES = 2 ** 24;

export function jobOf({ job, files }: Sample): Promise<Job> {
  return loadJob(job, (file) => Uint8Array.from(files[file]));
}

/** All guests and targets are loaded and warm before any is timed, as in a tool that serves them all. */
export async function runSuite(samples: readonly Sample[]): Promise<SuiteResult> {
  const operations = await Promise.all(samples.map(operationsOn));
  for (const each of operations) for (const work of Object.values(each)) await meanMicros(work, WARM_UP_MILLISECONDS);
  const timings: Timings[] = [];
  for (const each of operations) {
    const row: Timings = {};
    for (const [name, work] of Object.entries(each)) row[name] = await meanMicros(work, TIMING_MILLISECONDS);
    timings.push(row);
  }
  const archive = archiveOf(samples);
  const scanMicros = await meanMicros(() => [...scan(archive)], WARM_UP_MILLISECONDS);
  return { samples: timings, scanMegabytesPerSecond: archive.length / scanMicros };
}

async function operationsOn(sample: Sample): Promise<Record<string, () => unknown>> {
  const job = await jobOf(sample);
  const operations: Record<string, () => unknown> = {};
  for (const format of FORMATS) {
    const emit = await TARGETS[format].load();
    operations[format] = () => job.shaders.map((shader) => emit(shader.lift()));
  }
  const read = job.shaders.map(({ bytes, stage, entry }) => readShaders(bytes, { isa: sample.isa, stage, entry }));
  const shaders = (await Promise.all(read)).flat();
  const texts = shaders.map((shader) => shader.disassemble());
  const guest = await GUESTS[sample.isa].load();
  const host = interpreterHost();
  operations.disasm = () => shaders.map((shader) => shader.disassemble());
  operations.asm = () => texts.map((text) => guest.assemble(text));
  operations.run = () => runJob(job, host);
  return operations;
}

/** A mean, since a browser's clock is too coarse for one call. */
async function meanMicros(work: () => unknown, milliseconds: number): Promise<number> {
  const start = performance.now();
  let calls = 0;
  do {
    const result = work();
    if (result instanceof Promise) await result;
    calls++;
  } while (performance.now() - start < milliseconds);
  return (1000 * (performance.now() - start)) / calls;
}

/** Noise, with the samples' files spread through it. */
export function archiveOf(samples: readonly Sample[]): Uint8Array {
  const archive = new Uint8Array(SCANNED_BYTES);
  for (let at = 0, state = 1; at < archive.length; at++) {
    state = Math.imul(state, 1_103_515_245) + 12_345;
    archive[at] = state >>> 24;
  }
  const files = samples.flatMap((sample) => Object.values(sample.files));
  for (const [index, file] of files.entries()) archive.set(file, Math.floor(SCANNED_BYTES / files.length) * index);
  return archive;
}

// Compares the time to each text target with that to SPIR-V, input by input.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Program } from "@shaderlift/ir";
import { loadJob } from "@shaderlift/runner";
import { Command } from "commander";
import { type Format, ShaderError, shaderReader, TARGETS } from "shaderlift";
import { median } from "./median.ts";

const TEXT_TARGETS = ["glsl", "wgsl"] as const;
const ROUNDS = 3;
/** For each input and target in each round. Only the last round counts, and the others warm up. */
const MILLISECONDS = 40;

type Read = () => readonly { lift(): Program }[];

interface Comparison {
  readonly name: string;
  readonly ratio: number;
}

const [folder] = new Command("bench:targets").argument("[folder]", "jobs and shader files", "../shared/corpus").parse()
  .processedArgs as string[];

/** What is refused is left out, such as a file that is no shader. */
function leaveOut(error: unknown): undefined {
  if (!(error instanceof ShaderError)) throw error;
}

async function readerOf(path: string): Promise<Read> {
  if (!path.endsWith(".job.json")) return shaderReader(readFileSync(path), { fileName: path });
  const job = await loadJob(readFileSync(path, "utf8"), (file) => readFileSync(join(dirname(path), file)));
  return () => job.shaders;
}

async function timerFor(format: Format): Promise<(read: Read) => number> {
  const emit = await TARGETS[format].load();
  return (read) => {
    const start = performance.now();
    for (const shader of read()) emit(shader.lift());
    return performance.now() - start;
  };
}

/** The two take turns, so that a slow moment of the machine falls on both. */
function ratioOf(time: () => number, timeBase: () => number): number | undefined {
  const own: number[] = [];
  const base: number[] = [];
  try {
    for (const start = performance.now(); own.length < 5 || performance.now() - start < MILLISECONDS; ) {
      own.push(time());
      base.push(timeBase());
    }
  } catch (error) {
    return leaveOut(error);
  }
  return median(own) / median(base);
}

const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(join(folder, name)).isFile())
  .sort();
const readers = await Promise.all(names.map((name) => readerOf(join(folder, name)).catch(leaveOut)));
const timeSpirv = await timerFor("spirv");

for (const target of TEXT_TARGETS) {
  const time = await timerFor(target);
  let rows: Comparison[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rows = readers.flatMap((read, index) => {
      const ratio =
        read &&
        ratioOf(
          () => time(read),
          () => timeSpirv(read),
        );
      return ratio === undefined ? [] : [{ name: names[index], ratio }];
    });
  }
  rows.sort((a, b) => b.ratio - a.ratio);
  const typical = median(rows.map(({ ratio }) => ratio));
  console.log(
    `${target}: ${typical.toFixed(2)} times SPIR-V's time on the median of ${rows.length} inputs. The worst:`,
  );
  for (const { name, ratio } of rows.slice(0, 10)) console.log(`  ${ratio.toFixed(2)}  ${name}`);
}

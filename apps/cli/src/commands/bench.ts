import { TARGETS } from "shaderlift";
import { InputFiles } from "../files.ts";
import { loadProfile } from "../profiles.ts";
import { attempt, print, printable } from "../report.ts";
import { findShaders, loadInput, mapShaders } from "../shaders.ts";
import type { CompilingOptions } from "./compile.ts";

/** Whole rounds over all inputs, until both `rounds` and `milliseconds` are reached or the time passes `limit`. */
interface Phase {
  readonly rounds: number;
  readonly milliseconds: number;
  readonly limit: number;
}

/** V8 optimises a function after a thousand calls or so, and some are called once in a round. */
const WARM_UP: Phase = { rounds: 2000, milliseconds: 1500, limit: 15_000 };
const TIMING: Phase = { rounds: 7, milliseconds: 1000, limit: Number.POSITIVE_INFINITY };

interface Subject {
  readonly input: string;
  readonly instructions: number;
  readonly bytes: number;
  readonly samples: number[];
  readonly compile: () => unknown;
}

interface Row {
  readonly input: string;
  readonly instructions: number;
  readonly micros: number;
  readonly bytes: number;
}

export async function bench(paths: readonly string[], options: CompilingOptions & { json?: boolean }): Promise<void> {
  const [emit, profile] = await Promise.all([TARGETS[options.to].load(), loadProfile(options.profile)]);
  const subjects: Subject[] = [];
  for (const { path } of await findShaders(paths, options)) {
    await attempt(path, async () => {
      const read = await loadInput(new InputFiles(path), options);
      const compile = () => mapShaders(read(), (shader) => emit(shader.lift(), profile));
      const results = compile();
      const instructions = sum(results, ({ reflection }) => reflection.shader.guestInstructions);
      const bytes = sum(results, ({ output }) => Buffer.byteLength(output));
      subjects.push({ input: path, instructions, bytes, samples: [], compile });
    });
  }

  // Taking the inputs in turn keeps the processor from learning the branches of one, as it could not in real use.
  inRounds(subjects, WARM_UP, ({ compile }) => compile());
  inRounds(subjects, TIMING, ({ compile, samples }) => {
    const start = performance.now();
    compile();
    samples.push((performance.now() - start) * 1000);
  });

  const rows = subjects.map(({ input, instructions, samples, bytes }) => ({
    input,
    instructions,
    micros: Number(median(samples).toFixed(2)),
    bytes,
  }));
  print(options.json ? `${JSON.stringify(rows, null, 2)}\n` : table(rows));
}

function inRounds(subjects: readonly Subject[], phase: Phase, work: (subject: Subject) => void): void {
  if (subjects.length === 0) return;
  const start = performance.now();
  for (let round = 0, spent = 0; (round < phase.rounds || spent < phase.milliseconds) && spent < phase.limit; round++) {
    subjects.forEach(work);
    spent = performance.now() - start;
  }
}

function median(samples: readonly number[]): number {
  return Float64Array.from(samples).sort()[samples.length >> 1];
}

function sum<T>(items: readonly T[], pick: (item: T) => number): number {
  return items.reduce((total, item) => total + pick(item), 0);
}

function table(rows: readonly Row[]): string {
  const total: Row = {
    input: "total",
    instructions: sum(rows, (row) => row.instructions),
    micros: sum(rows, (row) => row.micros),
    bytes: sum(rows, (row) => row.bytes),
  };
  const line = (cells: readonly (string | number)[], name: string): string =>
    `${cells.map((cell) => String(cell).padStart(14)).join("")}  ${printable(name)}\n`;
  const lines = (rows.length > 1 ? [...rows, total] : rows).map(({ input, instructions, micros, bytes }) =>
    line([instructions, micros.toFixed(1), instructions ? (micros / instructions).toFixed(2) : "-", bytes], input),
  );
  return line(["instructions", "µs", "µs each", "bytes"], "input") + lines.join("");
}

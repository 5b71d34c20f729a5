// Chooses what to time from a folder of jobs.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadJob } from "@shaderlift/runner";
import { FORMATS, ISAS, ShaderError, TARGETS } from "shaderlift";
import type { Sample } from "./suite.ts";

export interface Candidate extends Sample {
  readonly path: string;
  readonly instructions: number;
}

/** For each guest, the jobs that every target takes, shortest first. */
export async function findCandidates(folder: string): Promise<Candidate[][]> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".job.json"));
  const found: Candidate[] = [];
  for (const name of names.sort()) {
    try {
      found.push(await candidateAt(join(folder, name), name));
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
    }
  }
  found.sort((a, b) => a.instructions - b.instructions);
  return ISAS.map((isa) => found.filter((candidate) => candidate.isa === isa)).filter((jobs) => jobs.length > 0);
}

async function candidateAt(path: string, name: string): Promise<Candidate> {
  const text = readFileSync(path, "utf8");
  const files: Record<string, number[]> = {};
  const job = await loadJob(text, (file) => {
    const bytes = readFileSync(join(dirname(path), file));
    files[file] = [...bytes];
    return bytes;
  });
  const programs = job.shaders.map((shader) => shader.lift());
  for (const format of FORMATS) {
    const emit = await TARGETS[format].load();
    for (const program of programs) emit(program);
  }
  const instructions = programs.reduce((sum, { info }) => sum + info.guestInstructions, 0);
  return { isa: job.isa, name: name.replace(/\.job\.json$/, ""), job: text, files, path, instructions };
}

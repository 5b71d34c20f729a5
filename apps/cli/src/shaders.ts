import { closeSync, openSync, readSync } from "node:fs";
import { type Program, ShaderError } from "@shaderlift/ir";
import {
  ISAS,
  type ReadOptions,
  readShaders,
  recognise,
  type Shader,
  type Stage,
  shaderReader,
  suggestedIsa,
} from "shaderlift";
import { findInputs, type Input, isJob, readInput } from "./inputs.ts";

/** A shader of a file or of a job. */
export interface InputShader {
  readonly stage: Stage;
  readonly name?: string;
  lift(): Program;
}

export interface LoadedInput {
  /** Every file that was read. */
  readonly files: readonly string[];
  /** Reads the shaders from the bytes in memory, anew at each call. */
  readonly read: () => readonly InputShader[];
}

/** Enough to recognise any container by, so that a folder's other files are never read whole. */
const HEAD_BYTES = 65536;

export async function loadInput(path: string, options: ReadOptions): Promise<LoadedInput> {
  if (!isJob(path)) return { files: [path], read: await shaderReader(readInput(path), { ...options, fileName: path }) };
  const { job, files } = await (await import("./jobs.ts")).readJob(path);
  return { files, read: () => job.shaders };
}

/** The machine code in a file, or in the files of a job, with a way to lift each shader under the job's state. */
export async function loadCode(path: string, options: ReadOptions): Promise<Shader[]> {
  if (!isJob(path)) return readShaders(readInput(path), { ...options, fileName: path });
  const { job } = await (await import("./jobs.ts")).readJob(path);
  const isa = ISAS.find((known) => known === job.isa);
  const stages = job.shaders.map(async ({ bytes, stage, entry, lift }) => {
    const shaders = await readShaders(bytes, { isa, stage, entry });
    return shaders.filter((shader) => shader.stage === stage).map((shader) => ({ ...shader, lift: () => lift() }));
  });
  return (await Promise.all(stages)).flat();
}

/** In folders: jobs, files that are recognised, and files named like shaders, so that a damaged one is reported. */
export function findShaders(paths: readonly string[], options: ReadOptions & { out?: string }): Promise<Input[]> {
  const wanted = async (path: string): Promise<boolean> =>
    isJob(path) || !!options.isa || !!suggestedIsa(path) || !!(await recognise(readHead(path)));
  return findInputs(paths, { noun: "shader or job", wanted, out: options.out });
}

function readHead(path: string): Uint8Array {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const file = openSync(path, "r");
  try {
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

/** What tells a shader from the others of its input, if there are any. */
export function labelOf(shader: Omit<InputShader, "lift">, all: readonly unknown[]): string | undefined {
  return all.length > 1 ? shader.name || shader.stage : undefined;
}

/** Works on each shader of an input. A refusal says which one it was. */
export function mapShaders<S extends InputShader, T>(shaders: readonly S[], work: (shader: S) => T): T[] {
  return shaders.map((shader) => {
    try {
      return work(shader);
    } catch (error) {
      const label = labelOf(shader, shaders);
      if (label !== undefined && error instanceof ShaderError) error.message = `${label}: ${error.message}`;
      throw error;
    }
  });
}

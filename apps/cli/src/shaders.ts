import { readSync } from "node:fs";
import { type Program, ShaderError } from "@shaderlift/ir";
import { hasSignature } from "@shaderlift/ir/frontend";
import {
  ISAS,
  type ReadContext,
  type ReadOptions,
  readShaders,
  recognise,
  type Shader,
  type Stage,
  shaderReader,
  suggestedIsa,
} from "shaderlift";
import type { InputFiles } from "./files.ts";
import { findInputs, type Input, isJob, readInput, withFile } from "./inputs.ts";
import { causeOf, FileError } from "./report.ts";

/** How the command line says to read its inputs. */
export interface InputOptions extends Pick<ReadOptions, "isa" | "stage" | "fallbackStage" | "entry"> {
  /** The path of an NVN control section. */
  readonly control?: string;
}

/** A shader of a file or of a job. */
export interface InputShader {
  readonly stage: Stage;
  readonly name?: string;
  lift(): Program;
}

/** Enough to recognise any container by, so that a folder's other files are never read whole. */
const HEAD_BYTES = 65536;

export const NOUN = "shader or job";

/** Gives a function that reads the shaders from the bytes in memory, anew at each call. */
export async function loadInput(
  files: InputFiles,
  options: InputOptions,
  onDamage?: ReadContext["onDamage"],
): Promise<() => readonly InputShader[]> {
  if (!isJob(files.path)) return shaderReader(files.bytes, await readOptions(files, options, onDamage));
  const job = await (await import("./jobs.ts")).readJob(files);
  return () => job.shaders;
}

/** The machine code in a file, or in the files of a job, with a way to lift each shader under the job's state. */
export async function loadCode(
  files: InputFiles,
  options: InputOptions,
  onDamage?: ReadContext["onDamage"],
): Promise<Shader[]> {
  if (!isJob(files.path)) return readShaders(files.bytes, await readOptions(files, options, onDamage));
  const job = await (await import("./jobs.ts")).readJob(files);
  const isa = ISAS.find((known) => known === job.isa);
  const stages = job.shaders.map(async ({ bytes, stage, entry, lift }): Promise<Shader> => {
    // Where a guest has no stage of its own for it, the domain shader is a vertex program.
    const stored = stage === "tessEval" && job.guest.impliesPatchStages ? "vertex" : stage;
    const shaders = await readShaders(bytes, { isa, stage: stored, entry });
    const shader = shaders.find((candidate) => candidate.stage === stored) ?? shaders[0];
    return { ...shader, stage, name: undefined, lift: () => lift() };
  });
  return Promise.all(stages);
}

async function readOptions(
  { path, bytes, sibling }: InputFiles,
  { isa, stage, fallbackStage, entry, control }: InputOptions,
  onDamage: ReadContext["onDamage"],
): Promise<ReadOptions> {
  // Loading zlib costs more than compiling a shader, and only Ryujinx's table of contents leads to any use of it.
  const decompress = hasSignature(bytes, "TOCS") ? (await import("./zlib.ts")).decompress : undefined;
  return {
    isa,
    stage,
    fallbackStage,
    entry,
    fileName: path,
    sibling,
    decompress,
    onDamage,
    control: readControl(control),
  };
}

function readControl(path: string | undefined): Uint8Array | undefined {
  try {
    return path === undefined ? undefined : readInput(path);
  } catch (error) {
    throw new FileError(`${path}: ${causeOf(error, path)}`);
  }
}

/** In folders: jobs, files that are recognised, and files named like shaders, so that a damaged one is reported. */
export async function isWanted(path: string, { isa }: InputOptions): Promise<boolean> {
  if (isJob(path) || isa || suggestedIsa(path)) return true;
  // Not shared between calls: the tasks of a worker take turns while this one waits.
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const length = withFile(path, (file) => readSync(file, head));
  return !!(await recognise(head.subarray(0, length)));
}

export function findShaders(paths: readonly string[], options: InputOptions): Promise<Input[]> {
  return findInputs(paths, { noun: NOUN, wanted: (path) => isWanted(path, options) });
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

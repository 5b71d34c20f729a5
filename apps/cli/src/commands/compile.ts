import { statSync } from "node:fs";
import { extname } from "node:path";
import type { Profile } from "@shaderlift/ir";
import { type Format, TARGETS } from "shaderlift";
import { InputFiles } from "../files.ts";
import { isFolder, isJob, isLarge, namedInput } from "../inputs.ts";
import { Outputs, STANDARD_STREAM } from "../outputs.ts";
import { loadProfile } from "../profiles.ts";
import { ExitStatus, say, UsageError } from "../report.ts";
import { type Compiled, describeRefusal, outputFiles, printResults, type Refusal, refusalOf } from "../results.ts";
import { type InputOptions, labelOf, loadInput } from "../shaders.ts";

export interface CompilingOptions extends InputOptions {
  readonly to: Format;
  readonly profile?: string;
}

export interface CompileOptions extends CompilingOptions {
  readonly out: string;
  readonly reflection?: boolean;
  readonly json?: boolean;
  readonly workers?: number;
  readonly force?: boolean;
  readonly reproducer?: string;
  readonly dumpIr?: string;
}

export async function compile(paths: readonly string[], options: CompileOptions): Promise<void> {
  const { out } = options;
  if (out === STANDARD_STREAM && (options.reflection || options.json)) {
    throw new UsageError(`${options.json ? "--json" : "--reflection"} needs a file or folder to write to`);
  }
  const profile = await loadProfile(options.profile);
  const isOneFile = paths.length === 1 && (paths[0] === STANDARD_STREAM || !isFolder(paths[0]));
  if (isOneFile && (await compileAlone(paths[0], options, profile))) return;
  const what = isOneFile ? `the shaders of ${paths[0]}` : "several inputs or a folder";
  if (isTakenByFile(out)) throw new UsageError(`the output must be a folder for ${what}, and ${out} is not one`);
  if (options.dumpIr) throw new UsageError("--dump-ir takes one shader: name its file, and choose it with --entry");
  if (options.control && !isOneFile) throw new UsageError("--control goes with one file");
  await (await import("../batch/batch.ts")).compileBatch(paths, options, profile);
}

/** The short way, with no manifest and no worker, for one shader or the stages of a job. It gives `false` for any more. */
async function compileAlone(path: string, options: CompileOptions, profile: Profile | undefined): Promise<boolean> {
  const { out, to, dumpIr } = options;
  const outputs = new Outputs([path, options.profile ?? "", options.control ?? ""]);
  const compiled: Compiled[] = [];
  const refusals: Refusal[] = [];
  try {
    // A cache is not read here only to be read again by the batch.
    if (isLarge(path) && !isJob(path) && !namesFile(out) && options.entry === undefined && !dumpIr) return false;
    const files = new InputFiles(path);
    const onDamage = (error: Error): void => void refusals.push(refusalOf(error, path));
    const [emit, read] = await Promise.all([TARGETS[to].load(), loadInput(files, options, onDamage)]);
    const shaders = read();
    const isSingle = shaders.length === 1;
    if (!isSingle && (!isJob(path) || isTakenByFile(out) || dumpIr)) return false;
    for (const other of files.paths) outputs.protect(other);
    for (const [index, each] of shaders.entries()) {
      const shader = labelOf(each, shaders);
      const { stem } = namedInput(path);
      const output = isSingle && namesFile(out) ? out : outputs.name(out, stem, shader, TARGETS[to].extension);
      try {
        const lifted = each.lift();
        const emitted = dumpIr
          ? await (await import("../dumps.ts")).emitWithDumps(
              lifted,
              (watch) => emit(lifted, profile, watch),
              dumpIr,
              outputs,
            )
          : emit(lifted, profile);
        await outputs.write(outputFiles(output, emitted, options.reflection));
        compiled.push({ input: path, shader, output, status: "compiled" });
      } catch (error) {
        refusals.push({ ...refusalOf(error, path), ...(isSingle ? {} : { shader, index }) });
      }
    }
  } catch (error) {
    refusals.push(refusalOf(error, path));
  }
  for (const refusal of refusals) say(describeRefusal(refusal));
  if (refusals.length > 0) process.exitCode = ExitStatus.Failure;
  if (options.json) printResults(compiled, refusals);
  if (options.reproducer) {
    const { writeReproducer } = await import("../reproducer.ts");
    await writeReproducer(refusals.length > 0 ? refusals : [{ input: path }], options, profile, outputs);
  }
  return true;
}

/** Whether OUT reads as a file. One that does not exist yet does if it has an extension. */
function namesFile(out: string): boolean {
  return isTakenByFile(out) || (!isFolder(out) && extname(out) !== "" && !/[/\\]$/.test(out));
}

function isTakenByFile(out: string): boolean {
  return out === STANDARD_STREAM || statSync(out, { throwIfNoEntry: false })?.isDirectory() === false;
}

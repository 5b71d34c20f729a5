import { statSync } from "node:fs";
import { extname } from "node:path";
import { type Format, type ReadOptions, TARGETS } from "shaderlift";
import { type Input, isFolder } from "../inputs.ts";
import { type OutputFile, Outputs, STANDARD_STREAM } from "../outputs.ts";
import { loadProfile } from "../profiles.ts";
import { attempt, count, say, UsageError } from "../report.ts";
import { findShaders, labelOf, loadInput, mapShaders } from "../shaders.ts";

export interface CompilingOptions extends ReadOptions {
  readonly to: Format;
  readonly profile?: string;
}

interface CompileOptions extends CompilingOptions {
  readonly out: string;
  readonly reflection?: boolean;
}

export async function compile(paths: readonly string[], options: CompileOptions): Promise<void> {
  const { out, reflection } = options;
  if (reflection && out === STANDARD_STREAM) throw new UsageError("--reflection needs a file or folder to write to");
  const target = TARGETS[options.to];
  const [emit, profile] = await Promise.all([target.load(), loadProfile(options.profile)]);
  const inputs = await findShaders(paths, options);
  const outputs = new Outputs([...inputs.map(({ path }) => path), options.profile ?? ""]);
  const oneFile = inputs.length === 1 && !inputs[0].inFolder;
  if (!oneFile) requireFolder(out, "several inputs or a folder");

  async function compileInput({ path, stem }: Input): Promise<number> {
    const { files, read } = await loadInput(path, options);
    for (const file of files) outputs.protect(file);
    const shaders = read();
    if (shaders.length > 1) requireFolder(out, `the ${shaders.length} shaders of ${path}`);
    const toFile = oneFile && shaders.length === 1 && namesFile(out);
    // Named before compiling, so that a refusal never moves another input's output.
    const names = shaders.map((shader) =>
      toFile ? out : outputs.name(out, stem, labelOf(shader, shaders), target.extension),
    );
    const results = mapShaders(shaders, (shader) => emit(shader.lift(), profile));
    outputs.write(
      results.flatMap((result, at): OutputFile[] => [
        { path: names[at], content: result.output },
        ...(reflection
          ? [{ path: `${names[at]}.json`, content: `${JSON.stringify(result.reflection, null, 2)}\n` }]
          : []),
      ]),
    );
    return results.length;
  }

  let compiled = 0;
  let refused = 0;
  for (const input of inputs) {
    const shaders = await attempt(input.path, () => compileInput(input));
    compiled += shaders ?? 0;
    if (shaders === undefined) refused++;
  }
  if (inputs.length > 1) say(`${count(compiled, "shader")} compiled, ${count(refused, "input")} refused`);
}

/** Whether OUT reads as a file. One that does not exist yet does if it has an extension. */
function namesFile(out: string): boolean {
  return isTakenByFile(out) || (!isFolder(out) && extname(out) !== "" && !/[/\\]$/.test(out));
}

function isTakenByFile(out: string): boolean {
  return out === STANDARD_STREAM || statSync(out, { throwIfNoEntry: false })?.isDirectory() === false;
}

function requireFolder(out: string, what: string): void {
  if (isTakenByFile(out)) throw new UsageError(`the output must be a folder for ${what}, and ${out} is not one`);
}

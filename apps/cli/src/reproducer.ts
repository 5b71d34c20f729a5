// One file that shows a problem on another machine: the settings, and for each cause one shader or input.
import { basename } from "node:path";
import type { Profile } from "@shaderlift/ir";
import { type Format, TARGETS } from "shaderlift";
import cli from "../package.json" with { type: "json" };
import { byCause } from "./batch/summary.ts";
import type { CompileOptions } from "./commands/compile.ts";
import { InputFiles } from "./files.ts";
import { isJob, readText } from "./inputs.ts";
import { Outputs } from "./outputs.ts";
import { base64, packShader, sha256, unpackShader } from "./portable.ts";
import { attempt, count, FileError, say } from "./report.ts";
import { jsonText, type Refusal, type Subject } from "./results.ts";
import { type InputOptions, type InputShader, loadCode, loadInput, mapShaders } from "./shaders.ts";

const VERSION = 1;
const MAX_CASES = 50;
const MAX_WHOLE_INPUT_BYTES = 2 ** 24;

interface Case {
  /** Without its folder, which may tell of its owner. */
  readonly input: string;
  /** What was said of it. */
  readonly message?: string;
  /** The shader alone. An input that cannot be taken apart is there whole, with the files that it took. */
  readonly shader?: string;
  readonly bytes?: string;
  readonly others?: Readonly<Record<string, string>>;
}

interface Contents {
  readonly compiler: string;
  readonly node: string;
  readonly to: Format;
  readonly profile?: Profile;
  readonly options: InputOptions;
  readonly cases: readonly Case[];
}

export async function writeReproducer(
  subjects: readonly (Subject | Refusal)[],
  options: CompileOptions,
  profile: Profile | undefined,
  outputs: Outputs,
): Promise<void> {
  const { to, isa, stage, entry, reproducer: path = "" } = options;
  const refusals = subjects.filter((subject): subject is Refusal => "code" in subject);
  const causes = byCause(refusals.filter(({ code }) => code !== "file"));
  const examples = refusals.length > 0 ? causes.slice(0, MAX_CASES).map(([, alike]) => alike[0]) : subjects;
  await attempt(path, async () => {
    const cases: Case[] = [];
    for (const example of examples) cases.push(...(await caseOf(example, options)));
    if (cases.length === 0) throw new FileError("there is no shader to put in it");
    const contents: Contents = {
      compiler: cli.version,
      node: process.version,
      to,
      profile,
      options: { isa, stage, entry },
      cases,
    };
    const file = { reproducer: "shaderlift", version: VERSION, sha256: sha256(JSON.stringify(contents)), contents };
    await outputs.write([{ path, content: jsonText(file) }]);
    say(`${path} holds ${count(cases.length, "case")}, with the shaders' code; \`shaderlift replay\` runs it`);
  });
}

async function caseOf(subject: Subject | Refusal, options: InputOptions): Promise<Case[]> {
  const files = new InputFiles(subject.input);
  const about = { input: basename(subject.input), message: "message" in subject ? subject.message : undefined };
  let isWhole = true;
  const shaders = await loadCode(files, options, () => {
    isWhole = false;
  }).catch(() => []);
  const shader = shaders[subject.index ?? (isWhole ? 0 : -1)];
  if (shader && !isJob(files.path)) return [{ ...about, shader: packShader(shader) }];
  if ([files.bytes, ...files.others.values()].some(({ length }) => length > MAX_WHOLE_INPUT_BYTES)) {
    say(`${subject.input} is too large for a reproducer`);
    return [];
  }
  const others = Object.fromEntries(Array.from(files.others, ([name, bytes]) => [name, base64(bytes)]));
  return [{ ...about, bytes: base64(files.bytes), others }];
}

/** Reads nothing from the disk, whatever a job names. */
class StoredFiles extends InputFiles {
  constructor({ input, bytes = "", others = {} }: Case) {
    super(input, Buffer.from(bytes, "base64"));
    for (const [name, text] of Object.entries(others)) this.others.set(name, Buffer.from(text, "base64"));
  }

  protected override exists(): boolean {
    return false;
  }

  protected override load(): never {
    throw new FileError("no such file or directory");
  }
}

function readReproducer(path: string): Contents {
  let file: { reproducer?: string; version?: number; sha256?: string; contents?: Contents } | null = null;
  try {
    file = JSON.parse(readText(path));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (file?.reproducer !== "shaderlift" || !file.contents) throw new FileError("not a reproducer, or cut short");
  if (file.version !== VERSION) throw new FileError(`version ${file.version} of the reproducer is not read`);
  if (file.sha256 !== sha256(JSON.stringify(file.contents))) throw new FileError("the reproducer has been changed");
  return file.contents;
}

export async function replay(path: string, { out }: { readonly out?: string }): Promise<void> {
  const contents = await attempt(path, () => readReproducer(path));
  if (!contents) return;
  const { to, profile, options, cases } = contents;
  const emit = await TARGETS[to].load();
  const outputs = new Outputs([path]);
  for (const stored of cases) {
    await attempt(stored.input, async () => {
      const shaders: readonly InputShader[] = stored.shader
        ? [await unpackShader(stored.shader)]
        : (await loadInput(new StoredFiles(stored), options))();
      for (const { output } of mapShaders(shaders, (shader) => emit(shader.lift(), profile))) {
        if (out === undefined) continue;
        await outputs.write([
          { path: outputs.name(out, "case", stored.input, TARGETS[to].extension), content: output },
        ]);
      }
      say(`${stored.input}: compiled`);
    });
  }
}

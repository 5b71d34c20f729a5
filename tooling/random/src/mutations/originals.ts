// The valid inputs that mutations start from.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { LiftOptions, Program, Stage } from "@shaderlift/ir";
import { loadJob, type ReadFile } from "@shaderlift/runner";
import { seeded } from "@shaderlift/testing";
import { type Isa, readShaders, recognise, type Shader } from "shaderlift";
import { SAMPLE_FILES as gcn } from "../../../../packages/gcn/test/sample-files.ts";
import { SAMPLE_FILES as maxwell } from "../../../../packages/maxwell/test/sample-files.ts";
import { SAMPLE_FILES as xenos } from "../../../../packages/xenos/test/sample-files.ts";
import { GENERATORS } from "../programs/subject.ts";
import { unlessRefused } from "./judge.ts";

const SAMPLE_FILES: Record<Isa, readonly Uint8Array[]> = { maxwell, gcn, xenos };
const RANDOM_PROGRAMS = 8;

export interface OriginalShader {
  readonly isa: Isa;
  readonly stage: Stage;
  readonly code: Uint8Array;
  /** Under its job's state, if it has a job. */
  readonly lift: (options?: LiftOptions) => Program;
  readonly disassemble: () => string;
}

export interface Originals {
  readonly files: { readonly isa: Isa; readonly format: string; readonly bytes: Uint8Array }[];
  readonly shaders: OriginalShader[];
  readonly jobs: { readonly isa: Isa; readonly text: string; readonly readFile: ReadFile }[];
  readonly irTexts: string[];
}

/** The project's examples, and the files of its packages' tests. */
export function fixtureFolders(): string[] {
  const root = fileURLToPath(import.meta.url).replace(/tooling[\\/]random[\\/](?:src|dist)[\\/].*$/, "");
  const fixtures = readdirSync(join(root, "packages")).map((name) => join(root, "packages", name, "test/fixtures"));
  return [join(root, "examples"), ...fixtures.filter((folder) => existsSync(folder))];
}

/** Whatever shaderlift can read under the folders, leaving out any subfolder named `public`, and a few made-up files. */
export async function findOriginals(folders: readonly string[]): Promise<Originals> {
  const found: Originals = { files: [], shaders: [], jobs: [], irTexts: [] };
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }).sort(byPath)) {
      const path = join(entry.parentPath, entry.name);
      if (!entry.isFile() || path.includes("/node_modules/", folder.length) || path.startsWith(join(folder, "public/")))
        continue;
      const read = (file: string): Uint8Array => new Uint8Array(readFileSync(resolve(dirname(path), file)));
      await unlessRefused(() =>
        path.endsWith(".job.json") ? addJob(found, readFileSync(path, "utf8"), read) : addFile(found, read(entry.name)),
      );
    }
  }
  for (const [isa, files] of Object.entries(SAMPLE_FILES) as [Isa, Uint8Array[]][]) {
    for (const bytes of files) found.files.push({ isa, format: await formatOf(bytes), bytes });
    const { pieces, job } = GENERATORS[isa];
    for (let seed = 0; job && seed < RANDOM_PROGRAMS; seed++) {
      const { text, code } = job(pieces(seeded(seed)), seed);
      await addJob(found, text, () => code);
    }
  }
  return found;
}

function byPath(...[a, b]: { parentPath: string; name: string }[]): number {
  return join(a.parentPath, a.name) < join(b.parentPath, b.name) ? -1 : 1;
}

async function formatOf(bytes: Uint8Array): Promise<string> {
  return (await unlessRefused(() => readShaders(bytes)))?.[0].format ?? "empty";
}

async function addFile(found: Originals, bytes: Uint8Array): Promise<void> {
  if (!(await recognise(bytes))) return;
  const shaders = await readShaders(bytes);
  const [{ isa, format }] = shaders;
  if (isa === "ir") found.irTexts.push(new TextDecoder().decode(bytes));
  else {
    found.files.push({ isa, format, bytes });
    for (const shader of shaders) found.shaders.push({ ...shader, isa, lift: (options) => shader.lift({}, options) });
  }
}

async function addJob(found: Originals, text: string, read: (file: string) => Uint8Array): Promise<void> {
  const files = new Map<string, Uint8Array>();
  const { isa, shaders } = await loadJob(text, (file) => {
    const bytes = read(file);
    files.set(file, bytes);
    return bytes;
  });
  // A mutated job reaches only the files that the original names.
  const readFile: ReadFile = (file) => files.get(file) ?? Promise.reject(new Error("no such file"));
  for (const { bytes, stage, entry, lift } of shaders) {
    const [{ code, disassemble }]: Shader[] = await readShaders(bytes, { isa, stage, entry });
    found.shaders.push({ isa, stage, code, lift, disassemble });
  }
  found.jobs.push({ isa, text, readFile });
}

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { identify, STANDARD_STREAM } from "./outputs.ts";
import { attempt, FileError, fail } from "./report.ts";

export interface Input {
  /** As it was given, or joined to the folder that was. */
  readonly path: string;
  /** What outputs are named after: its path inside the folder that was given, less its extension. */
  readonly stem: string;
  readonly inFolder: boolean;
}

export interface Search {
  /** What is looked for, for messages. */
  readonly noun: string;
  /** Whether a file in a folder is an input. A file that is named always is. */
  wanted(path: string): boolean | Promise<boolean>;
  /** A folder that is not searched when it lies inside another, so that a rerun does not read its own results. */
  readonly out?: string;
}

const JOB_ENDING = ".job.json";

export function isJob(path: string): boolean {
  return path.toLowerCase().endsWith(JOB_ENDING);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

export function readInput(path: string): Uint8Array {
  if (path === STANDARD_STREAM) return readFileSync(0);
  const stats = statSync(path);
  if (stats.isDirectory()) throw new FileError("expected a file, found a folder");
  if (!stats.isFile() && !stats.isFIFO()) throw new FileError("expected a file, found a device or socket");
  return readFileSync(path);
}

export function readText(path: string): string {
  return new TextDecoder().decode(readInput(path));
}

/** The files that the arguments stand for, with folders searched in the order of their names. */
export async function findInputs(paths: readonly string[], search: Search): Promise<Input[]> {
  const inputs: Input[] = [];
  const out = search.out === undefined ? undefined : identify(search.out);

  /** `ancestors` are the folders on the way here. A link back to one of them would never end. */
  async function walk(folder: string, inside: string, ancestors: readonly (string | undefined)[]): Promise<void> {
    for (const name of (await attempt(folder, () => readdirSync(folder).sort())) ?? []) {
      if (name.startsWith(".")) continue;
      const path = join(folder, name);
      await attempt(path, async () => {
        const stats = statSync(path);
        if (stats.isDirectory()) {
          const id = identify(path);
          if (id !== out && !ancestors.includes(id)) await walk(path, join(inside, name), [...ancestors, id]);
        } else if (stats.isFile() && (await search.wanted(path))) {
          inputs.push({ path, stem: join(inside, stemOf(name)), inFolder: true });
        }
      });
    }
  }

  for (const path of paths) {
    if (path === STANDARD_STREAM || !isFolder(path)) {
      inputs.push({ path, stem: path === STANDARD_STREAM ? "stdin" : stemOf(basename(path)), inFolder: false });
      continue;
    }
    const before = inputs.length;
    await walk(path, "", [identify(path)]);
    if (inputs.length === before) fail(path, `the folder holds no ${search.noun}`);
  }
  return inputs;
}

function stemOf(name: string): string {
  const stem = isJob(name) ? name.slice(0, -JOB_ENDING.length) : parse(name).name;
  // A stem of dots alone would name a folder.
  return /^\.*$/.test(stem) ? name : stem;
}

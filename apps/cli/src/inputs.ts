import { closeSync, openSync, readdirSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { identify, STANDARD_STREAM } from "./outputs.ts";
import { attempt, causeOf, FileError, fail } from "./report.ts";

export interface Input {
  /** As it was given, or joined to the folder that was. */
  readonly path: string;
  /** Its path inside the folder that was given, or else its bare name. */
  readonly name: string;
  /** What outputs are named after: `name` less its extension. */
  readonly stem: string;
  /** The folder that was given, if it was found in one. */
  readonly folder?: string;
}

export interface Search {
  /** What is looked for, for messages. */
  readonly noun: string;
  /** Whether a file in a folder is an input, if not all are. A file that is named always is. */
  wanted?(path: string): boolean | Promise<boolean>;
  /** A folder that is not searched when it lies inside another, so that a rerun does not read its own results. */
  readonly out?: string;
}

const JOB_ENDING = ".job.json";
const LARGE_BYTES = 2 ** 23;
const MAX_FILE_BYTES = 2 ** 30;
const TOO_LARGE = "the file is larger than the limit of 1 GiB";

export function isJob(path: string): boolean {
  return path.toLowerCase().endsWith(JOB_ENDING);
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** Such a file is likely an emulator's cache. */
export function isLarge(path: string): boolean {
  return path !== STANDARD_STREAM && (statsOf(path)?.size ?? 0) > LARGE_BYTES;
}

/** Only the main thread can read standard input, or keep what came through a pipe. */
export function isStream({ path, folder }: Input): boolean {
  return folder === undefined && (path === STANDARD_STREAM || statsOf(path)?.isFIFO() === true);
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}

/** A stream can be read only once. */
const streams = new Map<string, Uint8Array>();

/** Whether the input can be read again, from any thread. */
export function isRereadable(path: string): boolean {
  return !streams.has(path);
}

export function readInput(path: string): Uint8Array {
  const stats = path === STANDARD_STREAM ? undefined : statSync(path);
  if (stats?.isDirectory()) throw new FileError("expected a file, found a folder");
  if (stats?.isFile()) {
    if (stats.size > MAX_FILE_BYTES) throw new FileError(TOO_LARGE);
    return readFileSync(path);
  }
  if (stats && !stats.isFIFO()) throw new FileError("expected a file, found a device or socket");
  const bytes = streams.get(path) ?? (stats ? withFile(path, readStream) : readStream(0));
  streams.set(path, bytes);
  return bytes;
}

export function withFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

function readStream(file: number): Uint8Array {
  const pieces: Buffer[] = [];
  const piece = Buffer.allocUnsafe(2 ** 16);
  for (let total = 0; total <= MAX_FILE_BYTES; ) {
    const length = readSync(file, piece);
    if (length === 0) return Buffer.concat(pieces);
    pieces.push(Buffer.from(piece.subarray(0, length)));
    total += length;
  }
  throw new FileError(TOO_LARGE);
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
    const here = join(folder, inside);
    const entries = (await attempt(here, () => readdirSync(here, { withFileTypes: true }))) ?? [];
    const prefix = prefixOf(here);
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const path = prefix + entry.name;
      try {
        const kind = entry.isSymbolicLink() ? statSync(path) : entry;
        if (kind.isDirectory()) {
          const id = identify(path);
          if (id !== out && !ancestors.includes(id)) await walk(folder, `${inside}${entry.name}/`, [...ancestors, id]);
        } else if (kind.isFile() && (!search.wanted || (await search.wanted(path)))) {
          inputs.push({ path, name: inside + entry.name, stem: inside + stemOf(entry.name), folder });
        }
      } catch (error) {
        fail(path, causeOf(error, path));
      }
    }
  }

  for (const path of paths) {
    if (path === STANDARD_STREAM || !isFolder(path)) {
      inputs.push(namedInput(path));
      continue;
    }
    const before = inputs.length;
    await walk(path, "", [identify(path)]);
    if (inputs.length === before) fail(path, `the folder holds no ${search.noun}`);
  }
  return inputs;
}

export function namedInput(path: string): Input {
  const name = path === STANDARD_STREAM ? "stdin" : basename(path);
  return { path, name, stem: stemOf(name) };
}

/** What `join` would put before a plain name in this folder. Joining each of a game's paths takes far longer. */
export function prefixOf(folder: string): string {
  return join(folder, "_").slice(0, -1);
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function stemOf(name: string): string {
  const end = isJob(name) ? name.length - JOB_ENDING.length : name.lastIndexOf(".");
  const stem = end < 0 ? name : name.slice(0, end);
  // A stem of dots alone would name a folder.
  return /^\.*$/.test(stem) ? name : stem;
}

import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FileError } from "./report.ts";

export interface OutputFile {
  readonly path: string;
  readonly content: Uint8Array | string;
}

/** The name that stands for standard input or output. */
export const STANDARD_STREAM = "-";

const MAX_LABEL_LENGTH = 80;

/** Names and writes the files of one command: each whole or not at all, no two under one name, none over an input. */
export class Outputs {
  /** In lower case, since the folder may be on, or move to, a file system that ignores case. */
  private readonly taken = new Set<string>();
  private readonly inputs = new Set<string>();

  constructor(inputs: readonly string[]) {
    for (const path of inputs) this.protect(path);
  }

  /** Keeps an input from being written over, by whatever name or link it is reached. */
  protect(path: string): void {
    const id = identify(path);
    if (id !== undefined) this.inputs.add(id);
  }

  /** An unused `folder/stem[.label][.N].extension`. The label comes from inside a file, so it may hold anything. */
  name(folder: string, stem: string, label: string | undefined, extension: string): string {
    const suffix = label === undefined ? "" : `.${label.replace(/[^\w-]+/g, "_").slice(0, MAX_LABEL_LENGTH)}`;
    const base = join(folder, stem + suffix);
    let path = `${base}.${extension}`;
    for (let n = 2; this.taken.has(path.toLowerCase()); n++) path = `${base}.${n}.${extension}`;
    this.taken.add(path.toLowerCase());
    return path;
  }

  /** Writes the outputs of one input. None takes its place before all are on disk. */
  write(files: readonly OutputFile[]): void {
    const staged: { draft: string; path: string }[] = [];
    try {
      for (const { path, content } of files) {
        if (path === STANDARD_STREAM) {
          process.stdout.write(content);
          continue;
        }
        if (this.inputs.has(identify(path) ?? "")) throw new FileError(`${path} is an input: choose another output`);
        const existing = statSync(path, { throwIfNoEntry: false });
        if (existing && !existing.isFile()) {
          // A device or a pipe must be written to, not replaced.
          writeFileSync(path, content);
          continue;
        }
        const target = existing ? realpathSync(path) : path;
        mkdirSync(dirname(target), { recursive: true });
        const draft = join(dirname(target), `.shaderlift-${process.pid}-${staged.length}.tmp`);
        staged.push({ draft, path: target });
        writeFileSync(draft, content);
      }
      for (const { draft, path } of staged) renameSync(draft, path);
    } catch (error) {
      for (const { draft } of staged) rmSync(draft, { force: true });
      throw error;
    }
  }
}

/** What a file is, apart from its names. A path that leads nowhere gives `undefined`. */
export function identify(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

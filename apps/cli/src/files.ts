import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readInput } from "./inputs.ts";
import { causeOf, FileError } from "./report.ts";

/** An input and the files that reading it takes, which are remembered by the names that it knows them by. */
export class InputFiles {
  readonly others = new Map<string, Uint8Array>();

  constructor(
    readonly path: string,
    readonly bytes = readInput(path),
  ) {}

  /** Of every file that was read. */
  get paths(): string[] {
    return [this.path, ...Array.from(this.others.keys(), (name) => this.locate(name))];
  }

  /** A file that the input names, relative to itself. */
  read(name: string): Uint8Array {
    try {
      const bytes = this.others.get(name) ?? this.load(name);
      this.others.set(name, bytes);
      return bytes;
    } catch (error) {
      throw new FileError(`${name}: ${causeOf(error, this.locate(name))}`);
    }
  }

  /** The same, for a file that need not be there. */
  readonly sibling = (name: string): Uint8Array | undefined =>
    this.others.has(name) || this.exists(name) ? this.read(name) : undefined;

  protected exists(name: string): boolean {
    return existsSync(this.locate(name));
  }

  protected load(name: string): Uint8Array {
    return readInput(this.locate(name));
  }

  private locate(name: string): string {
    return resolve(dirname(this.path), name);
  }
}

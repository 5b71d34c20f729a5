import type { Isa, Stage } from "shaderlift";

/** All that the user is working on. It never changes: an edit makes another with the same `id`. */
export interface Project {
  readonly id: string;
  readonly title: string;
  /** Binary files, by name. */
  readonly files: Readonly<Record<string, Uint8Array>>;
  /** Assembly or IR. Under a file's name it is the source of that file, and under `NAME#N` it replaces a shader's code. */
  readonly texts: Readonly<Record<string, string>>;
  /** A job's JSON. With one, the shaders are the job's; without, they are those of every file. */
  readonly job?: string;
  /** For bare code. */
  readonly isa?: Isa;
  readonly stage?: Stage;
}

export type ProjectContent = Omit<Project, "id">;

/** What the editor calls the job. Every other document is a shader. */
export const JOB = "/job";

export const STAGES: readonly Stage[] = ["vertex", "tessControl", "tessEval", "geometry", "fragment", "compute"];

export function patchId(file: string, index: number): string {
  return `${file}#${index}`;
}

/** The files that exist only as text. */
export function sourceNames({ files, texts }: ProjectContent): string[] {
  return Object.keys(texts).filter((name) => !Object.hasOwn(files, name.replace(/#\d+$/, "")));
}

/** A job names its files by path, and a browser knows only the last part. */
export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** The record's own entry. Names come from users, and one may be `constructor`. */
export function entryOf<Value>(record: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

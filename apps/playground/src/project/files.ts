import { ShaderError } from "@shaderlift/ir";
import { parseJob } from "./job-data.ts";
import type { ProjectContent } from "./project.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;

export interface Incoming extends Pick<ProjectContent, "title" | "files" | "texts" | "job"> {
  /** The text of a profile file. */
  readonly profile?: string;
}

/** Machine code always has bytes that text does not. */
function isText(bytes: Uint8Array): boolean {
  return bytes.length > 0 && bytes.every((byte) => byte >= 0x20 || byte === 9 || byte === 10 || byte === 13);
}

/** Sorts dropped files into a job, a profile, text and binaries. What the binaries are, the compiler finds out. */
export async function readFiles(given: readonly File[]): Promise<Incoming> {
  if (given.reduce((total, { size }) => total + size, 0) > MAX_FILE_BYTES) {
    throw new ShaderError("limit", `the playground takes up to ${MAX_FILE_BYTES / 2 ** 20} MiB at once`);
  }
  const files = new Map<string, Uint8Array>();
  const texts = new Map<string, string>();
  let job: { title: string; job: string } | undefined;
  let profile: string | undefined;
  for (const file of given) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = isText(bytes) ? new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n") : undefined;
    if (text === undefined) files.set(file.name, bytes);
    else if (!/\.json$/i.test(file.name)) texts.set(file.name, text);
    else if (!/\.job\.json$/i.test(file.name) && !("shaders" in parseJob(text))) profile = text;
    else if (job) throw new ShaderError("limit", "the playground opens one job at a time");
    else job = { title: file.name, job: text };
  }
  const [title = ""] = [...files.keys(), ...texts.keys()];
  return { title, files: Object.fromEntries(files), texts: Object.fromEntries(texts), profile, ...job };
}

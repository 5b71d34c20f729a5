import { toBase64 } from "@shaderlift/runner";
import type { Isa } from "shaderlift";
import { type Control, TIME } from "../project/controls.ts";
import { formatJob } from "../project/job-data.ts";
import type { ProjectContent } from "../project/project.ts";

export interface Example {
  /** In the page's address. */
  readonly name: string;
  readonly about: string;
  readonly project: ProjectContent & { readonly isa: Isa };
}

/** A vertex shader that covers the target and passes x and y, from -1 to 1, in varying 0. */
export interface Screen {
  readonly source: string;
  /** Its entry in a job. */
  readonly stage: { readonly file: string } & Record<string, unknown>;
}

export const SCREEN_DRAW = { topology: "triangles", vertexCount: 3, width: 256, height: 256 };

/** `texts` holds assembly by the name of the binary that the job asks for. */
export function example(
  name: string,
  title: string,
  texts: Record<string, string>,
  job: { readonly isa: Isa; readonly about: string } & Record<string, unknown>,
): Example {
  return { name, about: job.about, project: { title, files: {}, texts, job: formatJob(job), isa: job.isa } };
}

export function floats(...values: number[]): string {
  return toBase64(new Uint8Array(Float32Array.from(values).buffer));
}

export function integers(...values: number[]): string {
  return toBase64(new Uint8Array(Uint32Array.from(values).buffer));
}

/** Sliders for the floats of one array, in order from its first. Each is a name, a range and perhaps a step. */
export function sliders(path: string, ...ranges: [string, number, number, number?][]): Control[] {
  return ranges.map(([name, min, max, step], word) => ({ name, path, word, min, max, step }));
}

/** For a shader whose motion repeats with the sine of the time. */
export const ONE_TURN: [string, number, number] = [TIME, 0, 6.2832];

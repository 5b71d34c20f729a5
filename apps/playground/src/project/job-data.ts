// Finds and edits the numbers in a job's JSON by their shape, so that no guest's fields need be known here.
import { fromBase64, toBase64 } from "@shaderlift/runner";
import { hex, wordsOf } from "./words.ts";

type Json = Record<string, unknown>;

/** A run of words in a job: constants, registers, attributes or memory. */
export interface JobArray {
  /** Its keys from the top, joined by dots. */
  readonly path: string;
  readonly words: Int32Array;
}

const BASE64_WORDS = /^(?!0x)[A-Za-z\d+/]{6,}={0,2}$/;
const NAME_FIELDS = ["file", "entry"];

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null;
}

/** The compiler reports a job's mistakes; here a broken one simply has nothing to edit. */
export function parseJob(job: string | undefined): Json {
  try {
    const parsed: unknown = JSON.parse(job ?? "");
    return isObject(parsed) ? parsed : {};
  } catch {
    return {};
  }
}

/** With each list of plain values on one line. */
export function formatJob(job: object): string {
  const text = JSON.stringify(job, null, 2);
  return `${text.replace(/\[\n[^[\]{}]*?\n *\]/g, (list) => list.replace(/,\n */g, ", ").replace(/\n */g, ""))}\n`;
}

function isWord(value: unknown): boolean {
  return typeof value === "string" ? /^0x[\da-f]{1,8}$/i.test(value) : Number.isInteger(value);
}

function wordsIn(value: unknown): Int32Array<ArrayBuffer> | undefined {
  if (Array.isArray(value)) return value.length > 0 && value.every(isWord) ? Int32Array.from(value, Number) : undefined;
  if (typeof value !== "string" || value.length % 4 !== 0 || !BASE64_WORDS.test(value)) return undefined;
  const bytes = fromBase64(value);
  return bytes.length % 4 === 0 ? wordsOf(bytes) : undefined;
}

function* arraysUnder(value: unknown, path: string): Generator<JobArray> {
  const words = wordsIn(value);
  if (words) yield { path, words };
  else if (isObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      if (!NAME_FIELDS.includes(key)) yield* arraysUnder(inner, `${path}.${key}`);
    }
  }
}

export function jobArrays(job: string | undefined): JobArray[] {
  const { shaders, memory } = parseJob(job);
  return [...arraysUnder(shaders, "shaders"), ...arraysUnder(memory, "memory")];
}

/** The job with one word of one of its arrays changed. */
export function withWord(job: string, path: string, index: number, word: number): string {
  const root = parseJob(job);
  const keys = path.split(".");
  const key = keys.pop() ?? "";
  const owner = keys.reduce<unknown>((value, name) => (isObject(value) ? value[name] : undefined), root);
  const words = isObject(owner) ? wordsIn(owner[key]) : undefined;
  if (!isObject(owner) || !words || index >= words.length) return job;
  const stored = owner[key];
  words[index] = word;
  if (Array.isArray(stored)) stored[index] = typeof stored[index] === "string" ? `0x${hex(word, 8)}` : word >>> 0;
  else owner[key] = toBase64(new Uint8Array(words.buffer));
  return formatJob(root);
}

import { getSystemErrorMap } from "node:util";
import { ShaderError } from "@shaderlift/ir";

export enum ExitStatus {
  Success = 0,
  /** A refused input or a failed expectation. */
  Failure = 1,
  Usage = 2,
  /** As shells report a signal: 128 and its number. */
  HungUp = 129,
  Interrupted = 130,
  Terminated = 143,
}

/** The command line asks for something that cannot be done, whatever the inputs hold. */
export class UsageError extends Error {}

/** A file cannot be read or written as asked. */
export class FileError extends Error {}

/** Text from a file may hold anything. Escaped, it stays on one line and cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** Writes to standard output, which is slow to set up and so is left alone until now. */
export function print(content: string | Uint8Array): void {
  if (!process.stdout.listeners("error").includes(endPrinting)) process.stdout.on("error", endPrinting);
  process.stdout.write(content);
}

/** A reader such as `head` may leave early, which is no failure. */
function endPrinting(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") fail("standard output", causeOf(error));
  process.exit();
}

export function say(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Reports what is wrong with one file, and makes the command fail at its end. */
export function fail(file: string, cause: string): void {
  say(`${file}: ${cause}`);
  process.exitCode = ExitStatus.Failure;
}

export const INTERNAL_ERROR = "internal error, please report it";

export function causeOf(error: unknown, file?: string): string {
  if (error instanceof ShaderError || error instanceof FileError) return error.message;
  // By name, so that compiling never loads the runner.
  if (error instanceof Error && error.name === "HostError") return error.message;
  const { errno, path, message } = error as NodeJS.ErrnoException;
  const system = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (system === undefined) return `${INTERNAL_ERROR}: ${message}`;
  return path === undefined || path === file ? system : `${path}: ${system}`;
}

/** Does the work for one file. If that fails, reports why and gives `undefined`, so that the other files go on. */
export async function attempt<T>(file: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    fail(file, causeOf(error, file));
    return undefined;
  }
}

export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

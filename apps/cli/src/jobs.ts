// The way to the runner and its schema library, which compiling a plain shader never loads.
import { dirname, resolve } from "node:path";
import { type Job, loadJob } from "@shaderlift/runner";
import { readInput } from "./inputs.ts";
import { causeOf, FileError } from "./report.ts";

export { parseProfile } from "@shaderlift/runner";

/** A job, and every file that it took to load it. */
export async function readJob(path: string): Promise<{ job: Job; files: string[] }> {
  const files = [path];
  const job = await loadJob(readInput(path), (name) => {
    const file = resolve(dirname(path), name);
    files.push(file);
    try {
      return readInput(file);
    } catch (error) {
      throw new FileError(`${name}: ${causeOf(error, file)}`);
    }
  });
  return { job, files };
}

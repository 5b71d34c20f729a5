// The way to the runner and its schema library, which compiling a plain shader never loads.
import { type Job, loadJob } from "@shaderlift/runner/job";
import type { InputFiles } from "./files.ts";

export { parseProfile } from "@shaderlift/runner/job";

export function readJob(files: InputFiles): Promise<Job> {
  return loadJob(files.bytes, (name) => files.read(name));
}

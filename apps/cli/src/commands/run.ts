import { checkResult, formatResult, runJob } from "@shaderlift/runner";
import type { Format } from "shaderlift";
import { HOSTS, type HostName } from "../hosts.ts";
import { findInputs, isJob } from "../inputs.ts";
import { readJob } from "../jobs.ts";
import { Outputs } from "../outputs.ts";
import { loadProfile } from "../profiles.ts";
import { attempt, fail, say, UsageError } from "../report.ts";

interface RunOptions {
  readonly on: HostName;
  readonly to?: Format;
  readonly out?: string;
  readonly profile?: string;
}

export async function run(paths: readonly string[], { on, to, out, profile }: RunOptions): Promise<void> {
  const formats: readonly Format[] = HOSTS[on].formats;
  if (to && !formats.includes(to)) throw new UsageError(`${on} runs ${formats.join(" or ")}, not ${to}`);
  const inputs = await findInputs(paths, { noun: "job", wanted: isJob });
  const limit = await loadProfile(profile);
  const host = await attempt(on, () => HOSTS[on].open(limit, to));
  if (!host) return;

  const outputs = new Outputs(inputs.map(({ path }) => path));
  let passed = 0;
  for (const { path, stem } of inputs) {
    const resultPath = out === undefined ? undefined : outputs.name(out, stem, undefined, "result.json");
    await attempt(path, async () => {
      const { job, files } = await readJob(path);
      for (const file of files) outputs.protect(file);
      const result = await runJob(job, host);
      if (resultPath !== undefined) outputs.write([{ path: resultPath, content: formatResult(result) }]);
      const mismatches = checkResult(job, result);
      for (const mismatch of mismatches) fail(path, mismatch);
      if (mismatches.length > 0) return;
      say(`${path}: ${job.expect.length > 0 ? "passed" : "ran, with nothing to check"}`);
      passed++;
    });
  }
  await host.close();
  if (inputs.length > 1) say(`${passed} passed, ${inputs.length - passed} failed on ${host.name}`);
}

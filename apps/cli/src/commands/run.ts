import { checkResult, formatResult, runJob } from "@shaderlift/runner";
import type { Format } from "shaderlift";
import { InputFiles } from "../files.ts";
import { HOSTS, type HostName } from "../hosts.ts";
import { findInputs, isJob } from "../inputs.ts";
import { readJob } from "../jobs.ts";
import { Outputs } from "../outputs.ts";
import { loadProfile } from "../profiles.ts";
import { attempt, causeOf, fail, print, say, UsageError } from "../report.ts";
import { jsonText } from "../results.ts";

interface RunOptions {
  readonly on: HostName;
  readonly to?: Format;
  readonly out?: string;
  readonly profile?: string;
  readonly json?: boolean;
}

interface Verdict {
  readonly input: string;
  passed: boolean;
  /** Failed expectations, or why the job could not run. */
  readonly problems: string[];
}

export async function run(paths: readonly string[], { on, to, out, profile, json }: RunOptions): Promise<void> {
  const formats: readonly Format[] = HOSTS[on].formats;
  if (to && !formats.includes(to)) throw new UsageError(`${on} runs ${formats.join(" or ")}, not ${to}`);
  const inputs = await findInputs(paths, { noun: "job", wanted: isJob });
  const limit = await loadProfile(profile);
  const host = await attempt(on, () => HOSTS[on].open(limit, to));
  if (!host) return;

  const outputs = new Outputs(inputs.map(({ path }) => path));
  const verdicts: Verdict[] = [];
  for (const { path, stem } of inputs) {
    const resultPath = out === undefined ? undefined : outputs.name(out, stem, undefined, "result.json");
    const verdict: Verdict = { input: path, passed: false, problems: [] };
    verdicts.push(verdict);
    try {
      const files = new InputFiles(path);
      const job = await readJob(files);
      for (const file of files.paths) outputs.protect(file);
      const result = await runJob(job, host);
      if (resultPath !== undefined) await outputs.write([{ path: resultPath, content: formatResult(result) }]);
      verdict.problems.push(...checkResult(job, result));
      verdict.passed = verdict.problems.length === 0;
      if (verdict.passed) say(`${path}: ${job.expect.length > 0 ? "passed" : "ran, with nothing to check"}`);
    } catch (error) {
      verdict.problems.push(causeOf(error, path));
    }
    for (const problem of verdict.problems) fail(path, problem);
  }
  await host.close();
  if (json) print(jsonText(verdicts));
  const passed = verdicts.filter((verdict) => verdict.passed).length;
  if (inputs.length > 1) say(`${passed} passed, ${inputs.length - passed} failed on ${host.name}`);
}

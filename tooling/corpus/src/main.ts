import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { Command, Option } from "commander";
import exceptions from "../exceptions.json" with { type: "json" };
import { CHECKS } from "./checks.ts";
import { findItems, type Selection } from "./items.ts";
import { runTasks } from "./pool.ts";
import { exceptionFor, failureLines, hasFailed, type Outcome, summaryLines } from "./report.ts";

const DEFAULT_FOLDER = "../shared/corpus";
const TIMEOUT_SECONDS = 120;

interface Options extends Selection {
  readonly on?: readonly string[];
  readonly processes: string;
}

const CHECK_NAMES = Object.keys(CHECKS);
/** `vulkan` stands for every check that is named `vulkan-…`. */
const familyOf = (check: string): string => check.split("-")[0];

await new Command("pnpm corpus")
  .description("Runs jobs on each host, and compiles, validates and reassembles each shader.")
  .argument("[folder]", `a folder of jobs and shader files (default: ${DEFAULT_FOLDER})`)
  .addOption(
    new Option("--on <check...>", "only these").choices([...new Set([...CHECK_NAMES, ...CHECK_NAMES.map(familyOf)])]),
  )
  .option("--filter <text...>", "only the files whose path holds one of these")
  .option("--tag <tag...>", "only the jobs that have one of these tags")
  .option("--processes <count>", "how many run at once", String(availableParallelism()))
  .action(runCorpus)
  .parseAsync();

async function runCorpus(folder: string | undefined, options: Options, command: Command): Promise<void> {
  if (folder === undefined && !existsSync(DEFAULT_FOLDER)) {
    console.log(`There is no corpus at ${DEFAULT_FOLDER}, so nothing was run. Give another folder: pnpm corpus DIR`);
    return;
  }
  // pnpm runs scripts in the repository's root, and says where it was called.
  const root = folder === undefined ? resolve(DEFAULT_FOLDER) : resolve(process.env.INIT_CWD ?? ".", folder);
  if (!existsSync(root)) command.error(`error: there is no folder ${root}`);
  const processes = Number(options.processes);
  if (!Number.isInteger(processes) || processes < 1) command.error("error: --processes needs a number from 1");
  const items = await findItems(root, options);

  const outcomes: Outcome[] = [];
  for (const check of CHECK_NAMES) {
    const { takes, onRequest, environment: prepare = () => ({}) } = CHECKS[check];
    if (options.on ? !options.on.includes(check) && !options.on.includes(familyOf(check)) : onRequest) continue;
    const tasks = items.filter(({ kind }) => takes.includes(kind)).map((item) => ({ check, item }));
    const environment = tasks.length > 0 && prepare();
    if (!environment) continue;
    const worker = new URL("./worker.js", import.meta.url);
    const problems = await runTasks(tasks, { worker, processes, timeoutSeconds: TIMEOUT_SECONDS, environment });
    const results = tasks.map(({ item }, index) => ({
      check,
      item,
      problem: problems[index],
      exception: exceptionFor(exceptions, check, item),
    }));
    for (const line of failureLines(results)) console.log(line);
    outcomes.push(...results);
  }

  if (outcomes.length === 0) command.error(`error: nothing in ${root} could be run with these options`);
  console.log(["", ...summaryLines(outcomes)].join("\n"));
  if (outcomes.some(hasFailed)) process.exitCode = 1;
}

import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, Command, Option } from "commander";
import { runCampaign } from "./campaign.ts";
import { fixtureFolders } from "./mutations/originals.ts";
import { MUTATIONS } from "./mutations/subjects.ts";
import { HOSTS } from "./programs/hosts.ts";
import { GENERATORS } from "./programs/subject.ts";
import type { Task } from "./worker.ts";

interface Options {
  readonly seed: number;
  readonly count: number;
  readonly out: string;
}

const CORPUS = fileURLToPath(new URL("../../../../shared/corpus", import.meta.url));
const program = new Command("pnpm random");

// No program comes twice, so Mesa's cache would only cost time and fill the disk.
process.env.MESA_SHADER_CACHE_DISABLE ??= "true";

function command(name: string, description: string, subjects: readonly string[], count: number): Command {
  return program
    .command(name)
    .description(description)
    .addArgument(new Argument("[subjects...]").choices(subjects).default(subjects, "all"))
    .option("--seed <n>", "the first seed", Number, 0)
    .option("--count <n>", "trials of each subject", Number, count)
    .option("--out <dir>", "where the inputs that fail go", join(tmpdir(), "shaderlift-random"));
}

async function report(task: Task, { out }: Options): Promise<void> {
  const totals = await runCampaign(task, out);
  const parts = Object.entries(totals).map(([outcome, trials]) => `${trials} ${outcome}`);
  console.log(`${task.name}: ${parts.join(", ") || "nothing to start from"}`);
  if (totals.failed) process.exitCode = 1;
}

const seeds = ({ seed, count }: Options): Pick<Task, "first" | "end"> => ({ first: seed, end: seed + count });

command("programs", "compares the results of random programs", Object.keys(GENERATORS), 10_000)
  .addOption(new Option("--on <host>").choices(Object.keys(HOSTS)).default("interpreter"))
  .action(async (names: string[], options: Options & { on: string }) => {
    for (const name of names) await report({ kind: "programs", name, host: options.on, ...seeds(options) }, options);
  });

command("mutations", "compiles damaged copies of valid inputs", Object.keys(MUTATIONS), 100_000)
  .option("--from <dirs...>", "the inputs to add to the tests' own", existsSync(CORPUS) ? [CORPUS] : [])
  .action(async (names: string[], options: Options & { from: string[] }) => {
    const folders = [...fixtureFolders(), ...options.from];
    for (const name of names) await report({ kind: "mutations", name, folders, ...seeds(options) }, options);
  });

await program.parseAsync();

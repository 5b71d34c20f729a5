// Times each guest to each target, and the other operations, through the packages, the command line and Chromium.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Command, Option } from "commander";
import { timeInChromium } from "./interfaces/browser.ts";
import { timeCommands } from "./interfaces/command-line.ts";
import { type Candidate, findCandidates } from "./interfaces/samples.ts";
import type { SuiteResult, Timings } from "./interfaces/suite.ts";

const MEASURER = fileURLToPath(new URL("interfaces-process.js", import.meta.url));
const PARTS = ["packages", "cold", "cli", "chromium"];

const command = new Command("bench")
  .argument("[folder]", "jobs to take a typical and the largest one of each guest from", "../shared/corpus")
  .addOption(new Option("--only <parts...>").choices(PARTS).default(PARTS, "all"))
  .option("--node <path>", "the Node to time", process.execPath)
  .parse();
const { only, node } = command.opts<{ only: string[]; node: string }>();
const guests = await findCandidates(command.processedArgs[0]);
const typical = guests.map((jobs) => jobs[jobs.length >> 1]);
const samples = guests.flatMap((jobs, index) => [typical[index], jobs[jobs.length - 1]]);

function inNewProcess<Result>(mode: "cold" | "warm", given: readonly Candidate[]): Result {
  return JSON.parse(execFileSync(node, [MEASURER, mode], { input: JSON.stringify(given), encoding: "utf8" }));
}

function printTable(title: string, jobs: readonly Candidate[], rows: readonly Timings[], unit = 1): void {
  const columns = Object.keys(rows[0]);
  const lines = rows.map((row, index) => [
    `\`${jobs[index].name}\``,
    jobs[index].instructions,
    ...columns.map((column) => Math.round(row[column] / unit)),
  ]);
  const table = [["job", "instructions", ...columns], ["---", "---:", ...columns.map(() => "---:")], ...lines];
  console.log(`\n${title}\n\n${table.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

function printSuite(where: string, result: SuiteResult): void {
  printTable(`${where}, warm, in µs:`, samples, result.samples);
  console.log(`Scanning: ${result.scanMegabytesPerSecond.toFixed(0)} MB/s.`);
}

if (only.includes("packages")) printSuite("The built packages", inNewProcess("warm", samples));
if (only.includes("cold")) {
  const rows = typical.map((job) => {
    const [first, tenth, hundredth, warm] = inNewProcess<number[]>("cold", [job]);
    return { first, tenth, hundredth, warm };
  });
  printTable("Compiles to SPIR-V in a new process, in µs:", typical, rows);
}
if (only.includes("cli")) {
  const { samples: rows, idleMicros, scanMicros } = await timeCommands(node, samples);
  printTable("The command line, whole process, in ms:", samples, rows, 1000);
  console.log(
    `Scanning 16 MiB: ${(scanMicros / 1000).toFixed(0)} ms. \`node -e 0\`: ${(idleMicros / 1000).toFixed(0)} ms.`,
  );
}
if (only.includes("chromium")) printSuite("Chromium", await timeInChromium(samples));

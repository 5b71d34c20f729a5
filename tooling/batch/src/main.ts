// Usage: pnpm build && pnpm --filter @shaderlift/batch-benchmark measure [--shaders N] [--rounds N] [--kills N] [--node PATH]
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { generateGame } from "./game.ts";

const CLI = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));
/** Workers load it too, and the figures are the whole process's. */
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;

const { values } = parseArgs({
  options: {
    shaders: { type: "string", default: "20000" },
    rounds: { type: "string", default: "3" },
    kills: { type: "string", default: "5" },
    node: { type: "string", default: process.execPath },
  },
});

const root = mkdtempSync(join(tmpdir(), "shaderlift-batch-"));
const game = join(root, "game");
let folders = 0;
const freshFolder = (): string => join(root, `out${folders++}`);

function compile(inputs: readonly string[], out: string, workers: number, killAfter?: number) {
  const args = ["--import", REPORT_USAGE, CLI, "compile", ...inputs, "-o", out, "--workers", String(workers)];
  const start = performance.now();
  const run = spawnSync(values.node, args, { encoding: "utf8", timeout: killAfter, killSignal: "SIGKILL" });
  const seconds = (performance.now() - start) / 1000;
  if (killAfter === undefined && run.status !== 0) throw new Error(run.stderr.slice(-2000));
  const { maxRSS, userCPUTime, systemCPUTime }: NodeJS.ResourceUsage = JSON.parse(run.stdout || "{}");
  const cpu = ((userCPUTime + systemCPUTime) / 1e6).toFixed(2);
  const summary = run.stderr.trimEnd().split("\n").at(-1);
  return { seconds, text: `${seconds.toFixed(2)} s, ${cpu} s of CPU, ${Math.round(maxRSS / 1024)} MB: ${summary}` };
}

/** Of the names and contents of all files, hidden ones too. */
function digest(folder: string): string {
  const hash = createHash("sha256");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const path of files.map((entry) => join(entry.parentPath, entry.name)).sort()) {
    hash.update(path.slice(folder.length)).update(readFileSync(path));
  }
  return hash.digest("hex");
}

function check(what: string, holds: boolean): void {
  console.log(`${what}: ${holds ? "identical" : "DIFFERENT"}`);
  if (!holds) process.exitCode = 1;
}

try {
  generateGame(game, Number(values.shaders));
  const levels = readdirSync(game).map((name) => join(game, name));
  const best = new Map<number, number>();
  const digests = new Set<string>();
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const workers of [1, 2]) {
      const out = freshFolder();
      const { seconds, text } = compile(workers === 1 ? levels : levels.toReversed(), out, workers);
      console.log(`--workers ${workers}: ${text}`);
      best.set(workers, Math.min(seconds, best.get(workers) ?? Infinity));
      digests.add(digest(out));
    }
  }
  const [alone = 0, together = 0] = best.values();
  console.log(`two workers are ${(alone / together).toFixed(2)} times as fast as one`);
  check("outputs for each order and number of workers", digests.size === 1);

  const out = freshFolder();
  for (let kill = 0; kill < Number(values.kills); kill++) {
    compile(levels, out, 2, Math.ceil(Math.random() * together * 700));
  }
  console.log(`after ${values.kills} kills: ${compile(levels, out, 2).text}`);
  check("outputs after kills", digests.has(digest(out)));
  console.log(`rerun: ${compile(levels, out, 2).text}`);
} finally {
  rmSync(root, { recursive: true });
}

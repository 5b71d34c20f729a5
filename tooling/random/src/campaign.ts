// Runs trials under caps on time and memory. One that breaks a cap fails alone, and the rest go on in a new thread.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Message, Task } from "./worker.ts";

/** Of processor time, so that a busy machine fails nothing. */
const MAX_SECONDS = 5;
const MAX_MEGABYTES = 1024;

/** Prints each kind of failure, writes its input under `out`, and gives how many trials ended in each way. */
export async function runCampaign(task: Task, out: string): Promise<Record<string, number>> {
  const totals: Record<string, number> = {};
  const count = (outcome: string, trials: number): void => {
    totals[outcome] = (totals[outcome] ?? 0) + trials;
  };
  function receive(message: Message): void {
    if ("counts" in message) {
      for (const [outcome, trials] of Object.entries(message.counts)) count(outcome, trials);
      return;
    }
    const path = join(out, `${task.name}-${message.seed}`);
    mkdirSync(out, { recursive: true });
    writeFileSync(path, message.input);
    if (message.ir) writeFileSync(`${path}.ir`, message.ir);
    console.log(`${task.name}, seed ${message.seed}, input in ${path}\n${message.problem}\n`);
  }
  for (let broken = await watch(task, receive); broken; ) {
    const { seed, problem } = broken;
    count("failed", 1);
    broken = await watch({ ...task, first: seed, knownProblem: problem }, receive);
    if (broken?.seed === seed) throw new Error(`seed ${seed} of ${task.name} cannot be made: ${problem}`);
  }
  return totals;
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function watch(
  task: Task,
  receive: (message: Message) => void,
): Promise<{ seed: number; problem: string } | undefined> {
  // The seed that is running, or -1 between trials.
  const current = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { task, current },
    // The stack is that of Node's main thread.
    resourceLimits: { maxOldGenerationSizeMb: MAX_MEGABYTES, maxYoungGenerationSizeMb: 96, stackSizeMb: 1.2 },
  });
  return new Promise((resolve, reject) => {
    let broken: { seed: number; problem: string } | undefined;
    let last = { seed: -1, seconds: 0 };
    function stop(problem: string): void {
      broken ??= { seed: Atomics.load(current, 0), problem };
      void worker.terminate();
    }
    const timer = setInterval(() => {
      const seed = Atomics.load(current, 0);
      if (seed !== last.seed || seed < 0) last = { seed, seconds: processorSeconds() };
      else if (processorSeconds() - last.seconds > MAX_SECONDS) stop(`no result after ${MAX_SECONDS} s`);
      if (seed >= 0 && process.memoryUsage.rss() > MAX_MEGABYTES * 2 ** 20)
        stop(`more than ${MAX_MEGABYTES} MB in use`);
    }, 100);
    worker.on("message", receive);
    worker.on("error", (error) => (Atomics.load(current, 0) < 0 ? reject(error) : stop(error.stack ?? error.message)));
    worker.on("exit", () => {
      clearInterval(timer);
      resolve(broken);
    });
  });
}

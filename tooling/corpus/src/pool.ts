import { Tinypool } from "tinypool";
import type { Task } from "./worker.ts";

export interface PoolOptions {
  /** The module whose default export runs a task. */
  readonly worker: URL;
  readonly processes: number;
  readonly timeoutSeconds: number;
  readonly environment: Record<string, string>;
}

/** Gives what is wrong with each task. They run in other processes, so a driver's crash or hang fails just one. */
export async function runTasks(tasks: readonly Task[], options: PoolOptions): Promise<(string | undefined)[]> {
  const problems: (string | undefined)[] = [];
  let next = 0;

  // A pool for each process: a task's time then starts when it does, and a crash cannot touch another.
  async function work(): Promise<void> {
    let pool: Tinypool | undefined;
    while (next < tasks.length) {
      const index = next++;
      const signal = AbortSignal.timeout(options.timeoutSeconds * 1000);
      pool ??= new Tinypool({
        filename: options.worker.href,
        runtime: "child_process",
        minThreads: 1,
        maxThreads: 1,
        env: { ...(process.env as Record<string, string>), ...options.environment },
      });
      try {
        problems[index] = await pool.run(tasks[index], { signal });
      } catch (error) {
        const crash = `the process crashed (${(error as Error).message})`;
        problems[index] = signal.aborted ? `no result after ${options.timeoutSeconds} s` : crash;
        await pool.destroy();
        pool = undefined;
      }
    }
    await pool?.destroy();
  }

  await Promise.all(Array.from({ length: options.processes }, work));
  return problems;
}

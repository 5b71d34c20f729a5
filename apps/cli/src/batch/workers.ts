import type { Tinypool } from "tinypool";
import { noticeSignals } from "../outputs.ts";
import { makeRoomFor, usefulThreads } from "./memory.ts";
import { type Settings, TASKS } from "./tasks.ts";

export const WORKER_ENTRY = new URL("./batch-worker.js", import.meta.url);

const MAX_CHUNK = 128;
/** The main thread must be back in time to feed the others. */
const MAX_OWN_CHUNK = 48;

type Name = keyof typeof TASKS;
type Item<N extends Name> = Parameters<(typeof TASKS)[N]>[0][number];
type Result<N extends Name> = Awaited<ReturnType<(typeof TASKS)[N]>>[number];

/** Runs a batch's tasks in chunks, on this thread and on a pool of further ones. */
export class Workers {
  /** Once set, no further chunk is started. */
  stopped = false;
  /** Of inputs that stay in memory, and so leave room for fewer threads. */
  heldBytes = 0;
  private pool: Tinypool | undefined;

  constructor(
    private readonly settings: Settings,
    /** The default is one for each core, as far as there is work for them. */
    private readonly wanted: number | undefined,
  ) {}

  /** `take` gets each chunk's results, in any order, with the index of its first item. */
  async run<N extends Name>(
    name: N,
    items: { readonly length: number; slice(start: number, end: number): Item<N>[] },
    take: (results: Result<N>[], first: number) => Promise<void>,
    here = false,
  ): Promise<void> {
    const threads = here
      ? 1
      : Math.max(Math.min(this.wanted ?? usefulThreads(items.length, this.heldBytes), items.length), 1);
    makeRoomFor(threads, items.length);
    const pool = threads > 1 ? await this.start(threads - 1) : undefined;
    let start = 0;
    let end = items.length;

    const feed = async (to: Tinypool | undefined): Promise<void> => {
      while (start < end && !this.stopped) {
        // Chunks shrink toward the end, so that all threads finish together.
        const size = Math.min(Math.ceil((end - start) / (4 * threads)), to ? MAX_CHUNK : MAX_OWN_CHUNK);
        // Orders come guest by guest. Working from both ends, a thread meets fewer guests whose code it must optimise.
        const fromEnd = to && name === "compile";
        const first = fromEnd ? end - size : start;
        if (fromEnd) end -= size;
        else start += size;
        const task = { name, items: items.slice(first, first + size), settings: this.settings };
        const results = to ? await to.run(task) : await TASKS[name](task.items as never, task.settings);
        await take(results, first);
        if (!to) await noticeSignals();
      }
    };
    // A second chunk waits ready for each thread of the pool.
    const feeds = [...Array.from({ length: 2 * (threads - 1) }, () => pool), undefined].map((to) =>
      feed(to).catch((error: unknown) => {
        this.stopped = true;
        throw error;
      }),
    );
    await Promise.allSettled(feeds);
    await Promise.all(feeds);
  }

  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.destroy();
  }

  private async start(threads: number): Promise<Tinypool> {
    if (this.pool && this.pool.threads.length >= threads) return this.pool;
    await this.close();
    this.pool = await (await import("./pool.ts")).startPool(WORKER_ENTRY, threads);
    return this.pool;
  }
}

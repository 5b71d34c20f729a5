// Keeps a game of 20,000 shaders within 500 MB, on any number of cores.
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";

/**
 * Each thread must warm up and takes memory, so by default each has at least this many items for every thread that
 * there is: two threads for 1,200 shaders, and eight for 20,000.
 */
const ITEMS_PER_THREAD = 300;
/** A cache of this size, with its shaders, takes as much memory as a thread. */
const CACHE_BYTES_PER_THREAD = 20 << 20;
/** V8's middle tier of compiler shortens a thread's warm-up, but doubles its memory. */
const MOST_THREADS_WITH_MAGLEV = 3;
/** On Node 20, V8's own settings are small enough, and changing them costs a tenth of the time. */
const IS_LAVISH = Number.parseInt(process.versions.node, 10) > 20;

/** One for each core, as far as there is work for them. Caches that are held in memory displace up to half. */
export function usefulThreads(items: number, heldBytes: number, cores = availableParallelism()): number {
  const worthwhile = Math.floor(Math.sqrt(items / ITEMS_PER_THREAD));
  const displaced = Math.min(Math.floor(heldBytes / CACHE_BYTES_PER_THREAD), worthwhile >> 1);
  return Math.min(cores, worthwhile - displaced);
}

/**
 * For large batches alone, since saved bytecode holds only under the settings that it was made with. V8 takes the plans
 * and results that the main thread keeps for a sign that it needs a far larger heap.
 */
export function keepHeapSmall(): void {
  if (IS_LAVISH) setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=50");
}

export function makeRoomFor(threads: number, items: number): void {
  if (items < 4 * ITEMS_PER_THREAD) return;
  keepHeapSmall();
  if (IS_LAVISH && threads > MOST_THREADS_WITH_MAGLEV) setFlagsFromString("--no-maglev");
}

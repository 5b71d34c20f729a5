import { Layout } from "../program/layout.ts";

/** The arrays that building works in. They are kept from one shader to the next, since they are slow to allocate. */
export class Storage {
  words: Int32Array = new Int32Array(4096 << Layout.RecordShift);
  /** The newest value of each hash. */
  buckets: Int32Array = new Int32Array(4096);
  /** For finishing: what is wanted of each value, where it moves to, and the moved records. */
  demands: Uint8Array = new Uint8Array(0);
  moved: Int32Array = new Int32Array(0);
  output: Int32Array = new Int32Array(0);
}

/** Storage that a huge shader grew is let go. */
const MAX_KEPT_WORDS = 1 << 22;

const idle: Storage[] = [];

export function takeStorage(): Storage {
  return idle.pop() ?? new Storage();
}

export function returnStorage(storage: Storage): void {
  if (storage.words.length <= MAX_KEPT_WORDS) idle.push(storage);
}

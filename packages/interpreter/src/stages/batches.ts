import type { Machine } from "../machine/machine.ts";
import type { Work } from "../machine/run.ts";
import { Wave } from "../machine/wave.ts";
import type { Records } from "./records.ts";

/** Runs one invocation for each of `outputs`' records, a wave at a time. */
export function* shadeRecords(
  machine: Machine,
  outputs: Records,
  input: (record: number, slot: number, vertex: number) => number,
): Work<void> {
  let first = 0;
  const wave = new Wave(machine, {
    input: (lane, slot, vertex) => input(first + lane, slot, vertex),
    output: (lane, slot, word) => outputs.set(first + lane, slot, word),
    readOutput: (lane, slot) => outputs.get(first + lane, slot),
  });
  for (; first < outputs.count; first += machine.width) {
    wave.begin(outputs.count - first);
    yield [wave];
  }
}

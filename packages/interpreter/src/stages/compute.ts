import { type Program, ShaderError } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Bindings, RunOptions, RunResult } from "../bindings.ts";
import { Machine } from "../machine/machine.ts";
import { Run, type Work } from "../machine/run.ts";
import { Wave } from "../machine/wave.ts";

/** A size or a place along x, y and z. */
export type Triple = readonly [number, number, number];

/** No guest has larger workgroups. */
const MAX_GROUP_SIZE = 1024;

/** Runs a compute program over `groups` workgroups, one after another. Shared and local memory start as zeros. */
export function dispatch(program: Program, bindings: Bindings, groups: Triple, options: RunOptions = {}): RunResult {
  const run = new Run(options);
  return run.complete(dispatchWork(run, program, bindings, groups));
}

export function* dispatchWork(run: Run, program: Program, bindings: Bindings, groups: Triple): Work<RunResult> {
  const { stage, groupSize, waveSize } = program.info;
  if (stage !== "compute") throw new ShaderError("malformed", `a ${stage} shader cannot be dispatched`);
  const invocations = volume(groupSize);
  if (invocations > MAX_GROUP_SIZE) {
    throw new ShaderError("limit", `a workgroup has ${invocations} invocations, and the most is ${MAX_GROUP_SIZE}`);
  }
  const machine = new Machine(program, bindings, run);
  const { width } = machine;
  let group = 0;
  const input = (index: number, slot: number): number => {
    if (slot === Slot.LocalIndex) return index;
    if (slot >= Slot.GroupCount) return groups[slot - Slot.GroupCount] ?? 0;
    if (slot >= Slot.GroupId) return coordinate(group, groups, slot - Slot.GroupId);
    return slot >= Slot.LocalId ? coordinate(index, groupSize, slot - Slot.LocalId) : 0;
  };
  const waves = Array.from({ length: Math.ceil(invocations / width) }, (_, index) => {
    const first = index * width;
    return new Wave(machine, { input: (lane, slot) => input(first + lane, slot) }, first % waveSize);
  });
  for (; group < volume(groups); group++) {
    new Uint8Array(machine.shared.buffer).fill(0);
    for (const [index, wave] of waves.entries()) wave.begin(invocations - index * width);
    yield waves;
  }
  return run.result();
}

function volume([x, y, z]: Triple): number {
  return x * y * z;
}

/** One coordinate of the `index`th cell of a box, where x runs fastest. */
function coordinate(index: number, [x, y]: Triple, axis: number): number {
  return axis === 0 ? index % x : axis === 1 ? Math.floor(index / x) % y : Math.floor(index / (x * y));
}

import type { Program, Stage, Value } from "@shaderlift/ir";
import { type Bits, f32Bits } from "@shaderlift/ir/numbers";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Bindings, RunOptions, RunResult } from "./bindings.ts";
import { type Group, Run, TURN, type Work } from "./machine/run.ts";
import { type Wave, WaveState } from "./machine/wave.ts";
import { dispatchWork, type Triple } from "./stages/compute.ts";
import { drawWork } from "./stages/draw.ts";
import type { DrawCall, DrawResult } from "./stages/draw-call.ts";

/** One invocation of a dispatch: its workgroup, and its place in that. */
export interface Thread {
  readonly group: Triple;
  readonly local: Triple;
}

/** A vertex by its index, or a pixel. Where several invocations fit, `skip` passes over that many. */
export type DrawInvocation = { readonly skip?: number } & (
  | { readonly vertex: number; readonly instance?: number }
  | { readonly pixel: readonly [number, number] }
);

/** Runs a dispatch up to the first instruction of a thread. Gives `undefined`, after the whole run, if there is none. */
export function debugDispatch(
  program: Program,
  bindings: Bindings,
  groups: Triple,
  { group, local }: Thread,
  options: RunOptions = {},
): Debugger<RunResult> | undefined {
  const run = new Run(options);
  const inputs = [...vector(Slot.GroupId, group), ...vector(Slot.LocalId, local)];
  return seek(run, dispatchWork(run, program, bindings, groups), "compute", inputs, 0);
}

/** Like `debugDispatch`, for a vertex or a covered pixel. */
export function debugDraw(
  call: DrawCall,
  invocation: DrawInvocation,
  options: RunOptions = {},
): Debugger<DrawResult> | undefined {
  const run = new Run(options);
  const work = drawWork(run, call);
  const { skip = 0 } = invocation;
  if ("vertex" in invocation) {
    const { vertex, instance = call.baseInstance ?? 0 } = invocation;
    return seek(run, work, "vertex", vector(Slot.VertexIndex, [vertex, instance]), skip);
  }
  const centre = invocation.pixel.map((coordinate) => f32Bits(coordinate + 0.5));
  return seek(run, work, "fragment", vector(Slot.FragCoord, centre), skip);
}

export function laneMask(lanes: Uint8Array): bigint {
  return lanes.reduce((mask, lane) => mask | (1n << BigInt(lane)), 0n);
}

/** A slot, and the word that it must hold. */
type Input = readonly [number, number];

function vector(first: Slot, words: readonly number[]): Input[] {
  return words.map((word, index) => [first + index, word]);
}

function seek<Result>(
  run: Run,
  work: Work<Result>,
  stage: Stage,
  inputs: readonly Input[],
  skip: number,
): Debugger<Result> | undefined {
  let passed = 0;
  for (let next = work.next(); !next.done; next = work.next()) {
    for (const wave of next.value) {
      if (wave.machine.program.info.stage !== stage) break;
      for (const lane of wave.lanes.subarray(0, wave.count)) {
        const fits = !wave.helpers[lane] && inputs.every(([slot, word]) => wave.io.input(lane, slot, 0) === word);
        if (fits && passed++ === skip) return new Debugger(run, work, next.value, wave, lane);
      }
    }
    run.finishGroup(next.value);
  }
  return undefined;
}

/**
 * A run that is paused in one wave. The other waves of its group run only while this one waits at a barrier, and now
 * and then in case it waits for them in a loop. Runs repeat exactly: to go back, start again on fresh bindings.
 */
export class Debugger<Result> {
  /** IR instructions that this wave has run. */
  steps = 0;

  /** @internal */
  constructor(
    private readonly run: Run,
    private readonly work: Work<Result>,
    private readonly group: Group,
    private readonly wave: Wave,
    /** The lane of the chosen invocation. */
    readonly lane: number,
  ) {}

  get program(): Program {
    return this.wave.machine.program;
  }

  /** Lanes in the wave, those that hold no invocation included. */
  get width(): number {
    return this.wave.machine.width;
  }

  /** Whether every lane has ended. */
  get done(): boolean {
    return this.wave.state === WaveState.Done;
  }

  /** The IR instruction that runs next, or `program.end`. */
  get position(): Value {
    return this.wave.position;
  }

  /** The guest instruction that runs next, or -1. */
  get guestAddress(): number {
    return this.position < this.program.end ? this.program.guestAddress(this.position) : -1;
  }

  /** The lanes that run the next instruction, ascending. The next step may overwrite them. */
  get activeLanes(): Uint8Array {
    return this.wave.lanes.subarray(0, this.wave.count);
  }

  /** One bit for each lane that runs the next instruction. */
  get activeMask(): bigint {
    return laneMask(this.activeLanes);
  }

  /** Whether a lane is uncovered or demoted. */
  isHelper(lane: number): boolean {
    return this.wave.helpers[lane] !== 0;
  }

  /** What a value was last given in a lane. `element` is for tuples. */
  read(value: Value, lane = this.lane, element = 0): Bits {
    return this.wave.read(value, lane, element);
  }

  /** What has been written to an output slot so far. */
  output(slot: number, lane = this.lane): number {
    return this.wave.io.readOutput?.(lane, slot) ?? 0;
  }

  /** Runs one IR instruction. */
  stepInstruction(): void {
    const { run, wave, group } = this;
    if (this.done) return;
    run.advance(wave, 1);
    if (++this.steps % TURN === 0) run.takeTurns(group, wave);
    while (wave.state === WaveState.AtBarrier) run.takeTurns(group, wave);
  }

  /** Runs until the next instruction belongs to another guest instruction, or the wave ends. */
  step(): void {
    const from = this.guestAddress;
    do this.stepInstruction();
    while (!this.done && (this.guestAddress === from || this.guestAddress < 0));
  }

  /** Runs the rest of the dispatch or draw. Call it once, and read no value after it. */
  finish(): Result {
    this.run.finishGroup(this.group);
    return this.run.complete(this.work);
  }
}

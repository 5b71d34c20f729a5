import { ShaderError } from "@shaderlift/ir";
import { DEFAULT_MAX_STEPS, MAX_MISSES, type RunOptions, type RunResult } from "../bindings.ts";
import { checkBarrier } from "./strict.ts";
import { type Wave, WaveState } from "./wave.ts";

/** Waves take turns of this many instructions, so that one can wait for another in a loop. */
export const TURN = 4096;

/** Waves that share barriers: a workgroup, a patch, or a lone wave. */
export type Group = readonly Wave[];

/** A dispatch or draw in progress. It yields each group, and goes on once the caller has run that to its end. */
export type Work<Result> = Generator<Group, Result, void>;

/** What all the stages of one dispatch or draw share. */
export class Run {
  private readonly misses = new Set<bigint>();
  private steps = 0;
  private groupSteps = 0;

  constructor(readonly options: RunOptions) {}

  result(): RunResult {
    return { misses: [...this.misses], steps: this.steps };
  }

  recordMiss(address: bigint): void {
    if (this.misses.size < MAX_MISSES) this.misses.add(address);
  }

  complete<Result>(work: Work<Result>): Result {
    for (;;) {
      const next = work.next();
      if (next.done) return next.value;
      this.finishGroup(next.value);
    }
  }

  finishGroup(group: Group): void {
    while (this.takeTurns(group));
    this.groupSteps = 0;
  }

  /** Gives each wave but `held` a turn, or else opens the barrier. Tells whether there was anything to do. */
  takeTurns(group: Group, held?: Wave): boolean {
    if (group.some((wave) => wave.state === WaveState.Running)) {
      for (const wave of group) if (wave !== held) this.advance(wave, TURN);
      return true;
    }
    const waiting = group.filter((wave) => wave.state === WaveState.AtBarrier);
    if (this.options.strict && this.options.subgroupSize !== undefined) checkBarrier(waiting);
    for (const wave of waiting) wave.state = WaveState.Running;
    return waiting.length > 0;
  }

  advance(wave: Wave, budget: number): void {
    const limit = this.options.maxSteps ?? DEFAULT_MAX_STEPS;
    const ran = wave.advance(Math.min(budget, limit + 1 - this.groupSteps));
    this.steps += ran;
    this.groupSteps += ran;
    if (this.groupSteps <= limit) return;
    const reason = `the shader has not ended after ${limit} steps, so it may loop forever`;
    throw new ShaderError("limit", reason, wave.machine.siteOf(wave.position));
  }
}

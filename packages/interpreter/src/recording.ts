import { ShaderError, type Value } from "@shaderlift/ir";
import { type GuestRegister, readTrace } from "@shaderlift/ir/frontend";
import { Type } from "@shaderlift/ir/opcodes";
import { type Debugger, laneMask } from "./debugger.ts";

/** One guest instruction as a wave ran it. Masks have one bit for each lane. */
export interface RecordedStep {
  readonly address: number;
  readonly active: bigint;
  /** The lanes in which it computed a NaN and wrote one to a register. */
  nan: bigint;
}

/** A register's words in every lane, once `after` steps have run. */
export interface RegisterChange {
  readonly after: number;
  readonly words: Int32Array;
}

/** A guest register, with each value that it took. */
export interface RecordedRegister extends GuestRegister {
  /** In order. Before the first, every lane holds zero. */
  readonly changes: RegisterChange[];
}

/** All that one wave did. It is plain data, in which a debugger can move either way. */
export interface Recording {
  readonly width: number;
  /** The lane of the chosen invocation. */
  readonly lane: number;
  readonly steps: readonly RecordedStep[];
  readonly registers: readonly RecordedRegister[];
  /** Why it stops before the wave's end, if it does. */
  readonly cutShort?: string;
}

const DEFAULT_MAX_RECORDED = 50_000;

function isNanWord(word: number): boolean {
  return (word & 0x7fff_ffff) > 0x7f80_0000;
}

/** Runs a paused wave to its end and records its guest registers. The program must be from a `TracingBuilder`. */
export function record(session: Debugger<unknown>, maxRecorded = DEFAULT_MAX_RECORDED): Recording {
  const recorder = new Recorder(session);
  const { steps, registers } = recorder;
  const recording = { width: session.width, lane: session.lane, steps, registers };
  try {
    while (!session.done && steps.length <= maxRecorded) recorder.advance();
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return { ...recording, cutShort: error.message };
  }
  if (session.done) return recording;
  steps.pop();
  return { ...recording, cutShort: `the wave has not ended after ${maxRecorded} instructions` };
}

class Recorder {
  readonly steps: RecordedStep[] = [];
  readonly registers: RecordedRegister[];
  private readonly events;
  /** By lane: whether a float op of this step gave a NaN. Bits alone cannot tell, for -1 looks like one. */
  private readonly madeNan: Uint8Array;

  constructor(private readonly session: Debugger<unknown>) {
    const { registers, events } = readTrace(session.program);
    this.registers = registers.map((register) => ({ ...register, changes: [] }));
    this.events = events;
    this.madeNan = new Uint8Array(session.width);
  }

  /** Runs one IR instruction. */
  advance(): void {
    const { session } = this;
    const { position, program } = session;
    const event = this.events.get(position);
    if (event && "address" in event) {
      const lanes = session.activeLanes.filter((lane) => session.read(event.active, lane) !== 0);
      this.steps.push({ address: event.address, active: laneMask(lanes), nan: 0n });
      this.madeNan.fill(0);
    } else if (event) this.write(event.register, event.value);
    session.stepInstruction();
    if (position >= program.end || program.type(position) !== Type.F32) return;
    for (const lane of session.activeLanes) if (isNanWord(Number(session.read(position, lane)))) this.madeNan[lane] = 1;
  }

  private write(register: number, value: Value): void {
    const { session, steps } = this;
    const { changes } = this.registers[register];
    const step = steps.at(-1);
    const latest = changes.at(-1);
    const words =
      latest?.after === steps.length ? latest.words : (latest?.words.slice() ?? new Int32Array(session.width));
    if (words !== latest?.words) changes.push({ after: steps.length, words });
    for (const lane of session.activeLanes) {
      words[lane] = Number(session.read(value, lane));
      if (step && this.madeNan[lane] && isNanWord(words[lane])) step.nan |= 1n << BigInt(lane);
    }
  }
}

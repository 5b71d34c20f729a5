import { isWide, type Value } from "@shaderlift/ir";
import type { Bits } from "@shaderlift/ir/numbers";
import type { Machine } from "./machine.ts";

/** One instruction, ready to run in every active lane of a wave. */
export type Step = (wave: Wave) => void;

/** What a stage gives its invocations and takes from them. All values are words. */
export interface StageIo {
  /** `vertex` is 0 in stages that see one. */
  input(lane: number, slot: number, vertex: number): number;
  /** At an offset from the pixel's centre. */
  interpolate?(lane: number, slot: number, x: number, y: number): number;
  output?(lane: number, slot: number, word: number): void;
  /** Without `vertex`, the invocation's own. */
  readOutput?(lane: number, slot: number, vertex?: number): number;
  emitVertex?(lane: number, stream: number): void;
  endPrimitive?(lane: number, stream: number): void;
}

export enum WaveState {
  Running,
  AtBarrier,
  Done,
}

/** Where a lane that has ended, or never began, would resume. */
const NEVER = 0x7fff_ffff;

/**
 * Lanes that run in lockstep. A lane that a branch leaves out is parked at the instruction where it goes on, and the
 * wave always runs the earliest parked lanes. In structured code that reconverges at the end of each construct.
 */
export class Wave {
  /** Three views of the registers. */
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly wides: BigUint64Array;
  /** The first `count` entries are the active lanes, ascending. */
  readonly lanes: Uint8Array;
  count = 0;
  /** The next instruction. */
  position = 0 as Value;
  state = WaveState.Done;
  /** Lanes that run for their quad's sake and write nothing. */
  readonly helpers: Uint8Array;
  /** The lanes' local memory, one after another. */
  readonly local: DataView;
  /** In a strict run, for each value and lane: the instruction whose unspecified result it depends on, or 0. */
  readonly taint: Int32Array | undefined;
  /** The same for words of `local`, by their offset in it. */
  readonly localTaint: Map<number, number> | undefined;
  private readonly parked: Int32Array;

  constructor(
    readonly machine: Machine,
    readonly io: StageIo,
    /** Lane 0's place in its guest wave. */
    readonly firstLane = 0,
  ) {
    const { program, layout, width } = machine;
    machine.reserveWave();
    this.words = layout.allocate(program);
    this.floats = new Float32Array(this.words.buffer);
    this.wides = new BigUint64Array(this.words.buffer);
    this.lanes = new Uint8Array(width);
    this.helpers = new Uint8Array(width);
    this.local = new DataView(new ArrayBuffer(machine.localStride * width));
    this.taint = machine.run.options.strict ? new Int32Array(program.end * width) : undefined;
    this.localTaint = this.taint && new Map();
    this.parked = new Int32Array(width);
  }

  /** Starts the program afresh in the first `lanes` lanes. */
  begin(lanes: number): void {
    this.parked.fill(NEVER).fill(this.machine.program.start, 0, lanes);
    this.helpers.fill(0);
    if (this.local.byteLength > 0) new Uint8Array(this.local.buffer).fill(0);
    this.localTaint?.clear();
    this.state = WaveState.Running;
    this.resume();
  }

  /** Runs up to `budget` instructions, and gives how many it ran. */
  advance(budget: number): number {
    const { steps } = this.machine;
    let ran = 0;
    for (; ran < budget && this.state === WaveState.Running; ran++) steps[this.position++](this);
    return ran;
  }

  park(lane: number, position: Value): void {
    this.parked[lane] = position;
  }

  parkActive(position: Value): void {
    for (let index = 0; index < this.count; index++) this.parked[this.lanes[index]] = position;
  }

  end(lane: number): void {
    this.parked[lane] = NEVER;
  }

  hasEnded(lane: number): boolean {
    return this.parked[lane] === NEVER;
  }

  /** Makes the earliest parked lanes the active ones. Every active lane must have been parked or ended. */
  resume(): void {
    const { parked, lanes } = this;
    let earliest = NEVER;
    let count = 0;
    for (let lane = 0; lane < parked.length; lane++) {
      if (parked[lane] < earliest) {
        earliest = parked[lane];
        count = 0;
      }
      if (parked[lane] === earliest) lanes[count++] = lane;
    }
    if (earliest === NEVER) this.state = WaveState.Done;
    this.count = earliest === NEVER ? 0 : count;
    this.position = Math.min(earliest, this.machine.program.end) as Value;
  }

  isActive(lane: number): boolean {
    const index = this.lanes.indexOf(lane);
    return index >= 0 && index < this.count;
  }

  /** What a value holds in one lane. `element` is for tuples. */
  read(value: Value, lane: number, element = 0): Bits {
    const { program, layout } = this.machine;
    const at = layout.at[value];
    return isWide(program.type(value)) ? this.wides[at / 2 + lane] : this.words[at + element * layout.stride + lane];
  }
}

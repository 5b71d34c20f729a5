// Decides which values get a line of their own. One that is read once is written where it is read, unless that would
// move it across a marker, move a read across a write, make a cross-lane op conditional, or make the line too long.
import { Effect, NONE, type Program, type Value } from "@shaderlift/ir";
import { ImageOperand, Op } from "@shaderlift/ir/opcodes";
import { EFFECTS, type Flow, isPlain } from "./flow.ts";

export enum Place {
  /** In a variable. */
  Named,
  /** In the expression of its only reader. */
  Inlined,
  /** It is no longer than a name and never changes, so every reader repeats it. */
  Repeated,
}

/** About how many names and operators a line may hold. */
const MAX_WEIGHT = 20;
const REPEATED_WEIGHT = 2;

/** What a reader needs to know of a value, in one integer. */
enum State {
  /** Its weight if it could go into its reader's expression, or else all of these bits. */
  Weight = 0xff,
  /** What it adds to the weight of a reader's line as it stands. */
  CostShift = 8,
  CostMask = 0x3,
  /** Its expression reads memory. */
  Loads = 0x1_0000,
  /** It is a phi, or an operand of one. */
  Joined = 0x10_0000,
}

/** What the walks ask of an op. */
enum Trait {
  Accesses = 1,
  Plain = 2,
  Writes = 4,
  Movable = 8,
  MayRepeat = 16,
  /** The same bit as in a `State`. */
  Loads = 0x1_0000,
}

const TRAITS = Int32Array.from(EFFECTS, (effect: Effect, op: Op) => {
  const isMovable = effect === Effect.Pure || op === Op.Load || op === Op.ReadOutput;
  return (
    (op >= Op.LoadConstant && op <= Op.Atomic && op !== Op.BufferSize ? Trait.Accesses : 0) |
    (isPlain(op) ? Trait.Plain : 0) |
    (effect === Effect.Writes ? Trait.Writes : 0) |
    (isMovable ? Trait.Movable : 0) |
    (op === Op.Extract || op === Op.Input || op === Op.LoadConstant ? Trait.MayRepeat : 0) |
    (effect === Effect.Reads ? Trait.Loads : 0)
  );
});

export class Inlining {
  places = new Uint8Array(0);
  /** How often each value is read. */
  reads = new Int32Array(0);
  hasPhis = false;
  /** By value that is inlined: its reader. */
  readers = new Int32Array(0);
  /** Every instruction that may matter to the variables of phis: it is no plain op, or it meets a value that is joined. */
  nearPhis = new Int32Array(0);
  nearPhiCount = 0;
  /** Every load, store and atomic, which the same walk finds. */
  accesses = new Int32Array(0);
  accessCount = 0;
  private states = new Int32Array(0);
  private lastMarker = 0;
  /** The last marker or write. */
  private lastStop = 0;

  run(flow: Flow): void {
    const { end } = flow.program;
    if (this.places.length < end) {
      this.places = new Uint8Array(2 * end);
      this.reads = new Int32Array(2 * end);
      this.readers = new Int32Array(2 * end);
      this.nearPhis = new Int32Array(2 * end);
      this.accesses = new Int32Array(2 * end);
      this.states = new Int32Array(2 * end);
    }
    this.countReads(flow);
    this.place(flow);
  }

  private countReads(flow: Flow): void {
    const { program, operands, phis } = flow;
    const { start, end } = program;
    const { reads, accesses, states } = this;
    reads.fill(0, 0, end);
    states.fill(0, 0, end);
    this.hasPhis = false;
    let count = 0;
    for (let value = start; value < end; value++) {
      const op = program.op(value);
      const traits = TRAITS[op];
      if (traits & Trait.Plain) {
        const a = program.a(value);
        const b = program.b(value);
        const c = program.c(value);
        reads[a]++;
        reads[b]++;
        reads[c]++;
        if (traits & Trait.Accesses) accesses[count++] = value;
      } else if (op === Op.Phi) {
        this.hasPhis = true;
        states[value] = State.Joined;
      } else {
        if (op < Op.Sample) flow.trace(value, op);
        for (let at = flow.gather(value, op) - 1; at >= 0; at--) {
          reads[operands[at]]++;
          if (op < Op.Sample && phis[at] !== NONE) states[operands[at]] = State.Joined;
        }
      }
    }
    this.accessCount = count;
  }

  private place(flow: Flow): void {
    const { program } = flow;
    const { start, end } = program;
    const { places, reads, states, nearPhis } = this;
    let near = 0;
    this.lastMarker = this.lastStop = 0;
    for (let constant = 0; constant < start; constant++) {
      places[constant] = Place.Repeated;
      states[constant] = State.Weight;
    }
    for (let value = start; value < end; value++) {
      const op = program.op(value);
      const traits = TRAITS[op];
      let state = states[value] | (traits & Trait.Loads) | 1;
      if (traits & Trait.Plain) {
        const a = program.a(value);
        const b = program.b(value);
        const c = program.c(value);
        const first = states[a];
        const second = states[b];
        const third = states[c];
        if ((state | first | second | third) & State.Joined) nearPhis[near++] = value;
        state += costOf(first) + costOf(second) + costOf(third);
        state = this.inline(c, third, value, this.inline(b, second, value, this.inline(a, first, value, state)));
      } else {
        if (op !== Op.Phi) state = this.inlineListed(flow, value, op, state);
        nearPhis[near++] = value;
      }
      if (traits & Trait.MayRepeat && isRepeated(program, value, op)) {
        places[value] = Place.Repeated;
        states[value] = state | State.Weight | (REPEATED_WEIGHT << State.CostShift);
        continue;
      }
      places[value] = Place.Named;
      if (reads[value] !== 1 || !(traits & Trait.Movable)) state |= State.Weight;
      // A constant is an operand too.
      else if ((state & State.Weight) < 3) state |= 3;
      states[value] = state | (1 << State.CostShift);
      if (traits & Trait.Writes) this.lastStop = value;
    }
    this.nearPhiCount = near;
  }

  /** For a marker or an image op. */
  private inlineListed(flow: Flow, value: Value, op: Op, own: number): number {
    const { operands } = flow;
    const { states } = this;
    const count = flow.gather(value, op);
    if (op < Op.Sample) {
      // Each operand of a marker has a line to itself.
      for (let at = 0; at < count; at++) this.inline(operands[at], states[operands[at]], value, 0);
      this.lastMarker = this.lastStop = value;
      return own;
    }
    // An op on a computed element may be written many times, so its operands keep their names.
    if (flow.program.listed(value, ImageOperand.Element) >= flow.program.start) return own;
    let state = own;
    for (let at = 0; at < count; at++) state += costOf(states[operands[at]]);
    for (let at = 0; at < count; at++) state = this.inline(operands[at], states[operands[at]], value, state);
    return state;
  }

  /** Moves an operand into the expression of its only reader if it may, and gives that reader's new state. */
  private inline(operand: Value, own: number, reader: Value, state: number): number {
    const weight = own & State.Weight;
    if (weight + (state & State.Weight) > MAX_WEIGHT) return state;
    if (operand < (own & State.Loads ? this.lastStop : this.lastMarker)) return state;
    this.places[operand] = Place.Inlined;
    this.readers[operand] = reader;
    return (state + weight - 1) | (own & State.Loads);
  }
}

function costOf(state: number): number {
  return (state >> State.CostShift) & State.CostMask;
}

function isRepeated(program: Program, value: Value, op: Op): boolean {
  if (op === Op.Extract) return true;
  if (program.a(value) >= program.start) return false;
  return op === Op.Input || program.uses.buffers[program.buffer(value)].binding === "uniform";
}

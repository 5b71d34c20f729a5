// Decides which values get a line of their own. One that is read once is written where it is read, unless that would
// move it across a marker, move a read across a write, make a cross-lane op conditional, or make the line too long.
import { Effect, type Program, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { EFFECTS, type Flow } from "./flow.ts";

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

export class Inlining {
  places = new Uint8Array(0);
  /** How often each value is read: 0, 1, or 2 for more. */
  reads = new Uint8Array(0);
  hasPhis = false;
  private weights = new Uint8Array(0);
  /** Whether a value's expression reads memory. */
  private loads = new Uint8Array(0);

  run(flow: Flow): void {
    const { program } = flow;
    if (this.places.length < program.end) {
      this.places = new Uint8Array(2 * program.end);
      this.reads = new Uint8Array(2 * program.end);
      this.weights = new Uint8Array(2 * program.end);
      this.loads = new Uint8Array(2 * program.end);
    }
    this.countReads(flow);
    this.place(flow);
  }

  private countReads(flow: Flow): void {
    const { program, operands } = flow;
    const { reads } = this;
    reads.fill(0, 0, program.end);
    this.hasPhis = false;
    for (let value = program.start; value < program.end; value++) {
      const op = program.op(value);
      if (op === Op.Phi) this.hasPhis = true;
      else if (EFFECTS[op] === Effect.Marker) flow.trace(value, op);
      for (let at = flow.gather(value, op) - 1; at >= 0; at--) reads[operands[at]] = reads[operands[at]] === 0 ? 1 : 2;
    }
  }

  private place(flow: Flow): void {
    const { program, operands } = flow;
    const { places, reads, weights, loads } = this;
    let lastMarker = 0;
    let lastWrite = 0;
    places.fill(Place.Repeated, 0, program.start);
    for (let value = program.start; value < program.end; value++) {
      const op = program.op(value);
      const effect: Effect = EFFECTS[op];
      const count = flow.gather(value, op);
      // Each operand of a marker has a line to itself.
      const sharesLine = effect !== Effect.Marker;
      let weight = 1 + count;
      let load = effect === Effect.Reads ? 1 : 0;
      for (let at = 0; at < count; at++) {
        const operand = operands[at];
        if (places[operand] === Place.Repeated) weight += REPEATED_WEIGHT - 1;
        if (weights[operand] === 0 || reads[operand] !== 1 || operand < lastMarker) continue;
        if ((loads[operand] && operand < lastWrite) || (sharesLine && weight + weights[operand] > MAX_WEIGHT)) continue;
        places[operand] = Place.Inlined;
        weight += weights[operand] - 1;
        load |= loads[operand];
      }
      const repeated = isRepeated(program, value, op);
      const movable = !repeated && (effect === Effect.Pure || op === Op.Load || op === Op.ReadOutput);
      places[value] = repeated ? Place.Repeated : Place.Named;
      // A constant is an operand too.
      weights[value] = movable ? Math.max(weight, 3) : 0;
      loads[value] = load;
      if (effect === Effect.Marker) lastMarker = value;
      else if (effect === Effect.Writes) lastWrite = value;
    }
  }
}

function isRepeated(program: Program, value: Value, op: Op): boolean {
  if (op === Op.Extract) return true;
  if (op !== Op.Input && op !== Op.LoadConstant) return false;
  if (program.a(value) >= program.start) return false;
  return op === Op.Input || program.uses.buffers[program.immediate(value)].binding === "uniform";
}

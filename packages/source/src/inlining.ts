// Decides which values get a line of their own. One that is read once is written where it is read, unless that would
// move it across a marker, move a read across a write, make a cross-lane op conditional, or make the line too long.
import { Effect, type Program, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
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

export class Inlining {
  places = new Uint8Array(0);
  /** How often each value is read. */
  reads = new Int32Array(0);
  hasPhis = false;
  /** Every load, store and atomic, which the same walk finds. */
  accesses: Value[] = [];
  /** By value: what it adds to the weight of a reader's line as it stands. */
  private costs = new Uint8Array(0);
  /** By value: its weight if it could go into its reader's expression, or else 0. */
  private weights = new Uint8Array(0);
  /** By value: whether its expression reads memory. */
  private loads = new Uint8Array(0);
  private lastMarker = 0;
  private lastWrite = 0;

  run(flow: Flow): void {
    const { program } = flow;
    if (this.places.length < program.end) {
      this.places = new Uint8Array(2 * program.end);
      this.reads = new Int32Array(2 * program.end);
      this.costs = new Uint8Array(2 * program.end);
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
    this.accesses = [];
    for (let value = program.start; value < program.end; value++) {
      const op = program.op(value);
      if (isPlain(op)) {
        reads[program.a(value)]++;
        reads[program.b(value)]++;
        reads[program.c(value)]++;
        if (op >= Op.LoadConstant && op <= Op.Atomic && op !== Op.BufferSize) this.accesses.push(value);
      } else if (op === Op.Phi) this.hasPhis = true;
      else {
        if (op < Op.Sample) flow.trace(value, op);
        for (let at = flow.gather(value, op) - 1; at >= 0; at--) reads[operands[at]]++;
      }
    }
  }

  private place(flow: Flow): void {
    const { program, operands } = flow;
    const { places, reads, costs, weights, loads } = this;
    this.lastMarker = this.lastWrite = 0;
    for (let constant = 0; constant < program.start; constant++) {
      places[constant] = Place.Repeated;
      costs[constant] = weights[constant] = 0;
    }
    for (let value = program.start; value < program.end; value++) {
      const op = program.op(value);
      const effect: Effect = EFFECTS[op];
      let weight = 1;
      loads[value] = effect === Effect.Reads ? 1 : 0;
      if (isPlain(op)) {
        const a = program.a(value);
        const b = program.b(value);
        const c = program.c(value);
        weight += costs[a] + costs[b] + costs[c];
        if (weights[a] !== 0) weight = this.inline(a, value, weight);
        if (weights[b] !== 0) weight = this.inline(b, value, weight);
        if (weights[c] !== 0) weight = this.inline(c, value, weight);
      } else if (op !== Op.Phi) {
        const count = flow.gather(value, op);
        for (let at = 0; at < count; at++) weight += costs[operands[at]];
        for (let at = 0; at < count; at++) {
          // Each operand of a marker has a line to itself.
          if (weights[operands[at]] !== 0) weight = this.inline(operands[at], value, op < Op.Sample ? 0 : weight);
        }
      }
      const repeated = isRepeated(program, value, op);
      const movable = !repeated && (effect === Effect.Pure || op === Op.Load || op === Op.ReadOutput);
      places[value] = repeated ? Place.Repeated : Place.Named;
      costs[value] = repeated ? REPEATED_WEIGHT : 1;
      // A constant is an operand too.
      weights[value] = movable && reads[value] === 1 ? Math.max(weight, 3) : 0;
      if (effect === Effect.Marker) this.lastMarker = value;
      else if (effect === Effect.Writes) this.lastWrite = value;
    }
  }

  /** Moves an operand into the expression of its only reader if it may, and gives what that then weighs. */
  private inline(operand: Value, reader: Value, weight: number): number {
    const { loads } = this;
    const total = weight + this.weights[operand];
    if (operand < (loads[operand] ? Math.max(this.lastMarker, this.lastWrite) : this.lastMarker) || total > MAX_WEIGHT)
      return weight;
    this.places[operand] = Place.Inlined;
    loads[reader] |= loads[operand];
    return total - 1;
  }
}

function isRepeated(program: Program, value: Value, op: Op): boolean {
  if (op === Op.Extract) return true;
  if (op !== Op.Input && op !== Op.LoadConstant) return false;
  if (program.a(value) >= program.start) return false;
  return op === Op.Input || program.uses.buffers[program.immediate(value)].binding === "uniform";
}

// Gives phis their variables so that most copies vanish: a linear scan with hints. A phi takes over the variable of an
// operand that nothing reads afterwards, and a value that goes to a phi is computed straight into that phi's variable
// if what is in there is no longer needed. A variable is known by its owner, the first value that it holds.
import { Effect, NONE, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { EFFECTS, type Flow, isPlain } from "./flow.ts";
import { type Inlining, Place } from "./inlining.ts";
import { shapeOfType } from "./shape.ts";

export class Variables {
  /** By value that is near a phi, or `NONE` for one with no variable. Without phis, nothing is filled in. */
  private owners = new Int32Array(0);
  /** By value: the last place that reads it, and a phi that it goes to. */
  private lastReads = new Int32Array(0);
  private hints = new Int32Array(0);
  /** By value: a phi after a loop that it goes to. */
  private exits = new Int32Array(0);
  /** By owner: the last place that needs its contents, and the last join that has a phi in it. */
  private busy = new Int32Array(0);
  private claims = new Int32Array(0);
  private filled = false;
  private readonly loops: Value[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly inlining: Inlining,
  ) {}

  /** The owner of the variable of a named value. */
  ownerOf(value: Value): Value {
    return ((this.filled && this.owners[value]) || value) as Value;
  }

  /** Whether a value is in a variable that is assigned again. */
  isMutable(value: Value): boolean {
    return this.filled && this.claims[this.owners[value]] !== 0;
  }

  run(): void {
    const { end } = this.flow.program;
    this.filled = this.inlining.hasPhis;
    if (!this.filled) return;
    if (this.owners.length < end) {
      this.owners = new Int32Array(2 * end);
      this.lastReads = new Int32Array(2 * end);
      this.hints = new Int32Array(2 * end);
      this.exits = new Int32Array(2 * end);
      this.busy = new Int32Array(2 * end);
      this.claims = new Int32Array(2 * end);
    }
    const { owners, lastReads, hints, exits, busy, claims } = this;
    for (let value = 0; value < end; value++) {
      owners[value] = lastReads[value] = hints[value] = exits[value] = busy[value] = claims[value] = 0;
    }
    this.findLastReads();
    this.allocate();
  }

  private findLastReads(): void {
    const { flow, hints, loops } = this;
    const { program, operands, phis } = flow;
    const { nearPhis, nearPhiCount } = this.inlining;
    let innermost = NONE;
    for (let index = nearPhiCount - 1; index >= 0; index--) {
      const value = nearPhis[index] as Value;
      const op = program.op(value);
      if (isPlain(op)) {
        const statement = this.statementOf(value);
        this.noteRead(program.a(value), statement, innermost);
        this.noteRead(program.b(value), statement, innermost);
        this.noteRead(program.c(value), statement, innermost);
      } else if (op !== Op.Phi) {
        if (op === Op.EndLoop) loops.push(program.nextMarker(value));
        else if (op === Op.Loop) loops.pop();
        innermost = loops.length > 0 ? loops[loops.length - 1] : NONE;
        const statement = this.statementOf(value);
        for (let at = flow.gather(value, op) - 1; at >= 0; at--) {
          this.noteRead(operands[at], statement, innermost);
          if (op < Op.Sample) hints[operands[at]] ||= phis[at];
          if (op === Op.Break) this.exits[operands[at]] = phis[at];
        }
      }
    }
  }

  /** The place of the statement that computes a value. */
  private statementOf(value: Value): number {
    const { places, readers } = this.inlining;
    let statement: number = value;
    while (places[statement] === Place.Inlined) statement = readers[statement];
    return statement;
  }

  private noteRead(operand: Value, statement: number, innermost: Value): void {
    const outside = operand < innermost && operand >= this.flow.program.start;
    this.lastReads[operand] = Math.max(this.lastReads[operand], outside ? this.endOfLoops(operand) : statement);
  }

  /** A value from outside a loop is needed in every turn. */
  private endOfLoops(value: Value): Value {
    let depth = 0;
    while (this.loops[depth] < value) depth++;
    return this.flow.program.nextMarker(this.loops[depth]);
  }

  private allocate(): void {
    const { owners, busy, lastReads, hints } = this;
    const { program } = this.flow;
    const { places, nearPhis, nearPhiCount } = this.inlining;
    for (let index = 0; index < nearPhiCount; index++) {
      const value = nearPhis[index] as Value;
      const op = program.op(value);
      if (op === Op.Loop) this.allocatePhis(value, value);
      if (op === Op.Loop || op === Op.If || op === Op.Switch) this.allocatePhis(value, program.closingMarker(value));
      if (places[value] !== Place.Named || EFFECTS[op] === Effect.Marker) continue;
      if (op !== Op.Phi) {
        const wanted = owners[hints[value]] as Value;
        owners[value] = this.isFree(wanted, value, value) ? wanted : value;
      }
      busy[owners[value]] = Math.max(lastReads[value], value);
    }
  }

  /** Their variables are declared before `opener`, and assigned only on the way to `join`. */
  private allocatePhis(opener: Value, join: Value): void {
    const { program } = this.flow;
    const end = program.endOfPhis(join);
    for (let phi = (join + 1) as Value; phi < end; phi++) {
      for (let edge = 0; edge < (opener === join ? 1 : program.listLength(phi)); edge++) {
        const operand = program.listed(phi, edge);
        if (this.claim(phi, this.owners[operand] as Value, join)) break;
        // What leaves a loop often goes round it too.
        const sibling = this.hints[operand];
        if (operand > opener && sibling > opener && this.claim(phi, this.owners[sibling] as Value, join)) break;
      }
    }
    for (let phi = (join + 1) as Value; phi < end; phi++) {
      if (this.owners[phi] !== NONE || this.claim(phi, this.owners[this.hints[phi]] as Value, join)) continue;
      // What goes round a loop may as well start in the variable that it ends in.
      const exit = opener === join ? this.exits[phi] || this.exits[program.listed(phi, 1)] : NONE;
      if (exit > join && this.claim(phi, this.owners[this.hints[exit]] as Value, join)) continue;
      this.owners[phi] = phi;
      this.claims[phi] = join;
    }
    // The phis of a loop's top are busy before its exits choose.
    for (let phi = (join + 1) as Value; opener === join && phi < end; phi++) {
      this.busy[this.owners[phi]] = this.lastReads[phi];
    }
  }

  private claim(phi: Value, owner: Value, join: Value): boolean {
    if (this.claims[owner] === join || !this.isFree(owner, phi, join)) return false;
    this.owners[phi] = owner;
    this.claims[owner] = join;
    return true;
  }

  private isFree(owner: Value, value: Value, place: Value): boolean {
    const { program } = this.flow;
    if (owner === NONE || this.busy[owner] > place) return false;
    return shapeOfType(program.type(owner)) === shapeOfType(program.type(value));
  }
}

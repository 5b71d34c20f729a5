import { Effect, NONE, OPS, type Program, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";

/** What the op table says of each op, for the loops that visit every instruction. */
export const EFFECTS = new Uint8Array(256);
for (const [op, { effect }] of Object.entries(OPS)) EFFECTS[Number(op)] = effect;
EFFECTS[Op.Break] = EFFECTS[Op.Return] = Effect.Marker;

/** Whether an op's operands are `a`, `b` and `c`, of which those that it lacks are `NONE`. For others, ask `gather`. */
export function isPlain(op: Op): boolean {
  return op > Op.Return ? op < Op.Sample : op === Op.Extract || op === Op.Select;
}

/**
 * Says what is read where. A phi's operand is read at the marker that ends its edge, since that is where its variable
 * is assigned. The edge of a missing `else` is read at the `if`.
 */
export class Flow {
  /** Filled by `gather`. */
  readonly operands: Value[] = [];
  /** For each of `operands`, the phi that it goes to, or `NONE`. Only for markers. */
  readonly phis: Value[] = [];
  /** By marker: the marker whose phis take its edge, or `NONE`, and the number of that edge. */
  private joins = new Int32Array(0);
  private edges = new Int32Array(0);
  private readonly loops: Value[] = [];
  private readonly cases: number[] = [];
  private readonly closers: Value[] = [];

  constructor(public program: Program) {}

  begin(program: Program): void {
    this.program = program;
    if (this.joins.length >= program.end) return;
    this.joins = new Int32Array(2 * program.end);
    this.edges = new Int32Array(2 * program.end);
  }

  joinOf(marker: Value): Value {
    return this.joins[marker] as Value;
  }

  edgeOf(marker: Value): number {
    return this.edges[marker];
  }

  /** Call it once for each marker, in order, before anything else about that marker. */
  trace(marker: Value, op: Op): void {
    const { program, loops, cases, closers } = this;
    const next = program.nextMarker(marker);
    let join = NONE;
    let edge = 0;
    switch (op) {
      case Op.If:
        if (program.op(next) === Op.EndIf) join = next;
        edge = 1;
        break;
      case Op.Else:
        join = next;
        break;
      case Op.EndIf:
        join = marker;
        edge = program.nextMarker(next) === marker ? 0 : 1;
        break;
      case Op.Loop:
        loops.push(next);
        join = marker;
        break;
      case Op.Break:
        join = loops[loops.length - 1];
        edge = program.immediate(marker);
        break;
      case Op.EndLoop:
        loops.pop();
        join = next;
        edge = 1;
        break;
      case Op.Switch:
        closers.push(program.closingMarker(marker));
        cases.push(-1);
        break;
      case Op.Case:
        edge = cases[cases.length - 1]++;
        if (edge >= 0) join = closers[closers.length - 1];
        break;
      case Op.EndSwitch:
        closers.pop();
        join = marker;
        edge = cases.pop() ?? 0;
        break;
      default:
    }
    this.joins[marker] = join;
    this.edges[marker] = edge;
  }

  /** Lists what a marker or an image op reads, less constants and absent operands, and gives how many that is. */
  gather(value: Value, op: Op): number {
    const { program, operands } = this;
    const { start } = program;
    let count = 0;
    if (op < Op.Sample) {
      if ((op === Op.If || op === Op.Switch) && program.a(value) >= start) operands[count++] = program.a(value);
      return this.gatherEdge(value, count);
    }
    for (let position = 0; position < program.listLength(value); position++) {
      if (program.listed(value, position) >= start) operands[count++] = program.listed(value, position);
    }
    return count;
  }

  private gatherEdge(marker: Value, first: number): number {
    const { program, operands, phis } = this;
    const join = this.joinOf(marker);
    let count = first;
    phis[0] = NONE;
    if (join === NONE) return count;
    for (let phi = (join + 1) as Value, end = program.endOfPhis(join); phi < end; phi++) {
      const operand = program.listed(phi, this.edges[marker]);
      if (operand < program.start) continue;
      phis[count] = phi;
      operands[count++] = operand;
    }
    return count;
  }
}

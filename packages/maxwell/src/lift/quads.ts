// SAM wakes the idle lanes of each quad until RAM. Compilers use that for the gradients that TXD cannot take: a lane
// spreads its coordinates over the quad, and the quad samples. A host cannot wake lanes, so each one works out for itself
// what its neighbours would hold.
import { type Builder, NONE, OPS, type Value } from "@shaderlift/ir";
import { Denormals, ImageOperand, Op, Slot, Type } from "@shaderlift/ir/opcodes";
import { refuse } from "./machine.ts";

/** Of values from before SAM, how many steps may lie between one and the lane's number or a constant. */
const SHARED_DEPTH = 6;
/** The most IR instructions that are followed. Compilers need a few dozen. */
const LONGEST_RUN = 1000;

/** The instructions since SAM. */
export class WholeQuads {
  private readonly start: number;
  /** By four times a value plus a lane. */
  private readonly known = new Map<number, Value>();

  constructor(private readonly b: Builder) {
    this.start = b.end;
  }

  /** What a value would be in a lane of this one's quad. */
  inLane(value: Value, lane: number): Value {
    const { b } = this;
    const op = b.op(value);
    if (value === NONE || op === Op.Const || (op === Op.QuadShuffle && b.isConstant(b.b(value)))) return value;
    const earlier = this.known.get(4 * value + lane);
    if (earlier !== undefined && b.isVisible(earlier)) return earlier;
    const result = this.build(value, lane);
    this.known.set(4 * value + lane, result);
    return result;
  }

  /** Gives a sample the gradients that the quad's coordinates imply. */
  setGradients(operands: Value[], axes: number): void {
    const { b } = this;
    for (let axis = 0; axis < axes; axis++) {
      const [first, right, below] = [0, 1, 2].map((lane) => this.inLane(operands[ImageOperand.X + axis], lane));
      operands[ImageOperand.GradientX + axis] = b.fsub(right, first, Denormals.Any);
      operands[ImageOperand.GradientY + axis] = b.fsub(below, first, Denormals.Any);
    }
  }

  private isNewSample(value: Value): boolean {
    return value >= this.start && this.b.op(value) === Op.Sample;
  }

  private build(value: Value, lane: number): Value {
    const { b } = this;
    if (value - this.start > LONGEST_RUN) refuse("too much code follows SAM");
    const there = (operand: Value): Value => this.inLane(operand, lane);
    const op = b.op(value);
    if (isLaneIndex(b, value)) return b.or(b.and(value, b.int(~3)), b.int(lane));
    if (op === Op.And && isLaneIndex(b, b.a(value)) && b.b(value) === b.int(3)) return b.int(lane);
    if (this.isNewSample(value)) {
      const operands = Array.from({ length: b.listLength(value) }, (_, position) => there(b.listed(value, position)));
      return b.emitList(b.form(value), operands, b.immediate(value));
    }
    const isTexel = op === Op.Extract && this.isNewSample(b.a(value));
    if (isTexel || (value >= this.start ? computes(op) : isShared(b, value, SHARED_DEPTH))) {
      return b.emit(b.form(value), there(b.a(value)), there(b.b(value)), there(b.c(value)), b.immediate(value));
    }
    return readLane(b, value, b.int(lane));
  }
}

/** For what the lane computed while it ran. */
function readLane(b: Builder, value: Value, lane: Value): Value {
  const type = b.bitsTypeOf(value);
  if (type === Type.Bool) return b.notEqual(b.quadShuffle(b.select(value, b.int(1), b.zero), lane), b.zero);
  if (type === Type.I64) return b.pack(b.quadShuffle(b.low(value), lane), b.quadShuffle(b.high(value), lane));
  return b.quadShuffle(value, lane);
}

function computes(op: Op): boolean {
  return op === Op.LoadConstant || OPS[op].semantics !== undefined;
}

function isLaneIndex(b: Builder, value: Value): boolean {
  return b.op(value) === Op.Input && b.immediate(value) === Slot.LaneIndex;
}

/** Whether a value follows from the lane's number and constants, so that an idle lane need not have computed it. */
function isShared(b: Builder, value: Value, depth: number): boolean {
  if (value === NONE || b.isConstant(value) || isLaneIndex(b, value)) return true;
  if (depth === 0 || !computes(b.op(value))) return false;
  return [b.a(value), b.b(value), b.c(value)].every((operand) => isShared(b, operand, depth - 1));
}

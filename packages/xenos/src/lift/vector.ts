import { ShaderError, type Value } from "@shaderlift/ir";
import { cubeProjection, zeroProduct, zeroProductSum } from "@shaderlift/ir/frontend";
import { Compare, Rounding } from "@shaderlift/ir/opcodes";
import { VectorOp } from "../isa/opcodes.ts";
import { asNumber, compare, FLUSH, floor, kill, maximum, minimum, setAddressRegister } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";

/** The comparisons of each family of operations, in the order of their opcodes. */
export const SET_COMPARISONS = [Compare.Eq, Compare.Gt, Compare.Ge, Compare.NeU];
export const PREDICATE_COMPARISONS = [Compare.Eq, Compare.NeU, Compare.Gt, Compare.Ge];
const CHOICE_COMPARISONS = [Compare.Eq, Compare.Ge, Compare.Gt];

type Lanes = readonly Value[];

function isPerLane(op: VectorOp): boolean {
  return op <= VectorOp.CndGt || op >= VectorOp.Dst;
}

/** The lanes of its sources that an operation may read, to compute those under `mask`. */
export function lanesRead(op: VectorOp, mask: number): number {
  if (isPerLane(op)) return op === VectorOp.MaxA ? mask | 0b1000 : mask;
  return op === VectorOp.Dp3 ? 0b0111 : op === VectorOp.Dp2Add ? 0b0011 : 0b1111;
}

/** Computes the lanes under `mask` into `t.result`, and has the operation's other effects. */
export function vectorOperation(t: Machine, op: VectorOp, mask: number, x: Lanes, y: Lanes, z: Lanes): void {
  const { result } = t;
  if (op === VectorOp.MaxA) setAddressRegister(t, x[3], true);
  if (isPerLane(op)) {
    for (let lane = 0; lane < 4; lane++) if (mask & (1 << lane)) result[lane] = oneLane(t, op, lane, x, y, z);
  } else if (op === VectorOp.Cube) {
    const projection = cubeProjection(t.b, x[2], x[3], x[0], FLUSH);
    result[0] = projection.t;
    result[1] = projection.s;
    result[2] = projection.major;
    result[3] = projection.face;
  } else result[0] = result[1] = result[2] = result[3] = acrossLanes(t, op, x, y, z);
}

function oneLane(t: Machine, op: VectorOp, lane: number, x: Lanes, y: Lanes, z: Lanes): Value {
  const { b } = t;
  const a = x[lane];
  switch (op) {
    case VectorOp.Add:
      return b.fadd(a, y[lane], FLUSH);
    case VectorOp.Mul:
      return zeroProduct(b, a, y[lane], FLUSH);
    case VectorOp.Mad:
      return zeroProductSum(b, a, y[lane], z[lane], FLUSH);
    case VectorOp.Max:
    case VectorOp.MaxA:
      return maximum(b, a, y[lane]);
    case VectorOp.Min:
      return minimum(b, a, y[lane]);
    case VectorOp.Seq:
    case VectorOp.Sgt:
    case VectorOp.Sge:
    case VectorOp.Sne:
      return asNumber(t, compare(b, SET_COMPARISONS[op - VectorOp.Seq], a, y[lane]));
    case VectorOp.Frc:
      return b.fract(a, FLUSH);
    case VectorOp.Trunc:
      return b.fround(a, Rounding.Zero | FLUSH);
    case VectorOp.Floor:
      return floor(b, a);
    case VectorOp.CndEq:
    case VectorOp.CndGe:
    case VectorOp.CndGt:
      return b.select(compare(b, CHOICE_COMPARISONS[op - VectorOp.CndEq], a, b.zero), y[lane], z[lane]);
    case VectorOp.Dst:
      if (lane === 1) return zeroProduct(b, a, y[1], FLUSH);
      return lane === 0 ? t.one : lane === 2 ? a : y[3];
    default:
      throw new ShaderError("malformed", `vector opcode ${op} is not defined`);
  }
}

function acrossLanes(t: Machine, op: VectorOp, x: Lanes, y: Lanes, z: Lanes): Value {
  const { b } = t;
  if (op === VectorOp.Dp4) return dot(t, x, y, 4);
  if (op === VectorOp.Dp3) return dot(t, x, y, 3);
  if (op === VectorOp.Dp2Add) return b.fadd(dot(t, x, y, 2), z[0], FLUSH);
  if (op === VectorOp.Max4) return maximum(b, maximum(b, maximum(b, x[0], x[1]), x[2]), x[3]);
  if (op <= VectorOp.SetpGePush) {
    const comparison = PREDICATE_COMPARISONS[op - VectorOp.SetpEqPush];
    t.set(Hidden.Predicate, enters(t, comparison, x[3], y[3]));
    return b.select(enters(t, comparison, x[0], y[0]), b.zero, b.fadd(x[0], t.one, FLUSH));
  }
  let any = b.false;
  for (let lane = 0; lane < 4; lane++) {
    any = b.or(any, compare(b, SET_COMPARISONS[op - VectorOp.KillEq], x[lane], y[lane]));
  }
  return kill(t, any);
}

/** Nested ifs count how many of them failed. One is entered if none has, and its own test holds. */
function enters({ b }: Machine, comparison: Compare, failed: Value, tested: Value): Value {
  return b.and(compare(b, Compare.Eq, failed, b.zero), compare(b, comparison, tested, b.zero));
}

/** The sum starts at +0. */
function dot({ b }: Machine, x: Lanes, y: Lanes, lanes: number): Value {
  let sum = b.zero;
  for (let lane = 0; lane < lanes; lane++) {
    sum = zeroProductSum(b, x[lane], y[lane], sum, FLUSH);
  }
  return sum;
}

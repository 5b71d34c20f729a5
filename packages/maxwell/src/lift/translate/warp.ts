// Votes, shuffles and the quad operations that derivatives are made of.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { isPlainlyUniform } from "@shaderlift/ir/frontend";
import { Axis, Compare, Detail, Op, Sign, Type } from "@shaderlift/ir/opcodes";
import { Field, RZ, ShuffleMode, VoteMode } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { WholeQuads } from "../quads.ts";
import { denormalsOf, isBitSet, laneIndex, quadLane, roundingOf } from "./common.ts";
import { setFloat } from "./float.ts";

export function vote(t: Machine): void {
  const { b, i } = t;
  const mine = t.pc();
  const mode: VoteMode = i.get(Field.Mode);
  if (i.rd !== RZ) t.setResult(b.ballot(mine));
  t.setPredicate(i.get(Field.Pd), verdictOn(b, mine, mode));
}

/** Where the lanes agree, each knows the outcome, and the host needs no subgroups. */
function verdictOn(b: Builder, mine: Value, mode: VoteMode): Value {
  if (isPlainlyUniform(b, mine, true)) return mode === VoteMode.Equal ? b.true : mine;
  if (mode === VoteMode.Any) return b.any(mine);
  return mode === VoteMode.Equal ? b.or(b.all(mine), b.not(b.any(mine))) : b.all(mine);
}

export function sam(t: Machine): void {
  t.quads = new WholeQuads(t.b);
}

export function ram(t: Machine): void {
  t.quads = undefined;
}

const LANE_MASK = 31;
/** Operand C of a shuffle within quads. */
const QUADS = 0x1c03;

/** Operand C holds the last lane of a segment in byte 0, and in byte 1 the bits that number segments. */
export function shfl(t: Machine): void {
  const { b, i } = t;
  const value = t.operandA();
  const mode: ShuffleMode = i.get(Field.Mode);
  const given = i.has(Field.HasImmediate) ? b.int(i.get(Field.Immediate)) : t.operandB();
  const control = i.has(Field.HasImmediate2) ? b.int(i.get(Field.Immediate2)) : t.operandC();
  const fixed = b.isConstant(given) ? b.word(given) & LANE_MASK : undefined;
  const inQuad = mode === ShuffleMode.Index || (mode === ShuffleMode.Butterfly && fixed !== undefined && fixed < 4);
  if (inQuad && control === b.int(QUADS)) {
    const source = fixed === undefined ? b.and(given, b.int(3)) : b.int(fixed & 3);
    if (mode === ShuffleMode.Butterfly) t.setResult(b.quadShuffle(value, b.xor(quadLane(b), source)));
    else t.setResult(t.quads && fixed !== undefined ? t.quads.inLane(value, fixed & 3) : b.quadShuffle(value, source));
    t.setPredicate(i.get(Field.Pd), b.true);
    return;
  }
  const index = b.and(given, b.int(LANE_MASK));
  const segmentBits = b.and(b.shr(control, b.int(8)), b.int(LANE_MASK));
  const laneBits = b.xor(segmentBits, b.int(LANE_MASK));
  const clamp = b.and(control, laneBits);
  const alwaysInside =
    clamp === laneBits &&
    (mode === ShuffleMode.Index || (mode === ShuffleMode.Butterfly && b.and(index, segmentBits) === b.zero));
  const lane = laneIndex(b);
  const first = b.and(lane, segmentBits);
  let source: Value;
  if (mode === ShuffleMode.Index) source = b.or(first, b.and(index, laneBits));
  else if (mode === ShuffleMode.Butterfly) source = b.xor(lane, index);
  else source = mode === ShuffleMode.Up ? b.isub(lane, index) : b.iadd(lane, index);
  const comparison = mode === ShuffleMode.Up ? Compare.Ge : Compare.Le;
  const inside = alwaysInside ? b.true : b.icompare(comparison, source, b.or(first, clamp), Sign.Signed);
  t.setResult(b.shuffle(value, b.select(inside, source, lane)));
  t.setPredicate(i.get(Field.Pd), inside);
}

/** What FSWZADD does in each lane of a quad. Lane 0 has the top two bits of the swizzle. */
enum QuadOp {
  Add,
  ReverseSubtract,
  Subtract,
  MoveB,
}

const RIGHT_MINUS_LEFT = 0b10_01_10_01;
const BELOW_MINUS_ABOVE = 0b10_10_01_01;

/** The derivative that a swizzled subtraction of a value and its neighbour's stands for. */
function derivative(b: Builder, neighbour: Value, own: Value, swizzle: number): Value {
  if (b.op(neighbour) !== Op.QuadShuffle || b.a(neighbour) !== own) return NONE;
  const axis = b.b(neighbour) === b.xor(quadLane(b), b.int(1)) ? Axis.X : Axis.Y;
  if (axis === Axis.Y && b.b(neighbour) !== b.xor(quadLane(b), b.int(2))) return NONE;
  const forward = axis === Axis.X ? RIGHT_MINUS_LEFT : BELOW_MINUS_ABOVE;
  if (swizzle === forward) return b.derivative(own, axis, Detail.Fine);
  return swizzle === (forward ^ 0xff) ? b.fsub(b.zero, b.derivative(own, axis, Detail.Fine)) : NONE;
}

export function fswzadd(t: Machine): void {
  const { b } = t;
  const x = t.operandA();
  const y = t.operandB();
  const swizzle = t.i.get(Field.Swizzle);
  const mode = roundingOf(t) | denormalsOf(t);
  let result = t.stage === "fragment" ? derivative(b, x, y, swizzle) : NONE;
  if (result === NONE) {
    const first = b.select(doesInLane(b, swizzle, QuadOp.ReverseSubtract), b.fneg(x), x);
    const second = b.select(doesInLane(b, swizzle, QuadOp.Subtract), b.fneg(y), y);
    result = b.select(doesInLane(b, swizzle, QuadOp.MoveB), y, b.fadd(first, second, mode));
  }
  setFloat(t, result, Type.F32, mode);
}

function doesInLane(b: Builder, swizzle: number, operation: QuadOp): Value {
  let lanes = 0;
  for (let lane = 0; lane < 4; lane++) if (((swizzle >> (6 - 2 * lane)) & 3) === operation) lanes |= 1 << lane;
  return isBitSet(b, b.shr(b.int(lanes), quadLane(b)), 1);
}

import { Mask, Op } from "../opcodes.ts";
import type { Instructions } from "../program/instructions.ts";
import type { Value } from "../program/layout.ts";
import { largestInput, possibleBits } from "./known-bits.ts";

const LARGEST = 0xffff_ffff;

/**
 * No unsigned value of a word is above this. It follows the sums and products that addresses are made of,
 * and gives the largest word if one of them may wrap around.
 */
export function upperBound(code: Instructions, value: Value, depth = 8): number {
  const op = code.op(value);
  if (op === Op.Const) return code.word(value) >>> 0;
  if (op === Op.Input) return largestInput(code, code.immediate(value)) >>> 0;
  if (op === Op.IMin && !(code.form(value) & Mask.Sign) && code.isConstant(code.b(value))) {
    return code.word(code.b(value)) >>> 0;
  }
  if (op === Op.ISub && depth > 0 && cannotBorrow(code, code.a(value), code.b(value), depth - 1)) {
    return upperBound(code, code.a(value), depth - 1);
  }
  const followed = op === Op.IAdd || op === Op.IMul || op === Op.And || op === Op.Or;
  const shifts = (op === Op.Shl || op === Op.Shr) && !(code.form(value) & Mask.Sign) && code.isConstant(code.b(value));
  if (depth === 0 || !(followed || shifts)) return possibleBits(code, value) >>> 0;
  const a = upperBound(code, code.a(value), depth - 1);
  if (a === LARGEST && op !== Op.And && op !== Op.Shr) return a;
  const b = upperBound(code, code.b(value), depth - 1);
  if (op === Op.And) return Math.min(a, b);
  if (op === Op.Shr) return a >>> b;
  return Math.min(op === Op.IMul ? a * b : op === Op.Shl ? a * ((1 << b) >>> 0) : a + b, LARGEST);
}

/** Whether a difference takes some bits of an index from it or a multiple, as sorting networks and butterflies do. */
function cannotBorrow(code: Instructions, left: Value, right: Value, depth: number): boolean {
  if (code.op(right) !== Op.And) return false;
  const index = code.a(right);
  if (left === index) return true;
  const isScaled = code.op(left) === Op.Shl && code.a(left) === index && code.isConstant(code.b(left));
  return isScaled && upperBound(code, index, depth) <= LARGEST >>> code.word(code.b(left));
}

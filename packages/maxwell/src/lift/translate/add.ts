// Integer sums, and the carry chain.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Sign } from "@shaderlift/ir/opcodes";
import { Field, HalfSelect, PT, SumShift } from "../../isa/index.ts";
import { carryOut, Flag, isNegative } from "../flags.ts";
import type { Machine } from "../machine.ts";
import { bit, half } from "./common.ts";
import { isInWindow } from "./memory.ts";
import { funnelLeft } from "./shift.ts";
import { highProduct } from "./xmad.ts";

/** `x + (invert ? ~y : y) + carry` */
function addWithCarry(b: Builder, x: Value, y: Value, invert: boolean, carry: Value): Value {
  if (invert) return carry === b.true ? b.isub(x, y) : b.isub(b.isub(x, y), bit(b, b.not(carry)));
  return carry === b.false ? b.iadd(x, y) : b.iadd(b.iadd(x, y), bit(b, carry));
}

/** The adder that most integer instructions end in, with .X, .SAT and .CC. Negating both operands means .PO. */
export function sum(t: Machine, x: Value, y: Value, negateX: boolean, negateY: boolean): Value {
  if (negateX && !negateY) return sum(t, y, x, false, true);
  const { b, i, flags } = t;
  const extended = i.has(Field.Extended);
  const invert = negateY && !negateX;
  const carry = extended ? flags.get(Flag.Carry) : b.bool(negateY);
  const result = addWithCarry(b, x, y, invert, carry);
  if (i.has(Field.SetCC)) {
    flags.setResult(result, extended);
    flags.setSum(x, y, invert, carry);
  }
  if (!i.has(Field.Saturate)) return result;
  const overflow = isNegative(b, b.and(b.xor(x, result), b.xor(invert ? b.not(y) : y, result)));
  return b.select(overflow, b.xor(b.shr(x, b.int(31), Sign.Signed), b.int(0x7fff_ffff)), result);
}

export function iadd(t: Machine): void {
  t.setResult(sum(t, t.operandA(), t.operandB(), t.i.has(Field.NegA), t.i.has(Field.NegB)));
}

export function iscadd(t: Machine): void {
  const { b, i } = t;
  const scaled = b.shl(t.operandA(), b.int(i.get(Field.Shift)));
  t.setResult(sum(t, scaled, t.operandB(), i.has(Field.NegA), i.has(Field.NegB)));
}

/** One word of `b + (c:a << shift)`. */
export function lea(t: Machine): void {
  const { b, i } = t;
  const shift = b.int(i.get(Field.Shift));
  const scaled = i.has(Field.High) ? funnelLeft(b, t.operandA(), t.operandC(), shift) : b.shl(t.operandA(), shift);
  const negate = i.has(Field.NegA);
  const borrows = negate && i.has(Field.High) && !i.has(Field.Extended);
  const addend = borrows ? b.iadd(scaled, bit(b, b.notEqual(b.shl(t.operandA(), shift), b.zero))) : scaled;
  const result = sum(t, addend, t.operandB(), negate, false);
  t.setResult(result);
  if (i.get(Field.Pd) !== PT) t.setPredicate(i.get(Field.Pd), b.not(formsSharedAddress(t, result)));
  if (t.lowAddress !== undefined && i.has(Field.SetCC) && !i.has(Field.High)) b.write(t.lowAddress, result);
}

/** With `.HI`, the result is the upper word of the address that the last `LEA.CC` began. */
function formsSharedAddress(t: Machine, result: Value): Value {
  const { b, lowAddress } = t;
  const base = t.job.driver.windows?.shared;
  if (base === undefined || lowAddress === undefined) return b.false;
  return t.i.has(Field.High) ? isInWindow(t, b.read(lowAddress), result, base) : isInWindow(t, result, b.zero, base);
}

function part(t: Machine, word: Value, field: Field): Value {
  const select: HalfSelect = t.i.get(field);
  return select === HalfSelect.Whole ? word : half(t.b, word, select === HalfSelect.High);
}

/** Two adders in a row. The first keeps its carry in the overflow flag. */
export function iadd3(t: Machine): void {
  const { b, i, flags } = t;
  let x = part(t, t.operandA(), Field.SelectA);
  const y = part(t, t.operandB(), Field.SelectB);
  const z = part(t, t.operandC(), Field.SelectC);
  const negateX = i.has(Field.NegA);
  const negateY = i.has(Field.NegB);
  const negateZ = i.has(Field.NegC);
  const extended = i.has(Field.Extended);
  const shift: SumShift = i.get(Field.Mode);
  if (shift === SumShift.Right && !(negateX || negateY || negateZ || extended || i.has(Field.SetCC))) {
    const product = highProduct(t, x, y, z);
    if (product !== NONE) {
      t.setResult(product);
      return;
    }
  }

  // Two negations need two carries in. Where the second adder's is free, it supplies one.
  const borrowsCarry = negateX && negateY && !negateZ && shift === SumShift.None;
  if (negateX && negateY) x = extended || borrowsCarry ? b.not(x) : b.ineg(x);
  const swap = negateX && !negateY;
  const firstCarry = extended ? flags.get(Flag.Overflow) : b.bool(negateX || negateY);
  const secondCarry = extended ? flags.get(Flag.Carry) : b.bool(negateZ || borrowsCarry);
  const augend = swap ? y : x;
  const first = addWithCarry(b, augend, swap ? x : y, negateX || negateY, firstCarry);
  let shifted = first;
  if (shift === SumShift.Left) shifted = b.shl(first, b.int(16));
  else if (shift === SumShift.Right) {
    const top = b.select(carryOut(b, first, augend, firstCarry), b.int(0x1_0000), b.zero);
    shifted = b.or(b.shr(first, b.int(16)), top);
  }
  const result = addWithCarry(b, shifted, z, negateZ, secondCarry);
  if (i.has(Field.SetCC)) {
    const zero = b.and(b.equal(result, b.zero), extended ? flags.get(Flag.Zero) : b.true);
    const overflow = shift === SumShift.Right ? b.false : carryOut(b, first, augend, firstCarry);
    flags.setAll(zero, isNegative(b, result), carryOut(b, result, shifted, secondCarry), overflow);
  }
  t.setResult(result);
}

// XMAD, the 16-bit multiplier, and the sequences of it that stand for wider products.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Sign } from "@shaderlift/ir/opcodes";
import { Field, XmadAddend } from "../../isa/index.ts";
import { isNegative } from "../flags.ts";
import type { Machine } from "../machine.ts";
import { Step } from "../products.ts";
import { sum } from "./add.ts";
import { half } from "./common.ts";

/** An XMAD's modifiers as one number. Its `XmadAddend` takes the low bits. */
enum Shape {
  AddendMask = 7,
  HighA = 8,
  HighB = 16,
  SignedA = 32,
  SignedB = 64,
  Shift = 128,
  Merge = 256,
  /** It reads or writes the condition code. */
  Flags = 512,
}

function shapeOf({ i }: Machine): number {
  return (
    i.get(Field.Mode) |
    (i.get(Field.SelectA) * Shape.HighA) |
    (i.get(Field.SelectB) * Shape.HighB) |
    (i.get(Field.SignedA) * Shape.SignedA) |
    (i.get(Field.SignedB) * Shape.SignedB) |
    (i.get(Field.ShiftProduct) * Shape.Shift) |
    (i.get(Field.Merge) * Shape.Merge) |
    ((i.get(Field.SetCC) | i.get(Field.Extended)) * Shape.Flags)
  );
}

export function xmad(t: Machine): void {
  const x = t.operandA();
  const y = t.operandB();
  const z = t.operandC();
  const shape = shapeOf(t);
  let result = shape & Shape.Shift ? wholeProduct(t, shape, x, y, z) : NONE;
  if (result === NONE) {
    result = multiplyAdd(t, shape, x, y, z);
    const step = stepOf(t, shape, x, y, z);
    if (step !== Step.None) t.products.note(result, step, x, y, z);
  }
  t.setResult(result);
}

function multiplyAdd(t: Machine, shape: number, x: Value, y: Value, z: Value): Value {
  const { b } = t;
  const first = half(b, x, (shape & Shape.HighA) !== 0, shape & Shape.SignedA ? Sign.Signed : Sign.Unsigned);
  const second = half(b, y, (shape & Shape.HighB) !== 0, shape & Shape.SignedB ? Sign.Signed : Sign.Unsigned);
  let product = first === b.zero || second === b.zero ? b.zero : b.imul(first, second);
  if (shape & Shape.Shift && product !== b.zero) product = b.shl(product, b.int(16));
  let addend = z;
  switch ((shape & Shape.AddendMask) as XmadAddend) {
    case XmadAddend.CLow:
      addend = half(b, z, false);
      break;
    case XmadAddend.CHigh:
      addend = half(b, z, true);
      break;
    case XmadAddend.CPlusShiftedB:
      addend = b.iadd(z, b.shl(y, b.int(16)));
      break;
    case XmadAddend.CSignFix:
      addend = b.isub(b.isub(z, signFix(b, first, y)), signFix(b, second, x));
      break;
    default:
  }
  let result = product;
  if (shape & Shape.Flags) result = sum(t, product, addend, false, false);
  else if (addend !== b.zero) result = product === b.zero ? addend : b.iadd(product, addend);
  return shape & Shape.Merge ? b.or(half(b, result, false), b.shl(y, b.int(16))) : result;
}

/** What a negative cross product leaves out of a signed high word. */
function signFix(b: Builder, factor: Value, other: Value): Value {
  const negative = b.and(isNegative(b, factor), b.notEqual(half(b, other, false), b.zero));
  return b.select(negative, b.int(0x1_0000), b.zero);
}

function sameLowHalf(b: Builder, x: Value, y: Value): boolean {
  return x === y || half(b, x, false) === half(b, y, false);
}

function stepOf({ b, products }: Machine, shape: number, x: Value, y: Value, z: Value): Step {
  switch (shape) {
    case 0:
      return Step.Low;
    case Shape.HighB | Shape.Merge:
      return z === b.zero ? Step.Merged : Step.None;
    case Shape.HighB:
      return z === b.zero ? Step.Cross : Step.None;
    case Shape.HighB | Shape.SignedB:
      return z === b.zero ? Step.SignedCross : Step.None;
    case Shape.HighA | Shape.HighB:
      return Step.Upper;
    case Shape.HighA | Shape.HighB | Shape.SignedA | Shape.SignedB | XmadAddend.CSignFix:
      return Step.SignedUpper;
    case Shape.HighA | XmadAddend.CHigh:
    case Shape.HighA | Shape.SignedA | XmadAddend.CHigh:
      if (products.step(z, x) !== Step.Low || products.c(z) !== b.zero || !sameLowHalf(b, products.b(z), y)) {
        return Step.None;
      }
      return shape & Shape.SignedA ? Step.SignedCarried : Step.Carried;
    default:
      return Step.None;
  }
}

/** What an XMAD.PSL gives, if it adds one more partial product to those in `z`. */
function wholeProduct({ b, products }: Machine, shape: number, x: Value, y: Value, z: Value): Value {
  const earlier = products.step(z, x);
  if (earlier !== Step.Low && earlier !== Step.LowTimesWhole) return NONE;
  const factor = products.b(z);
  const addend = products.c(z);
  switch (shape) {
    case Shape.Shift | Shape.HighA | Shape.HighB | XmadAddend.CPlusShiftedB: {
      if (earlier !== Step.Low) return NONE;
      // The merged step of a factor below 2^16 may have folded away.
      const merged = products.step(y, x) === Step.Merged && products.b(y) === factor;
      if (merged) return b.iadd(b.imul(x, factor), addend);
      return y === b.shl(factor, b.int(16)) ? b.iadd(b.imul(x, half(b, factor, false)), addend) : NONE;
    }
    case Shape.Shift | Shape.HighA:
      if (!sameLowHalf(b, factor, y)) return NONE;
      return b.iadd(b.imul(x, earlier === Step.Low ? half(b, factor, false) : factor), addend);
    case Shape.Shift:
    case Shape.Shift | Shape.HighB: {
      const constants = b.isConstant(y) && b.isConstant(factor);
      if (earlier !== Step.Low || !(constants || (shape & Shape.HighB && y === factor))) return NONE;
      const upper = half(b, y, (shape & Shape.HighB) !== 0);
      const whole = constants ? b.or(half(b, factor, false), b.shl(upper, b.int(16))) : factor;
      const result = b.iadd(b.imul(half(b, x, false), whole), addend);
      products.note(result, Step.LowTimesWhole, x, whole, addend);
      return result;
    }
    default:
      return NONE;
  }
}

/** What an IADD3.RS gives, if its operands are the three steps to the high word of a product. */
export function highProduct({ b, products }: Machine, carried: Value, cross: Value, upper: Value): Value {
  const x = products.a(upper);
  const last = products.step(upper, x);
  const signed = last === Step.SignedUpper;
  const y = products.b(upper);
  const matches =
    (signed || last === Step.Upper) &&
    products.step(carried, x) === (signed ? Step.SignedCarried : Step.Carried) &&
    products.step(cross, x) === (signed ? Step.SignedCross : Step.Cross) &&
    products.b(cross) === y &&
    sameLowHalf(b, products.b(carried), y);
  return matches ? b.iadd(b.mulHigh(x, y, signed ? Sign.Signed : Sign.Unsigned), products.c(upper)) : NONE;
}

import { type Builder, ShaderError, type Value } from "@shaderlift/ir";
import { zeroProduct } from "@shaderlift/ir/frontend";
import { Compare, Op, Rounding } from "@shaderlift/ir/opcodes";
import { ScalarOp } from "../isa/opcodes.ts";
import { asNumber, compare, FLUSH, floor, kill, maximum, minimum, setAddressRegister } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";
import { PREDICATE_COMPARISONS, SET_COMPARISONS } from "./vector.ts";

enum Bits {
  Sign = -0x8000_0000,
  Infinity = 0x7f80_0000,
  Largest = 0x7f7f_ffff,
  Lowest = Bits.Sign | Bits.Largest,
}

/** The result of a scalar operation, which also has its other effects. */
export function scalarOperation(t: Machine, op: ScalarOp, x: Value, y: Value): Value {
  const { b } = t;
  const previous = t.get(Hidden.PreviousScalar);
  switch (op) {
    case ScalarOp.RetainPrev:
      return previous;
    case ScalarOp.Adds:
    case ScalarOp.Addsc:
      return b.fadd(x, y, FLUSH);
    case ScalarOp.AddsPrev:
      return b.fadd(x, previous, FLUSH);
    case ScalarOp.Subs:
    case ScalarOp.Subsc:
      return b.fsub(x, y, FLUSH);
    case ScalarOp.SubsPrev:
      return b.fsub(x, previous, FLUSH);
    case ScalarOp.Muls:
    case ScalarOp.Mulsc:
      return zeroProduct(b, x, y, FLUSH);
    case ScalarOp.MulsPrev:
      return zeroProduct(b, x, previous, FLUSH);
    case ScalarOp.MulsPrev2:
      return specularProduct(b, x, y, previous);
    case ScalarOp.Maxs:
      return maximum(b, x, y);
    case ScalarOp.Mins:
      return minimum(b, x, y);
    case ScalarOp.MaxAs:
    case ScalarOp.MaxAsf:
      setAddressRegister(t, x, op === ScalarOp.MaxAs);
      return maximum(b, x, y);
    case ScalarOp.Seqs:
    case ScalarOp.Sgts:
    case ScalarOp.Sges:
    case ScalarOp.Snes:
      return asNumber(t, compare(b, SET_COMPARISONS[op - ScalarOp.Seqs], x, b.zero));
    case ScalarOp.KillsEq:
    case ScalarOp.KillsGt:
    case ScalarOp.KillsGe:
    case ScalarOp.KillsNe:
      return kill(t, compare(b, SET_COMPARISONS[op - ScalarOp.KillsEq], x, b.zero));
    case ScalarOp.KillsOne:
      return kill(t, compare(b, Compare.Eq, x, t.one));
    case ScalarOp.SetpEq:
    case ScalarOp.SetpNe:
    case ScalarOp.SetpGt:
    case ScalarOp.SetpGe:
      return setPredicate(t, compare(b, PREDICATE_COMPARISONS[op - ScalarOp.SetpEq], x, b.zero), t.one);
    case ScalarOp.SetpInv:
      return setPredicate(t, compare(b, Compare.Eq, x, t.one), b.select(compare(b, Compare.Eq, x, b.zero), t.one, x));
    case ScalarOp.SetpPop: {
      const fewer = b.fsub(x, t.one, FLUSH);
      return setPredicate(t, compare(b, Compare.Le, fewer, b.zero), fewer);
    }
    case ScalarOp.SetpClr:
      return setPredicate(t, b.false, b.int(Bits.Largest));
    case ScalarOp.SetpRstr:
      return setPredicate(t, compare(b, Compare.Eq, x, b.zero), x);
    default:
      return unaryFunction(t, op, x);
  }
}

function unaryFunction({ b, one }: Machine, op: ScalarOp, x: Value): Value {
  switch (op) {
    case ScalarOp.Frcs:
      return b.fract(x, FLUSH);
    case ScalarOp.Truncs:
      return b.fround(x, Rounding.Zero | FLUSH);
    case ScalarOp.Floors:
      return floor(b, x);
    case ScalarOp.Exp:
      return b.fmath(Op.Exp2, x, FLUSH);
    case ScalarOp.Log:
      return b.fmath(Op.Log2, x, FLUSH);
    case ScalarOp.Logc:
      return b.select(compare(b, Compare.Eq, x, b.zero), b.int(Bits.Lowest), b.fmath(Op.Log2, x, FLUSH));
    case ScalarOp.Rcp:
      return b.fdiv(one, x, FLUSH);
    case ScalarOp.Rcpc:
    case ScalarOp.Rcpf:
      return withoutInfinity(b, b.fdiv(one, x, FLUSH), op === ScalarOp.Rcpc ? Bits.Largest : 0);
    case ScalarOp.Rsq:
      return b.fmath(Op.Rsq, x, FLUSH);
    case ScalarOp.Rsqc:
    case ScalarOp.Rsqf:
      return withoutInfinity(b, b.fmath(Op.Rsq, x, FLUSH), op === ScalarOp.Rsqc ? Bits.Largest : 0);
    case ScalarOp.Sqrt:
      return b.fmath(Op.Sqrt, x, FLUSH);
    case ScalarOp.Sin:
      return b.fmath(Op.Sin, x, FLUSH);
    case ScalarOp.Cos:
      return b.fmath(Op.Cos, x, FLUSH);
    default:
      throw new ShaderError("malformed", `scalar opcode ${op} is not defined`);
  }
}

/** The result is 0 where the predicate holds. */
function setPredicate(t: Machine, holds: Value, otherwise: Value): Value {
  t.set(Hidden.Predicate, holds);
  return t.b.select(holds, t.b.zero, otherwise);
}

/** Gives an infinity another size, and keeps its sign. */
function withoutInfinity(b: Builder, x: Value, size: number): Value {
  const isInfinite = b.equal(b.and(x, b.int(~Bits.Sign)), b.int(Bits.Infinity));
  return b.select(isInfinite, b.xor(x, b.int(Bits.Infinity ^ size)), x);
}

/** The step of `lit` between its logarithm and its exponential: the lowest float where there is no highlight. */
function specularProduct(b: Builder, power: Value, diffuse: Value, logarithm: Value): Value {
  const lit = b.and(isFiniteAbove(b, diffuse, b.zero), isFiniteAbove(b, logarithm, b.int(Bits.Lowest)));
  return b.select(lit, zeroProduct(b, power, logarithm, FLUSH), b.int(Bits.Lowest));
}

function isFiniteAbove(b: Builder, x: Value, bound: Value): Value {
  return b.and(compare(b, Compare.Gt, x, bound), compare(b, Compare.Le, x, b.int(Bits.Largest)));
}

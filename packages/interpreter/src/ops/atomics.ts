import { type Form, isFloat, isWide, makeForm, sourceOf, typeOf } from "@shaderlift/ir";
import { evaluatorOf } from "@shaderlift/ir/backend";
import { type Bits, type Evaluator, highWord, joinWords, lowWord } from "@shaderlift/ir/numbers";
import { AtomicOp, Compare, Mask, Op, Type } from "@shaderlift/ir/opcodes";

/** What a memory or image atomic leaves in memory, given the old bits, its value and its comparand. */
export function atomicUpdate(form: Form): Evaluator {
  const update = elementUpdate(form);
  if (isWide(typeOf(form)) && !isWide(sourceOf(form))) {
    const part = (pick: (bits: bigint) => number, operands: Bits[]): number => {
      const [old, value, comparand] = operands.map((bits) => pick(BigInt(bits)));
      return update(old, value, comparand) as number;
    };
    return (...operands) => joinWords(part(lowWord, operands), part(highWord, operands));
  }
  if (sourceOf(form) !== Type.F16) return update;
  const half = (shift: number, operands: Bits[]): number => {
    const [old, value, comparand] = operands.map((bits) => ((bits as number) >>> shift) & 0xffff);
    return (update(old, value, comparand) as number) << shift;
  };
  return (...operands) => half(0, operands) | half(16, operands);
}

function elementUpdate(form: Form): Evaluator {
  const type = sourceOf(form);
  const float = isFloat(type);
  const bits = isWide(type) ? Type.I64 : Type.I32;
  const mode = form & (float ? Mask.Denormals : Mask.Sign);
  const evaluator = (op: Op, result: Type, modes = 0, source = result): Evaluator =>
    evaluatorOf(makeForm(op, result, modes, source)) as Evaluator;
  const [zero, one] = isWide(type) ? [0n, 1n] : [0, 1];
  const above = evaluator(Op.ICompare, Type.Bool, Compare.Gt, bits);

  switch ((form & Mask.AtomicOp) as AtomicOp) {
    case AtomicOp.Add:
      return float ? evaluator(Op.FAdd, type, mode) : evaluator(Op.IAdd, type);
    case AtomicOp.Min:
      return evaluator(float ? Op.FMin : Op.IMin, type, mode);
    case AtomicOp.Max:
      return evaluator(float ? Op.FMax : Op.IMax, type, mode);
    case AtomicOp.Inc: {
      const add = evaluator(Op.IAdd, bits);
      return (old, value) => (above(value, old, 0) ? add(old, one, 0) : zero);
    }
    case AtomicOp.Dec: {
      const subtract = evaluator(Op.ISub, bits);
      return (old, value) => (old === zero || above(old, value, 0) ? value : subtract(old, one, 0));
    }
    case AtomicOp.And:
      return evaluator(Op.And, bits);
    case AtomicOp.Or:
      return evaluator(Op.Or, bits);
    case AtomicOp.Xor:
      return evaluator(Op.Xor, bits);
    case AtomicOp.Exchange:
      return (_, value) => value;
    case AtomicOp.CompareSwap:
      return (old, value, comparand) => (old === comparand ? value : old);
  }
}

import { type Form, formName, isFloat, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { AtomicOp, Mask, Type } from "@shaderlift/ir/opcodes";
import { Spv } from "../spec/opcodes.ts";
import { Capability, type HostScope } from "../spec/operands.ts";
import type { Shape } from "../writer/shape.ts";
import type { Writer } from "../writer/writer.ts";

/** The type that an atomic's memory is seen as. Moving bits needs no float. */
export function atomicShape(form: Form): Shape {
  return (form & Mask.AtomicOp) <= AtomicOp.Max && isFloat(sourceOf(form)) ? sourceOf(form) : typeOf(form);
}

/** A relaxed atomic on memory or a texel. `pointer` points at a `shape`, and `comparand` may be `NONE`. */
export function atomic(
  w: Writer,
  value: Value,
  shape: Shape,
  pointer: number,
  scope: HostScope,
  data: Value,
  comparand: Value,
): void {
  const form = w.program.form(value);
  const floats = shape === Type.F32 || shape === Type.F64;
  const paired = shape === Type.F16 || (shape === Type.F32 && typeOf(form) === Type.I64);
  const possible = !paired && ((form & Mask.AtomicOp) > AtomicOp.Max || floats === isFloat(sourceOf(form)));
  const op = possible ? (floats ? floatAtomic(w, form) : integerAtomic(form)) : undefined;
  if (op === undefined) w.refuse(value, `the host has no ${formName(form)}`);
  if (shape === Type.I64) w.require(Capability.Int64Atomics);
  const relaxed = w.int(0);
  const operand = w.read(data, shape);
  if (op === Spv.AtomicCompareExchange) {
    const expected = w.read(comparand, shape);
    w.define(value, shape, w.op(op, shape, pointer, w.int(scope), relaxed, relaxed));
    w.code.append(operand);
    w.code.append(expected);
  } else w.define(value, shape, w.op(op, shape, pointer, w.int(scope), relaxed, operand));
}

function integerAtomic(form: Form): Spv | undefined {
  const signed = (form & Mask.Sign) !== 0;
  switch ((form & Mask.AtomicOp) as AtomicOp) {
    case AtomicOp.Add:
      return Spv.AtomicIAdd;
    case AtomicOp.Min:
      return signed ? Spv.AtomicSMin : Spv.AtomicUMin;
    case AtomicOp.Max:
      return signed ? Spv.AtomicSMax : Spv.AtomicUMax;
    case AtomicOp.And:
      return Spv.AtomicAnd;
    case AtomicOp.Or:
      return Spv.AtomicOr;
    case AtomicOp.Xor:
      return Spv.AtomicXor;
    case AtomicOp.Exchange:
      return Spv.AtomicExchange;
    case AtomicOp.CompareSwap:
      return Spv.AtomicCompareExchange;
    case AtomicOp.Inc:
    case AtomicOp.Dec:
      return undefined;
  }
}

function floatAtomic(w: Writer, form: Form): Spv | undefined {
  const operation: AtomicOp = form & Mask.AtomicOp;
  const single = sourceOf(form) === Type.F32;
  if (operation === AtomicOp.Exchange) return Spv.AtomicExchange;
  if (operation === AtomicOp.Add) {
    w.require(single ? Capability.AtomicFloat32AddEXT : Capability.AtomicFloat64AddEXT);
    return Spv.AtomicFAddEXT;
  }
  if (!single || operation > AtomicOp.Max) return undefined;
  w.require(Capability.AtomicFloat32MinMaxEXT);
  return operation === AtomicOp.Min ? Spv.AtomicFMinEXT : Spv.AtomicFMaxEXT;
}

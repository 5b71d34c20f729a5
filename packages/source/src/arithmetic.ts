import { type Form, formName, isWide, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { Mask, Op, Rounding, Type } from "@shaderlift/ir/opcodes";
import { add, compare, infix, isFolded, not, operand, select } from "./operators.ts";
import { COMPONENTS, countOf, Shape, scalarOf, shapeOfType } from "./shape.ts";
import { endCall, Level, Risk, type Writer } from "./writer.ts";

/** Writes `Extract`, `Select`, or an op from `And` to `Cos`. */
export function arithmetic(w: Writer, value: Value, op: Op, form: Form): void {
  const { program, syntax } = w;
  const type = typeOf(form);
  const shape = shapeOfType(type, (form & Mask.Sign) !== 0);
  const logical = type === Type.Bool;
  const a = program.a(value);
  if (op >= Op.FAdd && op !== Op.FNeg && op !== Op.FAbs && op !== Op.FCompare && op !== Op.FloatToInt) {
    if (form & Mask.Rounding && op !== Op.FRound) w.refuse(value, formName(form));
    w.risks |= Risk.Inexact;
  }
  switch (op) {
    case Op.Extract:
      return extract(w, value, type);
    case Op.Select:
      return select(w, value, w.plainShape(type));
    case Op.And:
      return infix(w, value, shape, logical ? " && " : " & ", logical ? Level.And : Level.BitAnd, true);
    case Op.Or:
      return infix(w, value, shape, logical ? " || " : " | ", logical ? Level.Or : Level.BitOr, true);
    case Op.Xor: {
      if (!logical) return infix(w, value, shape, " ^ ", Level.BitXor, true);
      const text = `${w.read(a, shape, Level.Unary)} != ${w.read(program.b(value), shape, Level.Unary)}`;
      return w.define(value, shape, text, Level.Comparison);
    }
    case Op.Not:
      return w.define(value, shape, logical ? not(w, a) : `~${w.read(a, shape, Level.Primary)}`, Level.Unary);
    case Op.IAdd:
    case Op.FAdd:
      return add(w, value, shape);
    case Op.ISub:
    case Op.FSub:
      return infix(w, value, shape, " - ", Level.Sum, false);
    case Op.IMul:
    case Op.FMul:
      return infix(w, value, shape, " * ", Level.Product, true);
    case Op.UDiv:
    case Op.FDiv:
      return infix(w, value, shape, " / ", Level.Product, false);
    case Op.Shl:
      if (type === Type.I64 && program.isConstant(program.b(value)) && program.word(program.b(value)) >= 32) {
        return shiftIntoHigh(w, value);
      }
      return infix(w, value, shape, " << ", Level.Shift, false);
    case Op.Shr:
      return infix(w, value, shape, " >> ", Level.Shift, false);
    case Op.ICompare:
    case Op.FCompare:
      return compare(w, value, form);
    case Op.MulHigh:
      return callNamed(w, value, shape === Shape.S32 ? "imul_high" : "umul_high", shape, shape);
    case Op.BitExtract: {
      const offset = w.read(program.b(value), syntax.bitIndex);
      const count = w.read(program.c(value), syntax.bitIndex);
      return w.define(value, shape, w.call(functionOf(w, op), w.read(a, shape), offset, count));
    }
    case Op.BitCount:
    case Op.FindMsb:
      return callNamed(w, value, functionOf(w, op), syntax.bitIndex, shape);
    case Op.Pack:
      return callNamed(w, value, syntax.typeName(Shape.Pair), Shape.Pair, Shape.U32);
    case Op.Low:
    case Op.High:
      return w.define(value, shape, w.read(a, Shape.Pair, Level.Primary) + COMPONENTS[op - Op.Low]);
    case Op.FNeg:
      return w.define(value, shape, `-${w.read(a, shape, Level.Primary)}`, Level.Unary);
    case Op.FMin:
    case Op.FMax:
    case Op.FSaturate:
      // These are functions of our own, which are precise inside.
      w.risks = 0;
      return callNamed(w, value, sized(functionOf(w, op), type), shape, shape);
    case Op.IMin:
    case Op.IMax: {
      const sign = shape === Shape.U64 ? "u" : shape === Shape.S64 ? "i" : "";
      return callNamed(w, value, sign + sized(functionOf(w, op), type), shape, shape);
    }
    case Op.FRound:
      return callNamed(w, value, sized(ROUNDERS[form & Mask.Rounding] ?? functionOf(w, op), type), shape, shape);
    case Op.FConvert:
    case Op.FloatToInt:
    case Op.IntToFloat: {
      if (type === Type.F16 || sourceOf(form) === Type.F16) return convertHalf(w, value, form);
      const name = syntax.converter?.(program, w.profile, value) ?? syntax.typeName(shape);
      return callNamed(w, value, name, shape, shapeOfType(sourceOf(form), (form & Mask.Sign) !== 0));
    }
    default:
      return callNamed(w, value, functionOf(w, op), shape, shape);
  }
}

const ROUNDERS: Readonly<Partial<Record<number, string>>> = {
  [Rounding.Down]: "floor",
  [Rounding.Up]: "ceil",
  [Rounding.Zero]: "trunc",
};

function sized(name: string, type: Type): string {
  return isWide(type) ? `${name}64` : name;
}

function functionOf({ syntax }: Writer, op: Op): string {
  const name = syntax.functions[op];
  if (name === undefined) throw new Error(`${syntax.name} names no function for op ${op}`);
  return name;
}

function callNamed(w: Writer, value: Value, name: string, result: Shape, shape: Shape): void {
  call(w, value, w.startCall(name), result, shape);
}

/** A call whose first operand has one shape, and any others the shape `rest`. */
export function call(w: Writer, value: Value, start: string, result: Shape, shape: Shape, rest = shape): void {
  const { program } = w;
  const a = program.a(value);
  const b = program.b(value);
  const c = program.c(value);
  const bare = operand(w, value, a, shape, Level.Choice, a === b && program.op(value) === Op.FSub);
  const first = isFolded(w, value) ? w.temporary(value, shape, bare) : bare;
  const second = b ? operand(w, value, b, rest) : undefined;
  w.define(value, result, endCall(start, first, second, c ? operand(w, value, c, rest) : undefined));
}

/** As a 64-bit shift, NVIDIA's compiler would take its count modulo 32 when a sum follows. */
function shiftIntoHigh(w: Writer, value: Value): void {
  const { program } = w;
  const low = w.read(program.a(value), Shape.Pair, Level.Primary) + COMPONENTS[0];
  const high = `${low} << ${program.word(program.b(value)) - 32}u`;
  w.define(value, Shape.Pair, w.call(w.syntax.typeName(Shape.Pair), "0u", high));
}

function convertHalf(w: Writer, value: Value, form: Form): void {
  if (typeOf(form) === Type.F32) callNamed(w, value, "from_half", Shape.F32, Shape.U32);
  else if (sourceOf(form) === Type.F32) callNamed(w, value, "to_half", Shape.U32, Shape.F32);
  else w.refuse(value, formName(form));
}

/** Beside a texel that may not be resident stands a variable that tells, with `_resident` after its name. */
function extract(w: Writer, value: Value, type: Type): void {
  const tuple = w.program.a(value);
  const index = w.program.immediate(value);
  const shape = w.shapeOf(tuple);
  const name = w.read(tuple, shape);
  if (type === Type.Bool) w.define(value, Shape.Bool, `${name}_resident`);
  else if (index >= countOf(shape)) w.define(value, Shape.U32, "0u");
  else w.define(value, scalarOf(shape), shape < Shape.Lane ? name : name + COMPONENTS[index]);
}

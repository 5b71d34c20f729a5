// Parentheses follow WGSL's rules, which are also what a careful writer of C does: shifts and bitwise operators never
// mix with others bare, nor `&&` with `||`.
import { type Form, opOf, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { Compare, Denormals, FormLayout, Mask, Op, Type } from "@shaderlift/ir/opcodes";
import { literal } from "./literals.ts";
import { Shape, shapeOfType } from "./shape.ts";
import { endCall, Level, Risk, type Writer } from "./writer.ts";

/** By the bits of an ordered `Compare`. */
const RELATIONS = ["", " < ", " == ", " <= ", " > ", " != ", " >= "];

/** The loosest operand that needs no parentheses, apart from one of the operator's own level on its left. */
function loosestOperand(level: Level): Level {
  return level === Level.Sum ? Level.Product : level >= Level.And ? Level.Comparison : Level.Unary;
}

export function infix(w: Writer, value: Value, shape: Shape, operator: string, level: Level, commutes: boolean): void {
  let left = w.program.a(value);
  let right = w.program.b(value);
  // `x * y * z` reads better than `z * (x * y)`, but `z *= x * y` better still.
  if (commutes && w.levelOf(right, shape) === level && w.levelOf(left, shape) < level && !w.variables.isMutable(left)) {
    left = right;
    right = w.program.a(value);
  }
  const loosest = loosestOperand(level);
  const chains = level !== Level.Shift && w.levelOf(left, shape) === level;
  const bare = operand(w, value, left, shape, chains ? level : loosest, left === right && !commutes);
  const first = isFolded(w, value) ? w.temporary(value, shape, bare) : bare;
  const second = operand(w, value, right, level === Level.Shift ? Shape.U32 : shape, loosest);
  defineRounded(w, value, shape, first + operator + second, level);
}

/** An operand of arithmetic. Given the chance, a compiler would take x + 0 and x × 1 for x, and x × 0 and x − x for 0. */
export function operand(
  w: Writer,
  reader: Value,
  value: Value,
  shape: Shape,
  loosest = Level.Choice,
  repeated = false,
): string {
  const { program, opaque } = w;
  if (w.hidesZero && (repeated || value < program.start) && addsOrMultiplies(program.op(reader))) {
    const hidden = onlyFlushes(w, reader, value) ? "(1.0 + zero)" : withHiddenZero(w, value, shape);
    if (hidden !== undefined) {
      w.functions.use(w.functions.named("zero"));
      return hidden;
    }
  }
  if (opaque === undefined || shape !== Shape.F32) return w.read(value, shape, loosest);
  const hidden =
    repeated || (value < program.start && (program.word(value) << 1 === 0 || onlyFlushes(w, reader, value)));
  return hidden ? endCall(w.functions.use(opaque), w.read(value, shape)) : w.read(value, shape, loosest);
}

function addsOrMultiplies(op: Op): boolean {
  return op >= Op.FAdd && op <= Op.Fma;
}

/** Whether an operand is the 1 of a product that is there to flush the other factor. */
function onlyFlushes({ program }: Writer, reader: Value, value: Value): boolean {
  const form = program.form(reader);
  const isOne = value < program.start && program.word(value) === 0x3f80_0000 && typeOf(form) === Type.F32;
  return isOne && (opOf(form) === Op.FMul || opOf(form) === Op.Mul0) && (form & Mask.Denormals) === Denormals.Flush;
}

/** A constant zero, or the first operand of x − x, in terms of the variable `zero`. */
function withHiddenZero(w: Writer, value: Value, shape: Shape): string | undefined {
  const { program } = w;
  if (shape !== Shape.F32 && shape !== Shape.F64) return undefined;
  if (value >= program.start) {
    if (shape === Shape.F64) return `(${w.read(value, shape, Level.Sum)} - zero)`;
    // Float arithmetic would flush a denormal.
    const bits = `${w.read(value, Shape.U32, Level.Unary)} | ${w.syntax.cast("zero", shape, Shape.U32)}`;
    return w.syntax.cast(bits, Shape.U32, shape);
  }
  const top = shape === Shape.F64 ? program.highWord(value) : program.word(value);
  if (top << 1 !== 0 || (shape === Shape.F64 && program.word(value) !== 0)) return undefined;
  if (shape === Shape.F64) return top === 0 ? "double(zero)" : "-double(zero)";
  // Of `-zero`, NVIDIA's compiler would lose the sign where a routine tests the bits.
  return top === 0 ? "zero" : w.call("minus_zero", "zero");
}

/** Defines a result that must be rounded before anything else is done with it. */
function defineRounded(w: Writer, value: Value, shape: Shape, text: string, level: Level): void {
  if (w.opaque !== undefined && shape === Shape.F32) w.define(value, shape, endCall(w.functions.use(w.opaque), text));
  else w.define(value, shape, text, level);
}

/** Whether every operand is a constant. WGSL would compute that while compiling, and refuse an overflow. */
export function isFolded({ program }: Writer, value: Value): boolean {
  return program.a(value) < program.start && program.b(value) < program.start && program.c(value) < program.start;
}

/** Adding a negative constant is written as a subtraction. */
export function add(w: Writer, value: Value, shape: Shape): void {
  const { program } = w;
  const right = program.b(value);
  const word = right < program.start && !isFolded(w, value) ? program.word(right) : 0;
  const hidesZero = word === 1 << 31 && w.hidesZero;
  if (shape === Shape.F32 ? word < 0 && !hidesZero : shape === Shape.U32 && word < 0 && word > -0x10000) {
    const magnitude = literal(w, shape === Shape.F32 ? word ^ (1 << 31) : -word, 0, shape);
    defineRounded(w, value, shape, `${w.read(program.a(value), shape, Level.Sum)} - ${magnitude}`, Level.Sum);
  } else infix(w, value, shape, " + ", Level.Sum, true);
}

export function select(w: Writer, value: Value, shape: Shape): void {
  const { program, syntax } = w;
  if (syntax.select) {
    // `a < b, c > d` would be taken for a template.
    const loosest = shape === Shape.Bool ? Level.Unary : Level.Choice;
    const otherwise = w.read(program.c(value), shape, loosest);
    const chosen = w.read(program.b(value), shape, loosest);
    w.define(value, shape, endCall(syntax.select, otherwise, chosen, w.read(program.a(value), Shape.Bool)));
  } else {
    const condition = w.read(program.a(value), Shape.Bool, Level.Or);
    const chosen = w.read(program.b(value), shape, Level.Or);
    w.define(value, shape, `${condition} ? ${chosen} : ${w.read(program.c(value), shape)}`, Level.Choice);
  }
}

export function compare(w: Writer, value: Value, form: Form): void {
  const outcomes: Compare = form & Mask.Compare;
  const level = isRelation(w, form, outcomes) ? Level.Comparison : Level.Unary;
  w.define(value, Shape.Bool, comparison(w, value, form, outcomes), level);
}

/** Whether one of the language's operators makes a comparison. */
function isRelation({ syntax }: Writer, form: Form, outcomes: Compare): boolean {
  if (opOf(form) === Op.ICompare) return true;
  return outcomes === Compare.NeU ? syntax.unorderedNotEqual : outcomes < Compare.Ordered && outcomes !== Compare.Ne;
}

function comparison(w: Writer, value: Value, form: Form, outcomes: Compare): string {
  const floats = opOf(form) === Op.FCompare;
  const source = sourceOf(form);
  const equality = !floats && (outcomes === Compare.Eq || outcomes === Compare.Ne) && source === Type.I32;
  const signed = equality ? w.shapeOf(w.program.a(value)) === Shape.S32 : (form & Mask.Sign) !== 0;
  const shape = shapeOfType(source, signed);
  const left = w.read(w.program.a(value), shape, Level.Sum);
  const right = w.read(w.program.b(value), shape, Level.Sum);
  if (floats) w.risks |= Risk.Compares;
  if (isRelation(w, form, outcomes))
    return left + RELATIONS[(outcomes & Compare.Ordered) >> FormLayout.CompareShift] + right;
  const ordered: Compare = outcomes & Compare.Unordered ? outcomes ^ Compare.Always : outcomes;
  const sign = ordered === outcomes ? "" : "!";
  const width = source === Type.F64 ? "64" : "";
  if (ordered === Compare.Ne) return sign + w.call(`differ${width}`, left, right);
  if (ordered === Compare.Ordered) return (sign ? "" : "!") + w.call(`unordered${width}`, left, right);
  w.risks |= Risk.Inexact;
  return `!(${left}${RELATIONS[ordered >> FormLayout.CompareShift]}${right})`;
}

/** The opposite of a condition, which binds as loosely as it may. */
export function negation(w: Writer, condition: Value): string {
  const { program } = w;
  const form = program.form(condition);
  const op = opOf(form);
  if (w.isInlined(condition) && op === Op.Not) return w.read(program.a(condition), Shape.Bool);
  // A routine's call is primary, and has no opposite.
  if (w.isInlined(condition) && (op === Op.ICompare || op === Op.FCompare) && w.levelOf(condition, Shape.Bool) > 0) {
    return comparison(
      w,
      condition,
      form,
      (form & Mask.Compare) ^ (op === Op.ICompare ? Compare.Ordered : Compare.Always),
    );
  }
  return not(w, condition);
}

export function not(w: Writer, condition: Value): string {
  const text = `!${w.read(condition, Shape.Bool, Level.Primary)}`;
  if (w.risks & Risk.Compares) w.risks |= Risk.Inexact;
  return text;
}

// An op that the host lacks or would get wrong is a call of a function, which is printed once for each form and profile.
import {
  type Form,
  formName,
  isWide,
  NONE,
  OPS,
  operandType,
  opOf,
  type Profile,
  reflect,
  sourceOf,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { loweredRoutine } from "@shaderlift/ir/backend";
import { Mask, Op, Slot, type Type } from "@shaderlift/ir/opcodes";
import type { Callee } from "./functions.ts";
import type { Printer } from "./printer.ts";
import { COMPONENTS, Shape, scalarOf, shapeOfType } from "./shape.ts";
import { flat } from "./spellings.ts";
import type { Writer } from "./writer.ts";

/** A function that computes one op exactly. */
export interface Routine extends Callee {
  readonly parameters: readonly Shape[];
  readonly result: Shape;
  readonly usesInt64: boolean;
}

const PARAMETERS = "abc";

export function printRoutine(printer: Printer, form: Form, profile: Profile): Routine {
  const program = loweredRoutine(form, profile);
  const { w } = printer;
  printer.begin(program, { ...profile, sourceCode: false }, reflect(program, []));
  const shapeOf = (type: Type): Shape => (isWide(type) ? Shape.Pair : shapeOfType(type, (form & Mask.Sign) !== 0));
  const result = shapeOf(typeOf(form));
  const parameters = OPS[opOf(form)].operands.map((_, at) => shapeOf(operandType(form, at)));
  let low = "";
  printer.print({
    instruction(value, op) {
      const slot = program.immediate(value) - Slot.Generic;
      const source = program.a(value);
      if (op === Op.Input) {
        const shape = parameters[slot >> 2];
        w.define(value, scalarOf(shape), PARAMETERS[slot >> 2] + (shape === Shape.Pair ? COMPONENTS[slot & 3] : ""));
      } else if (result !== Shape.Pair) w.statement(value, `return ${returned(w, source, result)}`);
      else if (slot === 0) low = w.settled(source, Shape.U32);
      else w.statement(value, `return ${w.call(w.syntax.typeName(result), low, w.settled(source, Shape.U32))}`);
    },
  });
  const name = routineName(form);
  const list = parameters.map((shape, at) => w.syntax.parameter(PARAMETERS[at], shape)).join(", ");
  const definition = flat(w.syntax.signature(name, list, result), w.lines.block(), "\n\n");
  return {
    start: flat(name, "("),
    definitions: [...w.functions.definitions, definition],
    parameters,
    result,
    usesInt64: printer.usesInt64,
  };
}

/** A routine gives a boolean as a choice of 1 or 0. */
function returned(w: Writer, value: Value, result: Shape): string {
  const { program } = w;
  if (result !== Shape.Bool) return w.settled(value, result);
  const chosen = w.isInlined(value) && program.op(value) === Op.Select ? program.b(value) : NONE;
  if (chosen !== NONE && chosen < program.start && program.word(chosen) === 1 && program.c(value) < program.start) {
    return w.settled(program.a(value), Shape.Bool);
  }
  return `(${w.settled(value, Shape.U32)}) != 0u`;
}

/** Such as `fmul_flush`, `fadd_f16_up`, `fma_exact`, `iadd_i64` and `swapbytes`. */
function routineName(form: Form): string {
  const parts = formName(form).split(".");
  const shown =
    typeOf(form) === sourceOf(form) || opOf(form) === Op.FCompare ? parts.filter((part) => part !== "f32") : parts;
  return shown.length === 1 && opOf(form) !== Op.SwapBytes ? `${shown[0]}_exact` : shown.join("_");
}

// An op that the host lacks or would get wrong is a call of a function, which is printed once for each form and profile.
import {
  type Form,
  formName,
  loweredRoutine,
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
import { Mask, Op, Slot } from "@shaderlift/ir/opcodes";
import type { Callee } from "./functions.ts";
import type { Printer } from "./printer.ts";
import { Shape, shapeOfType } from "./shape.ts";
import { flat } from "./spellings.ts";
import type { Writer } from "./writer.ts";

/** A function that computes one op exactly. */
export interface Routine extends Callee {
  readonly usesInt64: boolean;
}

const PARAMETERS = "abc";

export function printRoutine(printer: Printer, form: Form, profile: Profile): Routine {
  const program = loweredRoutine(form, profile);
  const { w } = printer;
  const signed = (form & Mask.Sign) !== 0;
  const result = shapeOfType(typeOf(form), signed);
  const shapes = OPS[opOf(form)].operands.map((_, at) => shapeOfType(operandType(form, at), signed));
  printer.begin(program, { ...profile, sourceCode: false }, reflect(program, []));
  printer.print({
    instruction(value, op) {
      const position = (program.immediate(value) - Slot.Generic) >> 2;
      if (op === Op.Input) w.define(value, shapes[position], PARAMETERS[position]);
      else w.statement(value, `return ${returned(w, program.a(value), result)}`);
    },
  });
  const name = routineName(form);
  const parameters = shapes.map((shape, at) => w.syntax.parameter(PARAMETERS[at], shape)).join(", ");
  const definition = flat(w.syntax.signature(name, parameters, result), w.lines.block(), "\n\n");
  return {
    start: flat(name, "("),
    definitions: [...w.functions.definitions, definition],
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

/** Such as `fmul_flush`, `fadd_f16_up`, `fma_exact` and `swapbytes`. */
function routineName(form: Form): string {
  const parts = formName(form).split(".");
  const shown =
    typeOf(form) === sourceOf(form) || opOf(form) === Op.FCompare ? parts.filter((part) => part !== "f32") : parts;
  return shown.length === 1 && opOf(form) >= Op.FAdd ? `${shown[0]}_exact` : shown.join("_");
}

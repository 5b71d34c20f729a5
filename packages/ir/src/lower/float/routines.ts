// Text targets call a function where SPIR-V expands a float op in place. Its body is that same expansion.
import { Builder } from "../../build/builder.ts";
import { Op, Slot, Type } from "../../opcodes.ts";
import { type Form, opOf, typeOf } from "../../ops/form.ts";
import { operandType } from "../../ops/queries.ts";
import { OPS } from "../../ops/table.ts";
import type { Profile } from "../../profile.ts";
import type { Program } from "../../program/program.ts";
import { shaderInfo, type Varying } from "../../program/shader.ts";
import { oneIf } from "../integers.ts";
import { lower } from "../lower.ts";
import { FloatBits } from "./float-bits.ts";
import { changeSign, isFloatOp, isLeftToRoutine, needsSignsByHand } from "./floats.ts";
import { HostFloats } from "./host-floats.ts";
import { chooses } from "./zero-order.ts";

/** The forms of a program that the host's own instructions get wrong, and that lowering has left for routines. */
export function routineForms(program: Program, profile: Profile): Form[] {
  const host = new HostFloats(profile);
  return program.uses.forms.filter((form) => {
    if (!isFloatOp(form) || !isLeftToRoutine(form, profile)) return false;
    if (changesSign(form)) return needsSignsByHand(program, host, typeOf(form));
    return !host.isExact(form) || (profile.unorderedZeros === true && chooses(opOf(form)));
  });
}

/**
 * One of `routineForms` as a lowered program. Operand n is the input at location n, and the result is its only output,
 * written last. A boolean result is 1 or 0.
 */
export function floatRoutine(form: Form, profile: Profile): Program {
  const declared = (type: Type): Varying => ({ kind: type === Type.F32 ? "float" : "uint" });
  const type = typeOf(form);
  const slots = OPS[opOf(form)].operands.map((_, position) => Slot.Generic + 4 * position);
  const inputs = Object.fromEntries(slots.map((slot, position) => [slot, declared(operandType(form, position))]));
  const b = new Builder(shaderInfo({ stage: "vertex", inputs, outputs: { [Slot.Generic]: declared(type) } }));
  const [x, y, z] = slots.map((slot) => b.input(slot));
  const result = changesSign(form) ? changeSign(new FloatBits(b, type), opOf(form), x) : b.emit(form, x, y, z);
  b.output(Slot.Generic, type === Type.Bool ? oneIf(b, result) : result);
  // The ways around drivers' faults bind a buffer, and the caller has been through them.
  return lower(b.finish(), {
    ...profile,
    sourceCode: false,
    floatRoutines: false,
    foldsFloats: false,
    leakyLoops: false,
  });
}

function changesSign(form: Form): boolean {
  return opOf(form) === Op.FNeg || opOf(form) === Op.FAbs;
}

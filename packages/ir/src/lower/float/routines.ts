// Text targets call a function where SPIR-V expands a float op in place. Its body is that same expansion.
import { Builder } from "../../build/builder.ts";
import { Denormals, Op, Slot, Type } from "../../opcodes.ts";
import { type Form, isCompound, isWide, opOf, typeOf } from "../../ops/form.ts";
import { operandType } from "../../ops/queries.ts";
import { OPS } from "../../ops/table.ts";
import { type Profile, perProfile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { shaderInfo, type Varying } from "../../program/shader.ts";
import { expandCompound } from "../compounds.ts";
import { computesOnInt64 } from "../int64.ts";
import { oneIf } from "../integers.ts";
import { lower } from "../lower.ts";
import { atomicResult, narrowResult } from "../memory/atomic-operations.ts";
import { ExactFloats } from "./exact-floats.ts";
import { changeSign, FloatBits } from "./float-bits.ts";
import { HostFloats, isFloatOp, isLeftToRoutine, isSignOp, needsSignsByHand } from "./host-floats.ts";
import { chooses } from "./zero-order.ts";

/** One bit for each float type whose `FNeg` and `FAbs` need routines in a lowered program. */
export function signsByHand(program: Program, profile: Profile): number {
  const host = new HostFloats(profile);
  let types = 0;
  for (let type = Type.F16; type <= Type.F64; type++) types |= needsSignsByHand(program, host, type) ? 1 << type : 0;
  return types;
}

/** Whether the host lacks a form or gets it wrong, and lowering leaves it for a routine. `signs` is from `signsByHand`. */
export function needsRoutine(form: Form, profile: Profile, signs: number): boolean {
  if (isCompound(form) || (!profile.int64 && computesOnInt64(form))) return true;
  if (!isFloatOp(form) || !isLeftToRoutine(form, profile)) return false;
  if (isSignOp(opOf(form))) return ((signs >> typeOf(form)) & 1) !== 0;
  return !new HostFloats(profile).isExact(form) || (profile.unorderedZeros === true && chooses(opOf(form)));
}

/**
 * The type of a routine's result, and then those of its operands. The routine of an atomic gives what that writes, from
 * the old contents and its value. That of a narrow store takes the address too.
 */
export function routineTypes(form: Form): Type[] {
  if (opOf(form) === Op.Store) return [Type.I32, Type.I32, Type.I32, Type.I32];
  if (opOf(form) === Op.Atomic) return [typeOf(form), typeOf(form), typeOf(form)];
  return [typeOf(form), ...OPS[opOf(form)].operands.map((_, position) => operandType(form, position))];
}

/**
 * A routine as a program. Operand n is the input at location n, and the result is its only output, written last.
 * A boolean result is 1 or 0, and 64 bits take two components.
 */
function routineProgram(form: Form): Program {
  const declared = (type: Type): Varying => ({ kind: type === Type.F32 ? "float" : "uint" });
  const [type, ...types] = routineTypes(form);
  const slots = types.map((_, position) => Slot.Generic + 4 * position);
  const inputs = Object.fromEntries(slots.map((slot, position) => [slot, declared(types[position])]));
  const b = new Builder(shaderInfo({ stage: "vertex", inputs, outputs: { [Slot.Generic]: declared(type) } }));
  const [x, y = NONE, z = NONE] = slots.map((slot, position) =>
    isWide(types[position]) ? b.pack(b.input(slot), b.input(slot + 1)) : b.input(slot),
  );
  const result = compute(b, form, x, y, z);
  const words = isWide(type) ? [b.low(result), b.high(result)] : [type === Type.Bool ? oneIf(b, result) : result];
  for (const [at, word] of words.entries()) b.output(Slot.Generic + at, word);
  return b.finish();
}

/** The same, lowered for a host. */
export function loweredRoutine(form: Form, profile: Profile): Program {
  return lower(routineProgram(form), routineProfile(profile));
}

/** A host as its routines see it. The ways around drivers' faults bind a buffer, and the caller has been through them. */
export const routineProfile: (profile: Profile) => Profile = perProfile(
  (profile): Profile => ({
    ...profile,
    sourceCode: false,
    floatRoutines: false,
    foldsFloats: false,
    foldsDenormals: false,
    losesZeroSigns: false,
    flushesInGraphics: false,
    flushesZeroTests: false,
    flushesSelects: false,
    leakyLoops: false,
    misreadsNestedExits: false,
  }),
);

/** The routine of a compound op that `writesCompounds` has left in a lowered program, whose operands are flushed already. */
export function compoundBody(form: Form, profile: Profile): Program {
  const parts = routineProgram(form);
  if (!flushesByHand(form, profile)) return parts;
  return new OnFlushedInputs(parts, new HostFloats(profile, Denormals.Flush)).run();
}

/** Whether that body is more than the op's parts. */
export function flushesByHand(form: Form, profile: Profile): boolean {
  return isFloatOp(form) && !new HostFloats(profile, Denormals.Flush).isExact(form);
}

class OnFlushedInputs extends ExactFloats {
  protected override isNormalOrZero(value: Value, type: Type): boolean {
    return this.source.op(value) === Op.Input || super.isNormalOrZero(value, type);
  }
}

function compute(b: Builder, form: Form, x: Value, y: Value, z: Value): Value {
  if (isCompound(form)) return expandCompound(b, form, x, y, z);
  if (opOf(form) === Op.Atomic) return atomicResult(b, form, x, y, NONE);
  if (opOf(form) === Op.Store) return narrowResult(b, form, x, y, z);
  return isSignOp(opOf(form)) ? changeSign(new FloatBits(b, typeOf(form)), opOf(form), x) : b.emit(form, x, y, z);
}

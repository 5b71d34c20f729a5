// What has no exact emulation is refused here, by name, before any pass spends time on the program.
import { Type } from "../opcodes.ts";
import { sourceOf, typeOf } from "../ops/form.ts";
import { invocationLimit, type Profile } from "../profile.ts";
import type { Program } from "../program/program.ts";
import { invocationsOf } from "../program/shader.ts";
import { isFloatOp } from "./float/host-floats.ts";
import { type Lowering, missingFeature } from "./lowering.ts";

export function checkLimits({ info }: Program, profile: Profile): void {
  const invocations = invocationsOf(info);
  if (invocations > invocationLimit(profile)) {
    throw missingFeature(`workgroups of ${invocations} invocations`, profile);
  }
}

export const float64: Lowering = {
  name: "float64",
  concerns: (form, profile) =>
    !profile.float64 && isFloatOp(form) && (typeOf(form) === Type.F64 || sourceOf(form) === Type.F64),
  run(program, profile) {
    let value = program.start;
    while (!float64.concerns(program.form(value), profile)) value++;
    throw missingFeature("64-bit floats", profile, program.guestAddress(value));
  },
};

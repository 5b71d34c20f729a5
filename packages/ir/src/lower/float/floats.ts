// Needs: f64 ops only if the host has f64. Guarantees: every float op rounds to nearest (`FRound` apart), has the
// host's denormal mode or `Any`, and has a type that the host has; `Fma` is left only where it fuses.
// Only the ops that the host would get wrong are replaced, each by the cheapest exact means:
// flushing around the host's op, the host's op with a rarely taken branch, a wider type, or integer arithmetic.
import { Denormals, Type } from "../../opcodes.ts";
import type { Form } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { asks, denormalsOf } from "./denormal-mode.ts";
import { ExactFloats } from "./exact-floats.ts";
import { HostFloats, isFloatOp, isLeftToRoutine } from "./host-floats.ts";
import { needsOnlyDenormals, Speculation, speculates } from "./speculation.ts";

/** Emulating one op that keeps denormals costs about as much as this many that flush them. */
const KEEP_COST = 4;

export const floats: Lowering = {
  name: "floats",
  // Most programs flush throughout, so that is the mode which asks for no closer look.
  concerns(form, profile) {
    const host = new HostFloats(profile, Denormals.Flush);
    return isReplaced(form, host) || (profile.sourceCode === true && needsOnlyDenormals(form, host));
  },
  run(program, profile) {
    const host = new HostFloats(profile, chooseDenormals(program, profile));
    if (speculates(program, host)) return new Speculation(program, host).run();
    return program.uses.forms.some((form) => isReplaced(form, host)) ? new ExactFloats(program, host).run() : program;
  },
};

function isReplaced(form: Form, host: HostFloats): boolean {
  return isFloatOp(form) && !host.isExact(form) && !isLeftToRoutine(form, host.profile);
}

/** The f32 mode that leaves the least to emulate. */
export function chooseDenormals(program: Program, profile: Profile): Denormals {
  if (profile.denormals.f32 !== "selectable" || !asks(program, Type.F32, Denormals.Flush)) return Denormals.Keep;
  let lead = 0;
  for (let value = program.start; value < program.end; value++) {
    const wanted = denormalsOf(program.form(value), Type.F32);
    lead += wanted === Denormals.Flush ? 1 : wanted === Denormals.Keep ? -KEEP_COST : 0;
  }
  return lead > 0 ? Denormals.Flush : Denormals.Keep;
}

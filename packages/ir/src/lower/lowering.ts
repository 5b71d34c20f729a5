import { ShaderError } from "../errors.ts";
import type { Form } from "../ops/form.ts";
import type { Profile } from "../profile.ts";
import type { Program } from "../program/program.ts";

/** One pass that replaces what a host lacks. */
export interface Lowering {
  readonly name: string;
  /** Whether an instruction of this form may need the pass. Each profile is asked once about a form. */
  concerns(form: Form, profile: Profile): boolean;
  /**
   * Called only if a form concerns it. It gives the same program back if, on a closer look, nothing is needed.
   * `given` is the program before any lowering.
   */
  run(program: Program, profile: Profile, given: Program): Program;
}

/** The refusal for what cannot be emulated exactly. */
export function missingFeature(feature: string, profile: Profile, address = -1): ShaderError {
  const reason = `the shader needs ${feature}, which the profile "${profile.name}" lacks`;
  return new ShaderError("missing-feature", reason, address < 0 ? {} : { address });
}

import { type Program, ShaderError } from "@shaderlift/ir";
import type { MaxwellShader } from "../shader.ts";
import type { MaxwellState } from "../state.ts";

export interface LiftOptions {
  /** With `false`, nothing is folded or shared. That is for comparing results. */
  readonly optimize?: boolean;
}

/** Translates a shader, or a file that holds one, into the IR. */
export function liftMaxwell(
  _input: Uint8Array | MaxwellShader,
  _state?: MaxwellState,
  _options?: LiftOptions,
): Program {
  throw new ShaderError("unsupported", "Maxwell instructions are not translated yet");
}

import { type Program, ShaderError } from "@shaderlift/ir";
import type { GcnShader } from "./shader.ts";
import type { GcnState } from "./state.ts";

/** Refuses every shader. Delete this file when `index.ts` exports `lift/lift.ts`. */
export function liftGcn(_shader: GcnShader, _state?: GcnState): Program {
  throw new ShaderError("unsupported", "GCN code can be disassembled, but not translated");
}

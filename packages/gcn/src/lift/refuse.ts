import { ShaderError } from "@shaderlift/ir";

/** Refuses the current instruction. The caller of the translation adds its address and disassembly. */
export function refuse(reason: string): never {
  throw new ShaderError("unsupported", reason);
}

export function lackState(reason: string): never {
  throw new ShaderError("missing-state", reason);
}

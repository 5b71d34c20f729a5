import { DESKTOP, type Profile, type Program, type Reflection, ShaderError } from "@shaderlift/ir";

export interface SpirvOptions {
  /** Adds debug names to the module, and `guestAddresses` to the result. */
  readonly debug?: boolean;
}

export interface SpirvModule {
  /** The module. Its entry point is `main`. */
  readonly words: Uint32Array;
  readonly reflection: Reflection;
}

/** Lowers a program for a host and writes it as a SPIR-V module for Vulkan. */
export function emitSpirv(_program: Program, _profile: Profile = DESKTOP, _options: SpirvOptions = {}): SpirvModule {
  throw new ShaderError("unsupported", "SPIR-V output is not written yet");
}

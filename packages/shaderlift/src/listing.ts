import type { Profile, Program } from "@shaderlift/ir";
import type { Format } from "./target.ts";

/** One line of an output, and the byte offset of the guest instruction that it came from, or -1. */
export interface ListingLine {
  readonly text: string;
  readonly address: number;
  /** Further guest instructions, where the line is an expression that several make. */
  readonly others?: readonly number[];
}

/** Like an emitter, but gives lines for people to read. */
export type Lister = (program: Program, profile?: Profile) => readonly ListingLine[];

/** Apart from the emitters, so that compiling loads no disassembler. */
const LISTERS: Record<Format, () => Promise<Lister>> = {
  spirv: async () => (await import("./listings/spirv.ts")).spirv,
  glasm: async () => (await import("./listings/glasm.ts")).glasm,
  glsl: async () => (await import("./listings/glsl.ts")).glsl,
  "glsl-vulkan": async () => (await import("./listings/glsl.ts")).vulkanGlsl,
  wgsl: async () => (await import("./listings/wgsl.ts")).wgsl,
  ir: async () => (await import("./listings/ir.ts")).ir,
};

/** For tools that show which guest instruction made each line of an output. */
export function loadLister(format: Format): Promise<Lister> {
  return LISTERS[format]();
}

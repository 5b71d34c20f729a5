import type { LowerOptions, Profile, Program, Reflection } from "@shaderlift/ir";
import { once } from "./once.ts";

/** A compiled shader, and how to bind it. */
export interface Emitted {
  /** What a file of this format holds: bytes for SPIR-V, text for the others. */
  readonly output: Uint8Array | string;
  readonly reflection: Reflection;
}

/** Lowers a program for a host and writes it out. Each format has a default host of its own. */
export type Emitter = (program: Program, profile?: Profile, options?: LowerOptions) => Emitted;

interface TargetEntry {
  /** Of its files, without the dot. */
  readonly extension: string;
  load(): Promise<Emitter>;
}

/** Each emitter is loaded when it is first needed. */
export const TARGETS = {
  spirv: { extension: "spv", load: once(async () => (await import("./targets/spirv.ts")).spirv) },
  glasm: { extension: "glasm", load: once(async () => (await import("./targets/glasm.ts")).glasm) },
  glsl: { extension: "glsl", load: once(async () => (await import("./targets/glsl.ts")).glsl) },
  "glsl-vulkan": { extension: "glsl", load: once(async () => (await import("./targets/glsl.ts")).vulkanGlsl) },
  wgsl: { extension: "wgsl", load: once(async () => (await import("./targets/wgsl.ts")).wgsl) },
  ir: { extension: "ir", load: once(async () => (await import("./targets/ir.ts")).ir) },
} as const satisfies Record<string, TargetEntry>;

/** What a shader can be compiled to. */
export type Format = keyof typeof TARGETS;

/** Every `Format`. */
export const FORMATS = Object.keys(TARGETS) as readonly Format[];

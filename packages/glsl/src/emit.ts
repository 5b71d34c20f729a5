import { DESKTOP, lower, type Profile, type Program, reflect } from "@shaderlift/ir";
import {
  chooseDenormals,
  type OpenGlIndices,
  openGlNumbering,
  perProfile,
  profileForStage,
} from "@shaderlift/ir/backend";
import { Denormals } from "@shaderlift/ir/opcodes";
import type { SourceModule, SourceOptions } from "@shaderlift/source";
import { Emitter } from "./emitter.ts";

/** For `emitGlsl`. */
export interface GlslOptions extends SourceOptions {
  /** The default is OpenGL. */
  readonly api?: "opengl" | "vulkan";
  /** For OpenGL: where each kind of binding starts. The stages of a draw must not share any. */
  readonly firstIndices?: OpenGlIndices;
}

/** A capable desktop GPU under OpenGL, which promises no zeros out of bounds, no demotion and no choice among images by lane. */
const OPENGL: Profile = { ...DESKTOP, name: "opengl", robustAccess: false, demote: false, nonUniformImages: false };

let emitter: Emitter | undefined;

/** Lowers a program for a host and writes it as GLSL 4.50. Its `reflection.requires` lists the extensions. */
export function emitGlsl(program: Program, profile?: Profile, options?: GlslOptions): SourceModule {
  const vulkan = options?.api === "vulkan";
  const given = profileForStage(profile ?? (vulkan ? DESKTOP : OPENGL), program.info.stage);
  const selects = vulkan && given.denormals.f32 === "selectable";
  const host = expressible(given)[!vulkan ? 0 : chooseDenormals(program, given) === Denormals.Flush ? 1 : 2];
  const lowered = lower(program, host, options);
  const requires: string[] = [];
  const reflection = reflect(lowered, requires, vulkan ? undefined : openGlNumbering(options?.firstIndices));
  emitter ??= new Emitter(lowered, host);
  return emitter.emit(lowered, host, reflection, { vulkan, requires, selects }, options);
}

/**
 * A profile less what GLSL cannot say, so that lowering replaces that too. There are three: for OpenGL, and for Vulkan
 * with f32 denormals flushed and kept.
 */
const expressible = perProfile((profile): Profile[] => {
  const { f32, f64 } = profile.denormals;
  return (["flush", "flush", "keep"] as const).map((chosen, variant) => ({
    ...profile,
    sourceCode: true,
    defersDiscards: true,
    float16: false,
    // A shader for OpenGL cannot choose. GPUs then flush f32 denormals, and keep those of f64.
    denormals: { f16: "unknown", f32: f32 === "selectable" ? chosen : f32, f64: f64 === "selectable" ? "keep" : f64 },
    // Conversions need not flush with them, and NVIDIA's do not.
    conversionDenormals: profile.conversionDenormals ?? (variant === 0 && f32 !== "keep" ? "unknown" : undefined),
    // A mode that the shader declares binds the compiler.
    foldsDenormals: profile.foldsDenormals && (variant === 0 || f32 !== "selectable"),
    floatControls: variant > 0 && profile.floatControls,
    // Nor can it ask that lanes meet again, and on NVIDIA's driver they may not.
    strayLanes: profile.strayLanes ?? variant === 0,
    narrowStores: false,
    atomics: profile.atomics.filter((atomic) => atomic === "int64"),
    deviceAddresses: false,
  }));
});

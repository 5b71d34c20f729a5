import { ShaderError, type Stage } from "@shaderlift/ir";
import type { XenosShader } from "../shader.ts";
import { hasContainerMagic, readContainer } from "./container.ts";
import { isShaderCache, isWholeProgram, readBareCode, readShaderCache } from "./dump.ts";
import { isEffect, isXnb, readEffect, readXnb } from "./effect.ts";

/** For `readXenos`. */
export interface XenosReadOptions {
  /** For bare code. Without it, code that allocates a position is a vertex shader. */
  readonly stage?: Stage;
  /** With this, a shader cache that is cut short is reported here, and its whole shaders are still read. */
  readonly onDamage?: (error: ShaderError) => void;
}

/** Whether the bytes start as a container, an effect, an XNB file or a shader cache does, or are plainly bare microcode. */
export function isXenos(bytes: Uint8Array): boolean {
  return hasContainerMagic(bytes) || isEffect(bytes) || isXnb(bytes) || isShaderCache(bytes) || isWholeProgram(bytes);
}

/** The shaders of a file. Bytes in no known format are read as bare microcode. */
export function readXenos(bytes: Uint8Array, { stage, onDamage }: XenosReadOptions = {}): XenosShader[] {
  if (hasContainerMagic(bytes)) return [readContainer(bytes, "container")];
  if (isEffect(bytes)) return readEffect(bytes, "effect");
  if (isXnb(bytes)) return readXnb(bytes);
  if (isShaderCache(bytes)) return readShaderCache(bytes, onDamage);
  if (stage === undefined || stage === "vertex" || stage === "fragment") return [readBareCode(bytes, stage)];
  throw new ShaderError("unsupported", `Xenos code is a vertex or a fragment shader, not ${stage}`);
}

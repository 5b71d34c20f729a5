import type { Builder } from "../build/builder.ts";
import { ShaderError } from "../errors.ts";

/** What every frontend takes besides a shader and its state. These serve tools; an emulator needs none of them. */
export interface LiftOptions {
  /** With `false`, nothing is folded or shared. That is for comparing results. */
  readonly optimize?: boolean;
  /** A subclass to build with, such as `TracingBuilder`. */
  readonly builder?: typeof Builder;
  /** Stands in for the shader's machine code. All else that its file says still holds. */
  readonly code?: Uint8Array;
}

/** What a frontend lifts: the shader that it is given or the only one in a file, with the options' code in place. */
export function shaderToLift<Shader extends { readonly code: Uint8Array }>(
  input: Uint8Array | Shader,
  read: (bytes: Uint8Array) => readonly Shader[],
  options?: LiftOptions,
): Shader {
  const shader = input instanceof Uint8Array ? onlyShader(read(input)) : input;
  return options?.code ? { ...shader, code: options.code } : shader;
}

function onlyShader<Shader>(shaders: readonly Shader[]): Shader {
  if (shaders.length === 1) return shaders[0];
  throw new ShaderError("unsupported", `the file holds ${shaders.length} shaders, so read it first and choose one`);
}

import type { Stage } from "@shaderlift/ir";
import { HostError } from "../../run/host-error.ts";
import { GL } from "../constants.ts";
import type { Plan, RangePlan, StagePlan } from "../plan.ts";
import { received } from "./api.ts";
import type { Resources } from "./resources.ts";
import type { Scope } from "./scope.ts";

/** Each stage's GLSL shader type, its assembly program target, and that program's own set of constant buffers. */
const STAGES: Record<Stage, readonly [shader: number, program: number, constants: number]> = {
  compute: [GL.COMPUTE_SHADER, GL.COMPUTE_PROGRAM_NV, GL.COMPUTE_PROGRAM_PARAMETER_BUFFER_NV],
  vertex: [GL.VERTEX_SHADER, GL.VERTEX_PROGRAM_ARB, GL.VERTEX_PROGRAM_PARAMETER_BUFFER_NV],
  tessControl: [GL.TESS_CONTROL_SHADER, GL.TESS_CONTROL_PROGRAM_NV, GL.TESS_CONTROL_PROGRAM_PARAMETER_BUFFER_NV],
  tessEval: [GL.TESS_EVALUATION_SHADER, GL.TESS_EVALUATION_PROGRAM_NV, GL.TESS_EVALUATION_PROGRAM_PARAMETER_BUFFER_NV],
  geometry: [GL.GEOMETRY_SHADER, GL.GEOMETRY_PROGRAM_NV, GL.GEOMETRY_PROGRAM_PARAMETER_BUFFER_NV],
  fragment: [GL.FRAGMENT_SHADER, GL.FRAGMENT_PROGRAM_ARB, GL.FRAGMENT_PROGRAM_PARAMETER_BUFFER_NV],
};

const LOG_BYTES = 4096;

type Source = Pick<StagePlan, "stage" | "text">;

/** Compiles the stages and makes them current. */
export function usePrograms(scope: Scope, language: Plan["language"], stages: readonly Source[]): void {
  if (language === "glsl") linkGlsl(scope, stages);
  else for (const stage of stages) loadAssembly(scope, stage);
}

export function bindRange(
  scope: Scope,
  resources: Resources,
  { language }: Plan,
  stage: Stage,
  range: RangePlan,
): void {
  const { gl } = scope;
  const { as, index, buffer, offset, size } = range;
  const [, program, constants] = STAGES[stage];
  const { name } = resources.buffer(buffer);
  if (as === "pointer") {
    const words = new Uint32Array(BigUint64Array.of(resources.address(buffer) + BigInt(offset)).buffer);
    gl.ProgramLocalParameterI4uiNV(program, index, words[0], words[1], size, 0);
  } else if (as === "storage") {
    // A range cannot be empty. To GLSL one byte holds no word, and to assembly no buffer holds none.
    const bound = size === 0 && language === "glasm" ? 0 : name;
    gl.BindBufferRange(GL.SHADER_STORAGE_BUFFER, index, bound, offset, Math.max(size, 1));
  } else if (language === "glsl") gl.BindBufferRange(GL.UNIFORM_BUFFER, index, name, offset, size);
  else gl.BindBufferRangeNV(constants, index, name, offset, size);
}

function loadAssembly(scope: Scope, { stage, text }: Source): void {
  const { gl } = scope;
  const [, target] = STAGES[stage];
  gl.BindProgramARB(
    target,
    scope.make("ProgramsARB", (out) => gl.GenProgramsARB(1, out)),
  );
  gl.ProgramStringARB(target, GL.PROGRAM_FORMAT_ASCII_ARB, text.length, text);
  if (gl.GetError() === 0) scope.enable(target);
  else {
    const offset = received((out) => gl.GetIntegerv(GL.PROGRAM_ERROR_POSITION_ARB, out));
    const line = text.slice(text.lastIndexOf("\n", offset) + 1).split("\n", 1)[0];
    throw rejection(`the ${stage} program`, `${gl.GetString(GL.PROGRAM_ERROR_STRING_ARB)} ${line}`);
  }
}

function linkGlsl(scope: Scope, stages: readonly Source[]): void {
  const { gl } = scope;
  const program = gl.CreateProgram();
  scope.defer(() => gl.DeleteProgram(program));
  for (const { stage, text } of stages) {
    const shader = gl.CreateShader(STAGES[stage][0]);
    scope.defer(() => gl.DeleteShader(shader));
    gl.ShaderSource(shader, 1, [text], null);
    gl.CompileShader(shader);
    if (!received((out) => gl.GetShaderiv(shader, GL.COMPILE_STATUS, out))) {
      throw rejection(`the ${stage} shader`, logOf(gl.GetShaderInfoLog, shader));
    }
    gl.AttachShader(program, shader);
  }
  gl.LinkProgram(program);
  if (!received((out) => gl.GetProgramiv(program, GL.LINK_STATUS, out))) {
    throw rejection("the shaders", logOf(gl.GetProgramInfoLog, program));
  }
  gl.UseProgram(program);
  scope.defer(() => gl.UseProgram(0));
}

function logOf(read: (...args: unknown[]) => void, name: number): string {
  const bytes = new Uint8Array(LOG_BYTES);
  return new TextDecoder().decode(
    bytes.subarray(
      0,
      received((out) => read(name, LOG_BYTES, out, bytes)),
    ),
  );
}

function rejection(what: string, log: string): HostError {
  return new HostError(`the driver rejected ${what}: ${log.trim().replace(/\s*\n\s*/g, " ")}`);
}

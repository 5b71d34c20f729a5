import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { runTool } from "./tools.ts";

const STAGES = {
  compute: "comp",
  vertex: "vert",
  tessControl: "tesc",
  tessEval: "tese",
  geometry: "geom",
  fragment: "frag",
};

/** Throws what `glslangValidator` says of an invalid shader. */
export function validateGlsl(text: string, stage: keyof typeof STAGES, api: "opengl" | "vulkan" = "opengl"): void {
  glslang(text, stage, api === "vulkan" ? devNull : undefined);
}

/** The SPIR-V that `glslangValidator` makes of GLSL for Vulkan. */
export function compileGlsl(text: string, stage: keyof typeof STAGES): Uint32Array {
  const folder = mkdtempSync(join(tmpdir(), "shaderlift-"));
  try {
    const file = join(folder, "shader.spv");
    glslang(text, stage, file);
    return new Uint32Array(Uint8Array.from(readFileSync(file)).buffer);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function glslang(text: string, stage: keyof typeof STAGES, module?: string): void {
  const target = module === undefined ? [] : ["--target-env", "vulkan1.2", "-o", module];
  runTool("glslangValidator", ["--stdin", "-S", STAGES[stage], ...target], text);
}

import { devNull } from "node:os";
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
  const target = api === "vulkan" ? ["--target-env", "vulkan1.2", "-o", devNull] : [];
  runTool("glslangValidator", ["--stdin", "-S", STAGES[stage], ...target], text);
}

import { requiredState } from "@shaderlift/ir/backend";
import type { Context } from "./context.ts";

/** The layouts of the whole stage. */
export function declareStage({ w, vulkan }: Context): string {
  const { info } = w.program;
  switch (info.stage) {
    case "compute": {
      const [x, y, z] = info.groupSize;
      return `layout(local_size_x = ${x}, local_size_y = ${y}, local_size_z = ${z}) in;\n`;
    }
    case "fragment":
      return info.earlyFragmentTests ? "layout(early_fragment_tests) in;\n" : "";
    case "geometry": {
      const { input, output, maxVertices, invocations } = requiredState(info, "geometry");
      const taken = `layout(${spelled(input)}, invocations = ${Math.max(invocations, 1)}) in;\n`;
      return `${taken}layout(${spelled(output)}, max_vertices = ${Math.max(maxVertices, 1)}) out;\n`;
    }
    case "tessControl":
      return `layout(vertices = ${requiredState(info, "patchVertices")}) out;\n`;
    case "tessEval": {
      const { domain, spacing, output } = requiredState(info, "tessellation");
      // OpenGL's domain is Vulkan's upside down.
      const winding = (output === "clockwise") === vulkan ? "cw" : "ccw";
      return `layout(${domain}, ${spelled(spacing)}_spacing, ${output === "points" ? "point_mode" : winding}) in;\n`;
    }
    case "vertex":
      return "";
  }
}

function spelled(name: string): string {
  return name.replace("-", "_");
}

import { type GeometryState, ShaderError, type TessellationState } from "@shaderlift/ir";
import { Capability, ExecutionMode, ExecutionModel } from "../spec/operands.ts";
import type { Writer } from "../writer/writer.ts";

const GEOMETRY_INPUTS: Readonly<Record<GeometryState["input"], ExecutionMode>> = {
  points: ExecutionMode.InputPoints,
  lines: ExecutionMode.InputLines,
  "lines-adjacency": ExecutionMode.InputLinesAdjacency,
  triangles: ExecutionMode.Triangles,
  "triangles-adjacency": ExecutionMode.InputTrianglesAdjacency,
};

const GEOMETRY_OUTPUTS: Readonly<Record<GeometryState["output"], ExecutionMode>> = {
  points: ExecutionMode.OutputPoints,
  "line-strip": ExecutionMode.OutputLineStrip,
  "triangle-strip": ExecutionMode.OutputTriangleStrip,
};

const DOMAINS: Readonly<Record<TessellationState["domain"], ExecutionMode>> = {
  isolines: ExecutionMode.Isolines,
  triangles: ExecutionMode.Triangles,
  quads: ExecutionMode.Quads,
};

const SPACINGS: Readonly<Record<TessellationState["spacing"], ExecutionMode>> = {
  equal: ExecutionMode.SpacingEqual,
  "fractional-odd": ExecutionMode.SpacingFractionalOdd,
  "fractional-even": ExecutionMode.SpacingFractionalEven,
};

function given<State>(state: State | undefined, what: string): State {
  if (state === undefined) throw new ShaderError("missing-state", `the shader does not say ${what}`);
  return state;
}

/** The capability and execution modes of the program's stage. */
export function declareStage(w: Writer): void {
  const { info } = w.program;
  switch (w.model) {
    case ExecutionModel.GLCompute:
      w.mode(ExecutionMode.LocalSize, info.groupSize[0], info.groupSize[1], info.groupSize[2]);
      break;
    case ExecutionModel.Fragment:
      w.mode(ExecutionMode.OriginUpperLeft);
      if (info.earlyFragmentTests) w.mode(ExecutionMode.EarlyFragmentTests);
      break;
    case ExecutionModel.Geometry: {
      const { input, output, maxVertices, invocations } = given(info.geometry, "which primitives it takes and makes");
      w.require(Capability.Geometry);
      w.mode(GEOMETRY_INPUTS[input]);
      w.mode(GEOMETRY_OUTPUTS[output]);
      w.mode(ExecutionMode.OutputVertices, Math.max(maxVertices, 1));
      w.mode(ExecutionMode.Invocations, Math.max(invocations, 1));
      break;
    }
    case ExecutionModel.TessellationControl:
      w.require(Capability.Tessellation);
      w.mode(ExecutionMode.OutputVertices, given(info.patchVertices, "how many vertices its patches have"));
      break;
    case ExecutionModel.TessellationEvaluation: {
      const { domain, spacing, output } = given(info.tessellation, "how its patches are tessellated");
      w.require(Capability.Tessellation);
      w.mode(DOMAINS[domain]);
      w.mode(SPACINGS[spacing]);
      w.mode(output === "clockwise" ? ExecutionMode.VertexOrderCw : ExecutionMode.VertexOrderCcw);
      if (output === "points") w.mode(ExecutionMode.PointMode);
      break;
    }
    case ExecutionModel.Vertex:
      break;
  }
}

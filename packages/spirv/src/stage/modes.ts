import type { GeometryState, TessellationState } from "@shaderlift/ir";
import { requiredState } from "@shaderlift/ir/backend";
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
      const { input, output, maxVertices, invocations } = requiredState(info, "geometry");
      w.require(Capability.Geometry);
      w.mode(GEOMETRY_INPUTS[input]);
      w.mode(GEOMETRY_OUTPUTS[output]);
      w.mode(ExecutionMode.OutputVertices, Math.max(maxVertices, 1));
      w.mode(ExecutionMode.Invocations, Math.max(invocations, 1));
      break;
    }
    case ExecutionModel.TessellationControl:
      w.require(Capability.Tessellation);
      w.mode(ExecutionMode.OutputVertices, requiredState(info, "patchVertices"));
      break;
    case ExecutionModel.TessellationEvaluation: {
      const { domain, spacing, output } = requiredState(info, "tessellation");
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

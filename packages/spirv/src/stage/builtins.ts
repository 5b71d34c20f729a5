import { ShaderError } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { BuiltIn, Capability, ExecutionMode, ExecutionModel } from "../spec/operands.ts";
import type { Writer } from "../writer/writer.ts";

export interface HostBuiltin {
  readonly builtIn: BuiltIn;
  /** Sets of `Stages`: where it can be read, and where written. */
  readonly inputIn: number;
  readonly outputIn: number;
  /** It is an array of scalars, not a vector. */
  readonly array?: boolean;
  /** Stages that see several vertices have one for each. */
  readonly perVertex?: boolean;
  readonly patch?: boolean;
  readonly capability?: Capability;
  readonly mode?: ExecutionMode;
}

/** One bit for each execution model. */
enum Stages {
  Vertex = 1,
  Control = 2,
  Evaluation = 4,
  Geometry = 8,
  Fragment = 16,
  Compute = 32,
  Arrayed = Control | Evaluation | Geometry,
  BeforeRaster = Vertex | Arrayed,
  Layering = Vertex | Evaluation | Geometry,
  All = 63,
}

function entry(builtIn: BuiltIn, inputIn: number, outputIn = 0, more: Partial<HostBuiltin> = {}): HostBuiltin {
  const { array, perVertex, patch, capability, mode } = more;
  return { builtIn, inputIn, outputIn, array, perVertex, patch, capability, mode };
}

const distance = (builtIn: BuiltIn, capability: Capability): HostBuiltin =>
  entry(builtIn, Stages.Arrayed | Stages.Fragment, Stages.BeforeRaster, { array: true, perVertex: true, capability });
const level = (builtIn: BuiltIn): HostBuiltin =>
  entry(builtIn, Stages.Evaluation, Stages.Control, { array: true, patch: true });
const drawParameter = (builtIn: BuiltIn): HostBuiltin =>
  entry(builtIn, Stages.Vertex, 0, { capability: Capability.DrawParameters });

/** By the first slot of each of the IR's built-ins. */
export const HOST_BUILTINS: Readonly<Record<number, HostBuiltin>> = {
  [Slot.Position]: entry(BuiltIn.Position, Stages.Arrayed, Stages.BeforeRaster, { perVertex: true }),
  [Slot.PointSize]: entry(BuiltIn.PointSize, Stages.Arrayed, Stages.BeforeRaster, { perVertex: true }),
  [Slot.Layer]: entry(BuiltIn.Layer, Stages.Fragment, Stages.Layering),
  [Slot.ViewportIndex]: entry(BuiltIn.ViewportIndex, Stages.Fragment, Stages.Layering, {
    capability: Capability.MultiViewport,
  }),
  [Slot.ViewportMask]: entry(BuiltIn.ViewportMaskNV, 0, Stages.Layering, {
    array: true,
    capability: Capability.ShaderViewportMaskNV,
  }),
  [Slot.PrimitiveId]: entry(BuiltIn.PrimitiveId, Stages.Arrayed | Stages.Fragment, Stages.Geometry),
  [Slot.ClipDistance]: distance(BuiltIn.ClipDistance, Capability.ClipDistance),
  [Slot.CullDistance]: distance(BuiltIn.CullDistance, Capability.CullDistance),
  [Slot.VertexIndex]: entry(BuiltIn.VertexIndex, Stages.Vertex),
  [Slot.InstanceIndex]: entry(BuiltIn.InstanceIndex, Stages.Vertex),
  [Slot.BaseVertex]: drawParameter(BuiltIn.BaseVertex),
  [Slot.BaseInstance]: drawParameter(BuiltIn.BaseInstance),
  [Slot.DrawIndex]: drawParameter(BuiltIn.DrawIndex),
  [Slot.InvocationId]: entry(BuiltIn.InvocationId, Stages.Control | Stages.Geometry),
  [Slot.PatchVertices]: entry(BuiltIn.PatchVertices, Stages.Control | Stages.Evaluation),
  [Slot.TessCoord]: entry(BuiltIn.TessCoord, Stages.Evaluation),
  [Slot.TessOuter]: level(BuiltIn.TessLevelOuter),
  [Slot.TessInner]: level(BuiltIn.TessLevelInner),
  [Slot.FragCoord]: entry(BuiltIn.FragCoord, Stages.Fragment),
  [Slot.FrontFacing]: entry(BuiltIn.FrontFacing, Stages.Fragment),
  [Slot.HelperInvocation]: entry(BuiltIn.HelperInvocation, Stages.Fragment),
  [Slot.PointCoord]: entry(BuiltIn.PointCoord, Stages.Fragment),
  [Slot.SampleIndex]: entry(BuiltIn.SampleId, Stages.Fragment, 0, { capability: Capability.SampleRateShading }),
  [Slot.SampleMask]: entry(BuiltIn.SampleMask, Stages.Fragment, Stages.Fragment, { array: true }),
  [Slot.SamplePosition]: entry(BuiltIn.SamplePosition, Stages.Fragment, 0, {
    capability: Capability.SampleRateShading,
  }),
  [Slot.Depth]: entry(BuiltIn.FragDepth, 0, Stages.Fragment, { mode: ExecutionMode.DepthReplacing }),
  [Slot.StencilReference]: entry(BuiltIn.FragStencilRefEXT, 0, Stages.Fragment, {
    capability: Capability.StencilExportEXT,
    mode: ExecutionMode.StencilRefReplacingEXT,
  }),
  [Slot.LocalId]: entry(BuiltIn.LocalInvocationId, Stages.Compute),
  [Slot.LocalIndex]: entry(BuiltIn.LocalInvocationIndex, Stages.Compute),
  [Slot.GroupId]: entry(BuiltIn.WorkgroupId, Stages.Compute),
  [Slot.GroupCount]: entry(BuiltIn.NumWorkgroups, Stages.Compute),
  [Slot.LaneIndex]: entry(BuiltIn.SubgroupLocalInvocationId, Stages.All, 0, {
    capability: Capability.GroupNonUniform,
  }),
};

/** Declares what it takes to use a built-in in this stage. */
export function enableBuiltin(w: Writer, host: HostBuiltin, name: string, output: boolean): void {
  const { model } = w;
  if (((output ? host.outputIn : host.inputIn) & (1 << model)) === 0) {
    const direction = output ? "output" : "input";
    throw new ShaderError("unsupported", `Vulkan has no ${name} ${direction} in the ${w.program.info.stage} stage`);
  }
  if (host.capability !== undefined) w.require(host.capability);
  if (host.mode !== undefined) w.mode(host.mode);
  const { builtIn } = host;
  if (builtIn === BuiltIn.PointSize && model !== ExecutionModel.Vertex) {
    w.require(model === ExecutionModel.Geometry ? Capability.GeometryPointSize : Capability.TessellationPointSize);
  } else if (model === ExecutionModel.Fragment) {
    if (builtIn === BuiltIn.Layer || builtIn === BuiltIn.PrimitiveId) w.require(Capability.Geometry);
  } else if (model !== ExecutionModel.Geometry && (builtIn === BuiltIn.Layer || builtIn === BuiltIn.ViewportIndex)) {
    const core = builtIn === BuiltIn.Layer ? Capability.ShaderLayer : Capability.ShaderViewportIndex;
    w.require(w.version >= 5 ? core : Capability.ShaderViewportIndexLayerEXT);
  }
}

// What GLASM calls each input and output.

import { ShaderError, type Stage } from "@shaderlift/ir";
import { builtinAt, slotName } from "@shaderlift/ir/backend";
import { Slot } from "@shaderlift/ir/opcodes";
import { LIMITS } from "../limits.ts";

/** A binding and its component. In a name, `#` stands for the place of the slot in its array. */
export interface Binding {
  readonly name: string;
  readonly component: string;
}

type Names = Readonly<Partial<Record<Slot, string>>>;

/** Clip and cull distances share one range. Counting the second from its top lets each stage be compiled alone. */
const PER_VERTEX: Names = {
  [Slot.Position]: "position",
  [Slot.PointSize]: "pointsize",
  [Slot.ClipDistance]: "clip[#]",
  [Slot.CullDistance]: "cull[#]",
};

const LAYERING: Names = {
  [Slot.Layer]: "layer",
  [Slot.ViewportIndex]: "viewport",
  [Slot.ViewportMask]: "viewportmask[0]",
};

const PATCH_INPUTS: Names = { [Slot.PrimitiveId]: "primitive.id", [Slot.PatchVertices]: "primitive.vertexcount" };

const INPUTS: Readonly<Record<Stage, Names>> = {
  compute: {
    [Slot.LocalId]: "invocation.localid",
    [Slot.LocalIndex]: "invocation.localindex",
    [Slot.GroupId]: "invocation.groupid",
    [Slot.GroupCount]: "invocation.groupcount",
  },
  vertex: {
    [Slot.VertexIndex]: "vertex.id",
    [Slot.InstanceIndex]: "vertex.instance",
    [Slot.BaseVertex]: "vertex.baseVertex",
    [Slot.BaseInstance]: "vertex.baseInstance",
    [Slot.DrawIndex]: "vertex.drawId",
  },
  tessControl: { ...PATCH_INPUTS, [Slot.InvocationId]: "primitive.invocation" },
  tessEval: {
    ...PATCH_INPUTS,
    [Slot.TessCoord]: "vertex.tesscoord",
    [Slot.TessOuter]: "primitive.tessouter[#]",
    [Slot.TessInner]: "primitive.tessinner[#]",
  },
  geometry: { [Slot.PrimitiveId]: "primitive.id", [Slot.InvocationId]: "primitive.invocation" },
  fragment: {
    [Slot.FragCoord]: "fragment.position",
    [Slot.FrontFacing]: "fragment.facing",
    [Slot.HelperInvocation]: "fragment.helperthread",
    [Slot.PointCoord]: "fragment.pointcoord",
    [Slot.SampleIndex]: "fragment.sampleid",
    [Slot.SampleMask]: "fragment.samplemask",
    [Slot.SamplePosition]: "state.multisample.positions[0..31]",
    [Slot.PrimitiveId]: "primitive.id",
    [Slot.Layer]: "fragment.layer",
    [Slot.ViewportIndex]: "fragment.viewport",
    [Slot.ClipDistance]: "fragment.clip[#]",
    [Slot.CullDistance]: "fragment.cull[#]",
  },
};

const OUTPUTS: Readonly<Record<Stage, Names>> = {
  compute: {},
  vertex: { ...PER_VERTEX, ...LAYERING },
  tessControl: { ...PER_VERTEX, [Slot.TessOuter]: "patch.tessouter[#]", [Slot.TessInner]: "patch.tessinner[#]" },
  tessEval: { ...PER_VERTEX, ...LAYERING },
  geometry: { ...PER_VERTEX, ...LAYERING, [Slot.PrimitiveId]: "primid" },
  fragment: { [Slot.Depth]: "depth", [Slot.SampleMask]: "samplemask" },
};

/** Where a stage finds its lane. */
export function threadState(stage: Stage): string {
  if (stage === "compute") return "invocation";
  return stage === "vertex" || stage === "fragment" ? stage : "primitive";
}

/** Whether a stage sees this slot once for each of several vertices. */
export function isPerVertex(stage: Stage, slot: number): boolean {
  if (stage !== "tessControl" && stage !== "tessEval" && stage !== "geometry") return false;
  return slot >= Slot.Generic ? slot < Slot.Patch : (builtinAt(slot)?.slot ?? Slot.End) in PER_VERTEX;
}

export function inputBinding(stage: Stage, slot: number): Binding {
  if (slot === Slot.LaneIndex) return { name: `${threadState(stage)}.threadid`, component: "x" };
  if (isPerVertex(stage, slot)) return vertexBinding("vertex.", slot);
  if (slot >= Slot.Patch && stage === "tessEval") return generic("primitive.patch.attrib", slot - Slot.Patch);
  return builtin("", INPUTS[stage], slot) ?? missing(stage, slot, "input");
}

export function outputBinding(stage: Stage, slot: number): Binding {
  if (slot >= Slot.Patch) return generic("result.patch.attrib", slot - Slot.Patch);
  if (slot >= Slot.Generic)
    return generic(stage === "fragment" ? "result.color" : "result.attrib", slot - Slot.Generic);
  const binding = builtin("result.", OUTPUTS[stage], slot) ?? missing(stage, slot, "output");
  return slot === Slot.Depth ? { ...binding, component: "z" } : binding;
}

/** Where tessellation control reads an output back. */
export function writtenBinding(slot: number): Binding {
  if (isPerVertex("tessControl", slot)) return vertexBinding("vertex.out.", slot);
  const { name, component } = outputBinding("tessControl", slot);
  return { name: name.replace(slot >= Slot.Patch ? "result" : "result.patch", "primitive.out"), component };
}

function vertexBinding(prefix: string, slot: number): Binding {
  return builtin(prefix, PER_VERTEX, slot) ?? generic(`${prefix}attrib`, slot - Slot.Generic);
}

function generic(array: string, scalar: number): Binding {
  return { name: `${array}[${scalar >> 2}]`, component: "xyzw"[scalar & 3] };
}

function builtin(prefix: string, names: Names, slot: number): Binding | undefined {
  const first = builtinAt(slot)?.slot ?? Slot.End;
  const name = names[first];
  if (name === undefined) return undefined;
  if (!name.includes("#")) return { name: prefix + name, component: "xyzw"[slot - first] };
  const index = first === Slot.CullDistance ? LIMITS.distances - 1 - (slot - first) : slot - first;
  return { name: prefix + name.replace("#", String(index)), component: "x" };
}

function missing(stage: Stage, slot: number, direction: string): never {
  throw new ShaderError("missing-feature", `GLASM has no ${slotName(slot)} ${direction} in the ${stage} stage`);
}

// The inputs and outputs of a program, by the names of NV_gpu_program5.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { demand, parseIndexed } from "./syntax.ts";

const SCALARS: Record<string, Slot> = {
  pointsize: Slot.PointSize,
  layer: Slot.Layer,
  viewport: Slot.ViewportIndex,
  primid: Slot.PrimitiveId,
  samplemask: Slot.SampleMask,
  "primitive.id": Slot.PrimitiveId,
  "vertex.id": Slot.VertexIndex,
  baseVertex: Slot.BaseVertex,
  baseInstance: Slot.BaseInstance,
  drawId: Slot.DrawIndex,
  invocation: Slot.InvocationId,
  vertexcount: Slot.PatchVertices,
  sampleid: Slot.SampleIndex,
  localindex: Slot.LocalIndex,
  threadid: Slot.LaneIndex,
};

const VECTORS: Record<string, Slot> = {
  "fragment.position": Slot.FragCoord,
  position: Slot.Position,
  tesscoord: Slot.TessCoord,
  pointcoord: Slot.PointCoord,
  localid: Slot.LocalId,
  groupid: Slot.GroupId,
  groupcount: Slot.GroupCount,
};

/** Arrays of scalars. */
const ARRAYS: Record<string, Slot> = {
  clip: Slot.ClipDistance,
  tessouter: Slot.TessOuter,
  tessinner: Slot.TessInner,
  viewportmask: Slot.ViewportMask,
};

export function slotOf(binding: string, component: number): number {
  const [path, index] = parseIndexed(binding) ?? [binding];
  const last = path.slice(path.lastIndexOf(".") + 1);
  if (last === "attrib" || last === "color") {
    return (path.includes("patch") ? Slot.Patch : Slot.Generic) + 4 * Number(index) + component;
  }
  const vector = VECTORS[path] ?? VECTORS[last];
  if (vector !== undefined) return vector + component;
  demand(component === (last === "depth" ? 2 : 0), `${binding} has nothing in that component`);
  if (last === "depth") return Slot.Depth;
  // Which distance culls makes no difference, as long as every stage agrees.
  if (last === "cull") return Slot.CullDistance + 7 - Number(index);
  const slot = last in ARRAYS ? ARRAYS[last] + Number(index) : (SCALARS[path] ?? SCALARS[last]);
  demand(slot !== undefined, `there is no ${binding}`);
  return slot;
}

export function readBinding(b: Builder, binding: string, component: number, vertex: Value = NONE): Value {
  demand(!binding.startsWith("result"), "a result cannot be read");
  if (binding.includes(".out.")) return b.readOutput(slotOf(binding, component), vertex);
  if (binding === "vertex.instance") return b.isub(b.input(Slot.InstanceIndex), b.input(Slot.BaseInstance));
  if (binding === "fragment.facing") return b.select(b.input(Slot.FrontFacing), b.float(1), b.float(-1));
  if (binding === "fragment.helperthread") return b.select(b.input(Slot.HelperInvocation), b.int(1), b.zero);
  if (binding.endsWith(".threadeqmask")) return b.shl(b.int(1), b.input(Slot.LaneIndex));
  if (binding.endsWith(".threadltmask")) return b.not(b.shl(b.int(-1), b.input(Slot.LaneIndex)));
  if (binding.startsWith("state.multisample.positions")) return b.input(Slot.SamplePosition + component);
  return b.input(slotOf(binding, component), vertex);
}

import { ShaderError, type Value, type Variable } from "@shaderlift/ir";
import { Sign, Slot } from "@shaderlift/ir/opcodes";
import { Export } from "../isa/opcodes.ts";
import { FLUSH } from "./arithmetic.ts";
import { ClipControl, enabledPlanes } from "./fixed-function.ts";
import { interpolatorSlot } from "./locations.ts";
import type { Machine } from "./machine.ts";
import { flushMemoryExport } from "./memory-export.ts";

/** In PA_CL_VTE_CNTL. */
enum PositionFormat {
  XyDivided = 0x100,
  ZDivided = 0x200,
  /** Without it, the shader exports 1 / w. */
  PlainW = 0x400,
}

/** Hands the exports to the host. A lane that was never written is zero. */
export function finishShader(t: Machine): void {
  const { b } = t;
  flushMemoryExport(t);
  for (const number of t.survey.exports) {
    if (number >= (t.isPixelShader ? Export.Colors : Export.Interpolators)) continue;
    const slot = t.isPixelShader ? Slot.Generic + 4 * number : interpolatorSlot(t, number, b.info.outputs);
    const first = t.exportLane(number, 0);
    for (let lane = 0; lane < 4 && slot >= 0; lane++) b.output(slot + lane, b.read((first + lane) as Variable));
  }
  if (!t.isPixelShader) finishVertex(t);
  else if (t.exportMask(Export.Depth) & 1) b.output(Slot.Depth, b.fsaturate(exported(t, Export.Depth, 0), FLUSH));
}

function exported(t: Machine, number: number, lane: number): Value {
  return t.exportMask(number) ? t.b.read(t.exportLane(number, lane)) : t.b.zero;
}

function finishVertex(t: Machine): void {
  const { b } = t;
  const format = t.constants.setting("PA_CL_VTE_CNTL", 0x700);
  const given = exported(t, Export.Position, 3);
  const w = format & PositionFormat.PlainW ? given : b.fdiv(t.one, given, FLUSH);
  for (let axis = 0; axis < 3; axis++) {
    const value = exported(t, Export.Position, axis);
    const isDivided = format & (axis < 2 ? PositionFormat.XyDivided : PositionFormat.ZDivided);
    b.output(Slot.Position + axis, isDivided ? b.fmul(value, w, FLUSH) : value);
  }
  const misc = t.exportMask(Export.Misc);
  b.output(Slot.Position + 3, misc & 4 ? killVertex(t, w) : w);
  if (misc & 1) b.output(Slot.PointSize, pointSize(t));
  if (misc & 2) edgeFlag(t);
}

/** The limits are radii in sixteenths of a pixel, and the guest compares bits, so that a NaN is clamped too. */
function pointSize(t: Machine): Value {
  const { b } = t;
  const limits = t.constants.setting("PA_SU_POINT_MINMAX", -1);
  const raised = b.imax(exported(t, Export.Misc, 0), b.float((limits & 0xffff) / 8), Sign.Signed);
  return b.imin(raised, b.float((limits >>> 16) / 8), Sign.Signed);
}

function edgeFlag(t: Machine): void {
  const location = t.b.resources.depend("edgeFlagLocation", t.state.edgeFlagLocation, -1);
  if (location === -1) return;
  if (!Number.isInteger(location) || location < Export.Interpolators || location > 31) {
    throw new ShaderError("malformed", "the edge flag's location must be from 16 to 31");
  }
  t.b.output(Slot.Generic + 4 * location, exported(t, Export.Misc, 1));
}

/** A NaN in w drops each primitive that has the vertex, and a cull distance those whose vertices are all killed. */
function killVertex(t: Machine, w: Value): Value {
  const { b } = t;
  const isKilled = b.notEqual(b.and(exported(t, Export.Misc, 2), b.int(0x7fff_ffff)), b.zero);
  if (t.constants.setting("PA_CL_CLIP_CNTL", ClipControl.KillsAny)) return b.select(isKilled, b.float(Number.NaN), w);
  const { planes, cull } = enabledPlanes(t);
  b.output(Slot.CullDistance + (cull ? planes.length : 0), b.select(isKilled, b.float(-1), b.zero));
  return w;
}

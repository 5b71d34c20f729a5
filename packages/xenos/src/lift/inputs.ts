import { ShaderError, type Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { Export, REGISTER_COUNT } from "../isa/opcodes.ts";
import { FLUSH, floor } from "./arithmetic.ts";
import { indexAsFloat, swappedIndex } from "./indices.ts";
import { interpolatorSlot } from "./locations.ts";
import type { Machine } from "./machine.ts";
import { startEvaluation } from "./tessellation.ts";

const SIGN_BIT = 1 << 31;

/** Gives the registers, and the exports that need one, their first values. */
export function startShader(t: Machine): void {
  const { b, state } = t;
  if (t.isPixelShader) {
    startPixel(t);
    return;
  }
  if (t.exportMask(Export.Misc)) b.write(t.exportLane(Export.Misc, 0), t.one);
  if (state.patches) startEvaluation(t, state.patches);
  else {
    t.vertexIndex = indexAsFloat(b, state, t.constants, swappedIndex(b, state));
    t.registers.write(0, 0, b.zero, t.vertexIndex);
  }
}

function startPixel(t: Machine): void {
  const { b, shader, state, registers } = t;
  const { resources } = b;
  const { interpolators } = shader;
  const count = interpolators
    ? Export.Interpolators
    : resources.depend("interpolatorCount", state.interpolatorCount, 16);
  const centroids = resources.depend("centroids", state.centroids, 0);
  for (let register = 0; register < Math.min(count, registers.count, Export.Interpolators); register++) {
    const slot = interpolatorSlot(t, register, b.info.inputs);
    if (slot < 0) continue;
    if (centroids & (1 << register)) b.info.inputs[slot] = { ...b.info.inputs[slot], sampling: "centroid" };
    for (let lane = 0; lane < 4; lane++) registers.write(register, lane, b.zero, b.input(slot + lane));
  }
  const paramGen = interpolators ? (shader.paramGen ?? -1) : resources.depend("paramGen", state.paramGen, -1);
  if (!Number.isInteger(paramGen) || paramGen >= REGISTER_COUNT) {
    throw new ShaderError("malformed", `there is no register ${paramGen} for the pixel's position`);
  }
  if (paramGen >= 0 && paramGen < registers.count) generateParameters(t, paramGen);
  if (t.exportMask(Export.Depth)) b.write(t.exportLane(Export.Depth, 0), b.input(Slot.FragCoord + 2));
}

/** The pixel's position and its place in a point. The signs of x, y and z mark a back face, a point and a line. */
function generateParameters(t: Machine, register: number): void {
  const { b } = t;
  const primitive = b.resources.depend("primitive", t.state.primitive, "triangles");
  const isPoint = primitive === "points";
  const isBack = primitive === "triangles" ? b.not(b.input(Slot.FrontFacing)) : b.false;
  const signs = [isBack, b.bool(isPoint), b.bool(primitive === "lines"), b.false];
  for (let lane = 0; lane < 4; lane++) {
    let size: Value = b.zero;
    if (lane < 2) size = floor(b, b.input(Slot.FragCoord + lane));
    else if (isPoint) size = b.fsaturate(b.input(Slot.PointCoord + lane - 2), FLUSH);
    t.registers.write(register, lane, b.zero, b.or(size, b.select(signs[lane], b.int(SIGN_BIT), b.zero)));
  }
}

// The guest tessellates before its vertex shader, with no shader of its own in front. Hosts need two there.
import { Builder, type Program, ShaderError, shaderInfo, type TessellationState, type Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { XenosPatches, XenosState } from "../state.ts";
import { clamp, FLUSH } from "./arithmetic.ts";
import { Constants } from "./constants.ts";
import { indexAsFloat, swappedIndex } from "./indices.ts";
import type { Machine } from "./machine.ts";

/** In VGT_HOS_CNTL. */
enum Mode {
  Discrete,
  Continuous,
  /** The index buffer holds a factor for each edge. */
  Adaptive,
}

function modeOf(constants: Constants): Mode {
  return constants.setting("VGT_HOS_CNTL", 3);
}

function cornersOf({ domain }: XenosPatches): number {
  return domain === "quads" ? 4 : 3;
}

function describe({ domain }: XenosPatches, mode: Mode): TessellationState {
  return { domain, spacing: mode === Mode.Discrete ? "equal" : "fractional-even", output: "clockwise" };
}

/** Gives r0 and r1 the point's place in its patch, and the patch's indices. */
export function startEvaluation(t: Machine, patches: XenosPatches): void {
  const { b } = t;
  b.info.tessellation = describe(patches, modeOf(t.constants));
  b.resources.depend("patches", `${patches.domain} by ${patches.indices}`, "");
  const [u, v, w] = [0, 1, 2].map((axis) => b.input(Slot.TessCoord + axis));
  const byPatch = patches.indices === "patch";
  const indices = Array.from({ length: byPatch ? 1 : cornersOf(patches) }, (_, corner) =>
    b.input(Slot.Generic, b.int(corner)),
  );
  // After a patch's index comes a code for the order of its corners, where 0 is the order as given.
  const quad = byPatch ? [indices[0], u, v] : [u, v, indices[0], b.zero, ...indices.slice(1)];
  const lanes = patches.domain === "quads" ? quad : [w, v, u, b.zero, ...indices];
  for (const [at, value] of lanes.entries()) t.registers.write(at >> 2, at & 3, b.zero, value);
}

/** The two host stages in front of a vertex shader that was lifted with `state.patches`. */
export interface PatchStages {
  readonly vertex: Program;
  readonly tessControl: Program;
}

/** Builds the stages that pass a draw's indices on and set its tessellation levels. They hold no guest code. */
export function xenosPatchStages(state: XenosState): PatchStages {
  if (!state.patches) throw new ShaderError("missing-state", "the state has no patches");
  return { vertex: vertexStage(state), tessControl: controlStage(state, state.patches) };
}

function vertexStage(state: XenosState): Program {
  const b = new Builder(shaderInfo({ stage: "vertex" }));
  const constants = new Constants(b, {}, state);
  const index = swappedIndex(b, state);
  b.output(Slot.Generic, modeOf(constants) === Mode.Adaptive ? index : indexAsFloat(b, state, constants, index));
  return b.finish();
}

function controlStage(state: XenosState, patches: XenosPatches): Program {
  const corners = cornersOf(patches);
  const b = new Builder(shaderInfo({ stage: "tessControl", patchVertices: patches.indices === "patch" ? 1 : corners }));
  const constants = new Constants(b, {}, state);
  const mode = modeOf(constants);
  const isAdaptive = mode === Mode.Adaptive;
  if (isAdaptive && patches.indices !== "patch") {
    throw new ShaderError("malformed", "adaptive tessellation has no indices of control points");
  }
  b.info.tessellation = describe(patches, mode);
  b.output(
    Slot.Generic,
    isAdaptive
      ? indexAsFloat(b, state, constants, b.input(Slot.PrimitiveId))
      : b.input(Slot.Generic, b.input(Slot.InvocationId)),
  );
  const highest = constants.register("VGT_HOS_MAX_TESS_LEVEL");
  // The guest counts the points that are added to an edge, and starts from another edge than hosts do.
  const edges = Array.from({ length: corners }, (_, edge): Value => {
    const given = b.input(Slot.Generic, b.int((edge + (corners === 4 ? 3 : 1)) % corners));
    const level = isAdaptive ? clamp(b, given, constants.register("VGT_HOS_MIN_TESS_LEVEL"), highest) : highest;
    return b.fadd(level, b.float(1), FLUSH);
  });
  const least = (x: Value, y: Value): Value => (x === y ? x : b.fmin(x, y, FLUSH));
  const inner = corners === 4 ? [least(edges[1], edges[3]), least(edges[0], edges[2])] : [edges.reduce(least)];
  for (const [edge, level] of edges.entries()) b.output(Slot.TessOuter + edge, level);
  for (const [axis, level] of inner.entries()) b.output(Slot.TessInner + axis, level);
  return b.finish();
}

import { ShaderError } from "@shaderlift/ir";
import { f32Bits } from "@shaderlift/ir/numbers";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Work } from "../machine/run.ts";
import { Wave } from "../machine/wave.ts";
import { type DomainPoint, tessellate } from "../raster/tessellator.ts";
import { shadeRecords } from "./batches.ts";
import type { Mesh, Primitive } from "./primitives.ts";
import { Records } from "./records.ts";

const isPerPatch = (slot: number): boolean => slot >= Slot.Patch || (slot >= Slot.TessOuter && slot < Slot.FragCoord);

/** The outputs of the control stage. */
interface Patches {
  readonly size: number;
  readonly ids: readonly number[];
  /** `size` records for each patch. */
  readonly points: Records;
  readonly shared: Records;
}

export function* shadePatches(control: Machine, evaluation: Machine, mesh: Mesh): Work<Mesh> {
  const state = evaluation.program.info.tessellation ?? control.program.info.tessellation;
  if (!state) throw new ShaderError("malformed", "neither tessellation shader declares the tessellator's mode");
  const { size, ids, points, shared } = yield* shadeControlPoints(control, mesh);
  const vertices = new Records(evaluation.program.uses.outputSlots);
  const primitives: Primitive[] = [];
  const generated: { patch: number; point: DomainPoint }[] = [];
  for (const [patch, id] of ids.entries()) {
    const levels = (first: Slot, length: number): number[] =>
      Array.from({ length }, (_, index) => shared.float(patch, first + index));
    const domain = tessellate(state, levels(Slot.TessOuter, 4), levels(Slot.TessInner, 2));
    const start = vertices.append(domain.points.length);
    for (const point of domain.points) generated.push({ patch, point });
    for (const corners of domain.primitives) primitives.push({ id, vertices: corners.map((corner) => start + corner) });
  }
  yield* shadeRecords(evaluation, vertices, (record, slot, vertex) => {
    const { patch, point } = generated[record];
    if (slot >= Slot.TessCoord && slot < Slot.TessOuter) return f32Bits(point[slot - Slot.TessCoord]);
    if (slot === Slot.PrimitiveId) return ids[patch];
    if (slot === Slot.PatchVertices) return size;
    return isPerPatch(slot) ? shared.get(patch, slot) : points.get(patch * size + vertex, slot);
  });
  return { vertices, primitives };
}

/** The invocations of a patch form a group, so barriers work among them. */
function* shadeControlPoints(machine: Machine, mesh: Mesh): Work<Patches> {
  const { info, uses } = machine.program;
  const size = info.patchVertices;
  if (!size) throw new ShaderError("malformed", "the tessellation control shader does not declare its patch size");
  const inputs = [...mesh.primitives];
  const pointSlots = uses.outputSlots.filter((slot) => !isPerPatch(slot));
  const points = new Records(pointSlots, inputs.length * size);
  const shared = new Records(uses.outputSlots.filter(isPerPatch), inputs.length);
  let patch = 0;
  const waveFrom = (first: number): Wave =>
    new Wave(machine, {
      input(lane, slot, vertex) {
        const { id, vertices } = inputs[patch];
        if (slot === Slot.InvocationId) return first + lane;
        if (slot === Slot.PatchVertices) return vertices.length;
        return slot === Slot.PrimitiveId ? id : mesh.vertices.get(vertices[vertex], slot);
      },
      output: (lane, slot, word) =>
        isPerPatch(slot) ? shared.set(patch, slot, word) : points.set(patch * size + first + lane, slot, word),
      readOutput: (lane, slot, vertex = first + lane) =>
        isPerPatch(slot) ? shared.get(patch, slot) : points.get(patch * size + vertex, slot),
    });
  const waves = Array.from({ length: Math.ceil(size / machine.width) }, (_, index) => waveFrom(index * machine.width));
  for (; patch < inputs.length; patch++) {
    for (const [index, wave] of waves.entries()) wave.begin(size - index * machine.width);
    yield waves;
  }
  return { size, ids: inputs.map(({ id }) => id), points, shared };
}

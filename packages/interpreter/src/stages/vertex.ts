import { wordAt } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Work } from "../machine/run.ts";
import { shadeRecords } from "./batches.ts";
import type { DrawCall } from "./draw-call.ts";
import { assemble, type Mesh, type Primitive } from "./primitives.ts";
import { Records } from "./records.ts";

/** Shades each vertex of each instance in draw order. An index that comes twice is shaded twice. */
export function* shadeVertices(machine: Machine, call: DrawCall): Work<Mesh> {
  const { topology, vertexCount, instanceCount = 1, baseVertex = 0, baseInstance = 0, indices, attributes } = call;
  const vertices = new Records(machine.program.uses.outputSlots, vertexCount * instanceCount);
  const indexOf = (record: number): number => baseVertex + (indices?.[record % vertexCount] ?? record % vertexCount);
  yield* shadeRecords(machine, vertices, (record, slot) => {
    switch (slot) {
      case Slot.VertexIndex:
        return indexOf(record);
      case Slot.InstanceIndex:
        return baseInstance + Math.floor(record / vertexCount);
      case Slot.BaseVertex:
        return baseVertex;
      case Slot.BaseInstance:
        return baseInstance;
      default: {
        const data = attributes?.get((slot - Slot.Generic) >> 2);
        return data ? wordAt(data, 16 * indexOf(record) + 4 * (slot & 3)) : 0;
      }
    }
  });
  function* primitives(): Generator<Primitive> {
    for (let first = 0; first < vertices.count; first += vertexCount) {
      yield* assemble(topology, first, vertexCount, call.patchVertices);
    }
  }
  return { vertices, primitives: primitives() };
}

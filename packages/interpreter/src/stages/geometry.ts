import { ShaderError } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Work } from "../machine/run.ts";
import { Wave } from "../machine/wave.ts";
import { assemble, type Mesh, type Primitive, verticesPerPrimitive } from "./primitives.ts";
import { Records } from "./records.ts";

/** What one invocation has emitted: strips of vertices, each a word for every output slot. */
interface Emitted {
  readonly strips: number[][][];
  count: number;
}

/** Only stream 0 goes on to the rasteriser. */
export function* shadeGeometry(machine: Machine, mesh: Mesh): Work<Mesh> {
  const { info, uses } = machine.program;
  if (!info.geometry) throw new ShaderError("malformed", "the geometry shader does not declare its primitives");
  const { input, output, invocations, maxVertices } = info.geometry;
  const inputs = [...mesh.primitives];
  if (inputs.some((primitive) => primitive.vertices.length !== verticesPerPrimitive(input))) {
    throw new ShaderError("malformed", `the geometry shader takes ${input}, and is given other primitives`);
  }
  const current = new Records(uses.outputSlots, machine.width);
  const vertices = new Records(uses.outputSlots);
  const primitives: Primitive[] = [];
  let emitted: Emitted[] = [];
  let first = 0;
  const wave = new Wave(machine, {
    input(lane, slot, vertex) {
      const primitive = inputs[Math.floor((first + lane) / invocations)];
      if (slot === Slot.InvocationId) return (first + lane) % invocations;
      return slot === Slot.PrimitiveId ? primitive.id : mesh.vertices.get(primitive.vertices[vertex], slot);
    },
    output: (lane, slot, word) => current.set(lane, slot, word),
    readOutput: (lane, slot) => current.get(lane, slot),
    emitVertex(lane, stream) {
      if (emitted[lane].count++ >= maxVertices || stream !== 0) return;
      emitted[lane].strips.at(-1)?.push(current.slots.map((slot) => current.get(lane, slot)));
    },
    endPrimitive(lane, stream) {
      if (stream === 0 && emitted[lane].strips.at(-1)?.length) emitted[lane].strips.push([]);
    },
  });
  for (; first < inputs.length * invocations; first += machine.width) {
    emitted = Array.from({ length: machine.width }, () => ({ strips: [[]], count: 0 }));
    current.clear();
    wave.begin(inputs.length * invocations - first);
    yield [wave];
    for (const strip of emitted.flatMap(({ strips }) => strips)) {
      const start = vertices.append(strip.length);
      for (const [at, words] of strip.entries()) {
        for (const [column, slot] of vertices.slots.entries()) vertices.set(start + at, slot, words[column]);
      }
      for (const primitive of assemble(output, start, strip.length)) {
        primitives.push({ ...primitive, id: vertices.get(primitive.vertices[0], Slot.PrimitiveId) });
      }
    }
  }
  return { vertices, primitives };
}

// Hosts leave undefined what a stage reads and the one before it never wrote. Here every host gets the same values.
import { type Program, Rewriter, type Value } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import type { Topology } from "../job/schema.ts";
import type { StageWork } from "./workload.ts";

/** A varying that nobody writes is (0, 0, 0, 1), and a point is one pixel wide unless its shader says otherwise. */
export function completeOutputs(stages: readonly StageWork[], topology: Topology): StageWork[] {
  const last = stages.findLast(({ program }) => program.info.stage !== "fragment");
  return stages.map((stage, at) => {
    const { program } = stage;
    const next = stages[at + 1]?.program;
    const wanted = next?.uses.inputSlots.filter((slot) => slot >= Slot.Generic) ?? [];
    if (stage === last && makesPoints(program, topology)) wanted.push(Slot.PointSize);
    const missing = wanted.filter((slot) => !program.uses.outputSlots.includes(slot));
    return missing.length === 0 ? stage : { ...stage, program: new DefaultsPass(program, missing, next).run() };
  });
}

function makesPoints({ info }: Program, topology: Topology): boolean {
  return (info.geometry?.output ?? (info.stage === "tessEval" ? info.tessellation?.output : topology)) === "points";
}

class DefaultsPass extends Rewriter {
  constructor(
    source: Program,
    private readonly slots: readonly number[],
    next?: Program,
  ) {
    super(source);
    const outputs = { ...source.info.outputs };
    for (const slot of slots) {
      const written = source.uses.outputSlots.some((other) => other >> 2 === slot >> 2);
      if (slot >= Slot.Generic && !written) outputs[slot & ~3] = { kind: next?.info.inputs[slot & ~3]?.kind };
    }
    this.b.info.outputs = outputs;
    if (source.info.stage !== "geometry") this.writeDefaults();
  }

  protected override visit(value: Value): Value {
    // Emitting a vertex leaves every output undefined again.
    if (this.source.op(value) === Op.EmitVertex) this.writeDefaults();
    return this.copy(value);
  }

  private writeDefaults(): void {
    const { b } = this;
    for (const slot of this.slots) {
      const one = (b.info.outputs[slot & ~3]?.kind ?? "float") === "float" ? b.float(1) : b.int(1);
      b.output(slot, slot === Slot.PointSize || (slot & 3) === 3 ? one : b.zero);
    }
  }
}

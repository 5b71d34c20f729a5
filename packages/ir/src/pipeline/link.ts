import { Op, Slot } from "../opcodes.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";

/**
 * Fits the stages of one draw to each other. They come in the order that they run, and go back in it.
 *
 * A varying that the next stage does not read goes, with all the code and inputs that only it needed. One that is read
 * and never written is (0, 0, 0, 1), and a point is one pixel wide unless its shader says otherwise: hosts leave both
 * undefined. `drawsPoints` tells whether the vertices are drawn as points.
 */
export function linkStages(stages: readonly Program[], drawsPoints = false): Program[] {
  const linked = [...stages];
  const last = stages.findLastIndex(({ info }) => info.stage !== "fragment");
  for (let at = last; at >= 0; at--) {
    const program = stages[at];
    const next: Program | undefined = linked[at + 1];
    const wanted = next?.uses.inputSlots.filter((slot) => slot >= Slot.Generic) ?? [];
    if (at === last && makesPoints(program, drawsPoints)) wanted.push(Slot.PointSize);
    const missing = wanted.filter((slot) => !program.uses.outputSlots.includes(slot));
    const unused = next ? unusedVaryings(program, wanted) : new Set<number>();
    if (missing.length > 0 || unused.size > 0) linked[at] = new Linker(program, missing, unused, next).run();
  }
  return linked;
}

function makesPoints({ info }: Program, drawsPoints: boolean): boolean {
  const made = info.geometry?.output ?? (info.stage === "tessEval" ? info.tessellation?.output : undefined);
  return made === undefined ? drawsPoints : made === "points";
}

/** Those that transform feedback records, or that the stage itself reads back, are used. */
function unusedVaryings(program: Program, wanted: readonly number[]): Set<number> {
  const unused = new Set(program.uses.outputSlots.filter((slot) => slot >= Slot.Generic && !wanted.includes(slot)));
  for (const { slot } of program.info.feedback ?? []) unused.delete(slot);
  for (let value = program.start; value < program.end && unused.size > 0; value++) {
    if (program.op(value) === Op.ReadOutput) unused.delete(program.immediate(value));
  }
  return unused;
}

class Linker extends Rewriter {
  constructor(
    source: Program,
    private readonly missing: readonly number[],
    private readonly unused: ReadonlySet<number>,
    next?: Program,
  ) {
    super(source);
    const outputs = { ...source.info.outputs };
    for (const slot of missing) {
      const written = source.uses.outputSlots.some((other) => other >> 2 === slot >> 2);
      if (slot >= Slot.Generic && !written) outputs[slot & ~3] = { kind: next?.info.inputs[slot & ~3]?.kind };
    }
    this.b.info.outputs = outputs;
    if (source.info.stage !== "geometry") this.writeDefaults();
  }

  protected override visit(value: Value): Value {
    if (this.source.op(value) === Op.Output && this.unused.has(this.source.immediate(value))) return NONE;
    // Emitting a vertex leaves every output undefined again.
    if (this.source.op(value) === Op.EmitVertex) this.writeDefaults();
    return this.copy(value);
  }

  private writeDefaults(): void {
    const { b } = this;
    for (const slot of this.missing) {
      const one = (b.info.outputs[slot & ~3]?.kind ?? "float") === "float" ? b.float(1) : b.int(1);
      b.output(slot, slot === Slot.PointSize || (slot & 3) === 3 ? one : b.zero);
    }
  }
}

// WGSL interpolates an input only as it is declared. So one that is read at the centroid alone is declared that way.
import { opOf, type Program, Rewriter } from "@shaderlift/ir";
import { Mask, Op, Sampling } from "@shaderlift/ir/opcodes";

export function declareCentroids(program: Program): Program {
  if (!program.uses.forms.some((form) => opOf(form) === Op.Interpolate)) return program;
  const atCentroid = new Map<number, boolean>();
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (op !== Op.Input && op !== Op.Interpolate) continue;
    const first = program.immediate(value) & ~3;
    const centroid = op === Op.Interpolate && (program.form(value) & Mask.Sampling) === Sampling.Centroid;
    atCentroid.set(first, centroid && atCentroid.get(first) !== false);
  }
  const inputs = { ...program.info.inputs };
  for (const [first, always] of atCentroid) if (always) inputs[first] = { ...inputs[first], sampling: "centroid" };
  const copy = new Rewriter(program);
  copy.b.info.inputs = inputs;
  return copy.run();
}

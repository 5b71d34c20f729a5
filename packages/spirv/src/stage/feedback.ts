import type { FeedbackOutput } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { Capability, Decoration, ExecutionMode, StorageClass } from "../spec/operands.ts";
import type { Writer } from "../writer/writer.ts";
import type { StageVariable } from "./variables.ts";

/** A variable that only transform feedback reads, and which gets a copy of what is written to a slot. */
export interface Mirror {
  readonly slot: number;
  readonly id: number;
}

/**
 * Vulkan records whole variables, where the IR records scalars. A variable that is recorded whole and in order is
 * decorated itself. Any other scalar gets a mirror in a location after the program's own.
 */
export function declareFeedback(
  w: Writer,
  outputs: readonly FeedbackOutput[],
  variableOf: (slot: number) => StageVariable,
): Mirror[] {
  const { outputSlots } = w.program.uses;
  w.require(Capability.TransformFeedback);
  w.mode(ExecutionMode.Xfb);
  const left = new Set(outputs.filter(({ slot }) => outputSlots.includes(slot)));
  for (const variable of new Set([...left].map(({ slot }) => variableOf(slot)))) {
    const run = wholeRun(variable, [...left]);
    if (run.length > 0) record(w, variable.id, run[0]);
    for (const output of run) left.delete(output);
  }

  let component = Math.max(...outputSlots.map((slot) => (slot | 3) + 1 - Slot.Generic), 0);
  let previous: FeedbackOutput | undefined;
  return [...left].map((output) => {
    const { scalar } = variableOf(output.slot);
    // Variables that share a location must be alike.
    if (previous && (previous.stream !== output.stream || variableOf(previous.slot).scalar !== scalar)) {
      component = (component + 3) & ~3;
    }
    previous = output;
    const id = w.variable(w.pointerType(StorageClass.Output, w.type(scalar)), StorageClass.Output);
    w.decorate(id, Decoration.Location, component >> 2);
    w.decorate(id, Decoration.Component, component++ & 3);
    w.name(id, "feedback");
    record(w, id, output);
    return { slot: output.slot, id };
  });
}

/** The outputs that record every component of a variable side by side in stream 0, or none. */
function wholeRun({ firstSlot, count }: StageVariable, outputs: readonly FeedbackOutput[]): FeedbackOutput[] {
  const first = outputs.find(({ slot, stream }) => slot === firstSlot && stream === 0);
  if (!first) return [];
  const run = outputs.filter(({ slot, buffer, offset }) => {
    const component = slot - firstSlot;
    return component >= 0 && component < count && buffer === first.buffer && offset === first.offset + 4 * component;
  });
  return run.length === count ? run : [];
}

function record(w: Writer, variable: number, { buffer, offset, stride, stream }: FeedbackOutput): void {
  w.decorate(variable, Decoration.XfbBuffer, buffer);
  w.decorate(variable, Decoration.XfbStride, stride);
  w.decorate(variable, Decoration.Offset, offset);
  if (stream === 0) return;
  w.require(Capability.GeometryStreams);
  w.decorate(variable, Decoration.Stream, stream);
}

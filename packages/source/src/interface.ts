import { type InterfaceVariable, type Reflection, ShaderError } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { type Shape, shapeOfKind } from "./shape.ts";
import type { Writer } from "./writer.ts";

/** An input or output location, as a vector of four. */
export interface Location extends InterfaceVariable {
  readonly name: string;
  readonly slot: number;
  readonly scalar: Shape;
}

/** Names a stage's inputs or outputs: `in3` or `patch_out0`, or after the container's name. */
export function locationsOf(w: Writer, { inputs, outputs }: Reflection, direction: "in" | "out"): Location[] {
  return (direction === "in" ? inputs : outputs).locations.map(({ location, patch, components, declared }) => {
    const prefix = patch ? `patch_${direction}` : direction;
    const name = declared.name ? w.names.global(`${prefix}_`, declared.name, `${location}`) : prefix + location;
    const slot = (patch ? Slot.Patch : Slot.Generic) + 4 * location;
    return { location, patch, components, declared, name, slot, scalar: shapeOfKind(declared.kind) };
  });
}

/** One more than the highest of eight distances from `first` on that is used, or 0. */
export function distanceCount(slots: readonly number[], first: Slot): number {
  let count = 0;
  for (const slot of slots) if (slot >= first && slot < first + 8) count = slot - first + 1;
  return count;
}

/** Throws for a built-in that the language does not have in this stage. */
export function refuseBuiltin({ syntax, program }: Writer, name: string, direction: "input" | "output"): never {
  const stage = program.info.stage;
  throw new ShaderError("missing-feature", `${syntax.name} has no ${name} ${direction} in the ${stage} stage`);
}

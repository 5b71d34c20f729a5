import type { Builder } from "../../build/builder.ts";
import { Mask, Op, type Space } from "../../opcodes.ts";
import { type Form, opOf } from "../../ops/form.ts";

/** Whether a form is a load, store or atomic in this space. */
export function accesses(form: Form, space: Space): boolean {
  const op = opOf(form);
  return op >= Op.Load && op <= Op.Atomic && (form & Mask.Space) === space;
}

/** The same access in another space. */
export function inSpace(form: Form, space: Space): Form {
  return ((form & ~Mask.Space) | space) as Form;
}

/** Adds bytes after a program's own shared memory, and gives their offset. */
export function reserveShared({ info }: Builder, bytes: number): number {
  const offset = (info.sharedBytes + 3) & ~3;
  info.sharedBytes = offset + bytes;
  return offset;
}

// Needs: the host binds the `groupMemory` buffer. Guarantees: the program declares no more shared memory than the host
// has. The highest addresses move to the group's part of that buffer, since a size that was assumed is seldom reached.
// But what lowerings add lies at the top and is used most, so with any of that the lowest move.
import { upperBound } from "../../build/ranges.ts";
import { Coherence, Op, Slot, Space, Type } from "../../opcodes.ts";
import { type Form, opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { isBelow } from "../integers.ts";
import type { Lowering } from "../lowering.ts";
import { accesses, inSpace } from "./access.ts";

export const spillShared: Lowering = {
  name: "spill-shared",
  concerns: (form) => accesses(form, Space.Shared),
  run(program, { maxSharedBytes }, given) {
    const { sharedBytes } = program.info;
    if (sharedBytes <= maxSharedBytes) return program;
    if (sharedBytes > given.info.sharedBytes) return new Spill(program, 0, alignUp(sharedBytes - maxSharedBytes)).run();
    const kept = maxSharedBytes & -ALIGNMENT;
    return new Spill(program, kept, alignUp(sharedBytes - kept)).run();
  },
};

/** No access crosses a multiple of it. */
const ALIGNMENT = 16;

function alignUp(bytes: number): number {
  return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
}

class Spill extends Rewriter {
  private readonly buffer: number;
  /** What turns an address that has moved into an offset in the buffer. */
  private readonly base: Value;
  /** The addresses below it are in one memory, and the rest in the other. */
  private readonly border: number;

  constructor(
    source: Program,
    /** The first address that moves. */
    private readonly first: number,
    bytesPerGroup: number,
  ) {
    super(source);
    const { b } = this;
    b.info.sharedBytes = first || Math.max(source.info.sharedBytes - bytesPerGroup, 0);
    this.border = first || bytesPerGroup;
    this.buffer = b.resources.buffer({ binding: "storage", source: { kind: "groupMemory", bytesPerGroup } });
    const row = b.iadd(b.imul(b.input(Slot.GroupId + 2), b.input(Slot.GroupCount + 1)), b.input(Slot.GroupId + 1));
    const group = b.iadd(b.imul(row, b.input(Slot.GroupCount)), b.input(Slot.GroupId));
    this.base = b.isub(b.imul(group, b.int(bytesPerGroup)), b.int(first));
  }

  protected override visit(value: Value): Value {
    const { b, source, border } = this;
    if (!accesses(source.form(value), Space.Shared)) return this.copy(value);
    const address = this.operand(value, 0);
    const lowestMove = this.first === 0;
    if (b.info.sharedBytes === 0 || upperBound(b, address) < border) return this.access(value, address, lowestMove);
    const stores = source.op(value) === Op.Store;
    const result = b.variable(b.constant(stores ? Type.I32 : source.type(value), 0));
    b.beginIf(isBelow(b, address, b.int(border)));
    const below = this.access(value, address, lowestMove);
    if (!stores) b.write(result, below);
    b.beginElse();
    const above = this.access(value, lowestMove ? b.isub(address, b.int(border)) : address, !lowestMove);
    if (!stores) b.write(result, above);
    b.endIf();
    return stores ? NONE : b.read(result);
  }

  private access(value: Value, address: Value, hasMoved: boolean): Value {
    const { b } = this;
    const form = this.source.form(value);
    const data = this.operand(value, 1);
    const comparand = this.operand(value, 2);
    if (!hasMoved) return b.emit(form, address, data, comparand);
    // Other invocations see a buffer's words after a barrier only if the accesses are coherent.
    const spilled = (inSpace(form, Space.Buffer) | (opOf(form) === Op.Atomic ? 0 : Coherence.Volatile)) as Form;
    return b.emit(spilled, b.iadd(this.base, address), data, comparand, this.buffer);
  }
}

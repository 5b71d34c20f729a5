// Needs: the host binds the `groupMemory` buffer. Guarantees: the program declares no more shared memory than the host
// has. The lowest addresses move to the group's part of that buffer, since what lowerings add lies at the top.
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
  run(program, profile) {
    const excess = program.info.sharedBytes - profile.maxSharedBytes;
    return excess > 0 ? new Spill(program, (excess + 15) & ~15).run() : program;
  },
};

class Spill extends Rewriter {
  private readonly buffer: number;
  /** Where this group's part of the buffer starts. */
  private readonly base: Value;

  constructor(
    source: Program,
    private readonly bytesPerGroup: number,
  ) {
    super(source);
    const { b } = this;
    b.info.sharedBytes = Math.max(source.info.sharedBytes - bytesPerGroup, 0);
    this.buffer = b.resources.buffer({ binding: "storage", source: { kind: "groupMemory", bytesPerGroup } });
    const row = b.iadd(b.imul(b.input(Slot.GroupId + 2), b.input(Slot.GroupCount + 1)), b.input(Slot.GroupId + 1));
    this.base = b.imul(b.iadd(b.imul(row, b.input(Slot.GroupCount)), b.input(Slot.GroupId)), b.int(bytesPerGroup));
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const form = source.form(value);
    if (!accesses(form, Space.Shared)) return this.copy(value);
    const address = this.operand(value, 0);
    const data = this.operand(value, 1);
    const comparand = this.operand(value, 2);
    const stores = opOf(form) === Op.Store;
    const result = b.variable(b.constant(stores ? Type.I32 : source.type(value), 0));
    // Other invocations see a buffer's words after a barrier only if the accesses are coherent.
    const spilled = (inSpace(form, Space.Buffer) | (opOf(form) === Op.Atomic ? 0 : Coherence.Volatile)) as Form;
    b.beginIf(b.info.sharedBytes === 0 ? b.true : isBelow(b, address, b.int(this.bytesPerGroup)));
    const far = b.emit(spilled, b.iadd(this.base, address), data, comparand, this.buffer);
    if (!stores) b.write(result, far);
    b.beginElse();
    const near = b.emit(form, b.isub(address, b.int(this.bytesPerGroup)), data, comparand);
    if (!stores) b.write(result, near);
    b.endIf();
    return stores ? NONE : b.read(result);
  }
}

// Guest registers leave no trace in a program. For a debugger, this builder reports them as stores to a buffer of its
// own, so a traced program is ordinary IR that every pass keeps intact.
import { Builder } from "../build/builder.ts";
import type { Variable } from "../build/variables.ts";
import { Mask, Op, Space, Type } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import type { BufferMember, BufferResource } from "../resources/types.ts";

const TRACE_BUFFER = "guest trace";
/** A store here says that a guest instruction begins, and whether the lane is active. Each register has one of the words that follow. */
const INSTRUCTION_OFFSET = 0;

/** Give it as `LiftOptions.builder`, and read the program with `readTrace`. */
export class TracingBuilder extends Builder {
  private readonly members: BufferMember[] = [];
  private readonly offsets = new Map<Variable, number>();
  private readonly trace = this.resources.buffer({
    binding: "storage",
    source: { kind: "data", words: [0] },
    name: TRACE_BUFFER,
    members: this.members,
  });
  /** Where control flow meets, variables take phis, which changes no register. */
  private merging = false;

  override nameRegisters(first: Variable, count: number, name: (index: number) => string): void {
    for (let index = 0; index < count; index++) {
      const variable = (first + index) as Variable;
      const value = this.read(variable);
      const offset = 4 * (this.members.length + 1);
      this.members.push({ name: name(index), offset, bytes: this.type(value) === Type.Bool ? 1 : 4 });
      this.offsets.set(variable, offset);
      if (value !== this.zero && value !== this.false) this.report(offset, value);
    }
  }

  override get watchesRegisters(): boolean {
    return true;
  }

  override beginInstruction(address: number, active = this.true): void {
    super.beginInstruction(address);
    this.report(INSTRUCTION_OFFSET, active);
  }

  override write(variable: Variable, value: Value): void {
    super.write(variable, value);
    const offset = this.offsets.get(variable);
    if (offset !== undefined && !this.merging) this.report(offset, value);
  }

  override beginLoop(carried: readonly Variable[]): void {
    this.merge(() => super.beginLoop(carried));
  }

  override endLoop(): void {
    this.merge(() => super.endLoop());
  }

  override endIf(): void {
    this.merge(() => super.endIf());
  }

  override endSwitch(): void {
    this.merge(() => super.endSwitch());
  }

  private merge(build: () => void): void {
    this.merging = true;
    build();
    this.merging = false;
  }

  private report(offset: number, value: Value): void {
    const word = this.type(value) === Type.Bool ? this.select(value, this.int(1), this.zero) : value;
    this.store(Space.Buffer, this.int(offset), word, this.trace);
  }
}

/** A register whose changes a trace follows. */
export interface GuestRegister {
  readonly name: string;
  /** It holds 0 or 1. */
  readonly flag: boolean;
}

/** A guest instruction begins, or a register takes a value. Registers start as zero. */
export type TraceEvent =
  { readonly address: number; readonly active: Value } | { readonly register: number; readonly value: Value };

/** Ties a program's instructions to the guest's registers, for a debugger. */
export interface Trace {
  readonly registers: readonly GuestRegister[];
  /** By the IR instruction at which each happens, in the lanes that run it. */
  readonly events: ReadonlyMap<Value, TraceEvent>;
}

function isTrace({ name, source }: BufferResource): boolean {
  return name === TRACE_BUFFER && source.kind === "data";
}

/** What a program from a `TracingBuilder` reports. Any other has no registers and no events. */
export function readTrace(program: Program): Trace {
  const buffer = program.uses.buffers.findIndex(isTrace);
  const events = new Map<Value, TraceEvent>();
  for (let at = program.start; at < program.end; at++) {
    const storesToBuffer = program.op(at) === Op.Store && (program.form(at) & Mask.Space) === Space.Buffer;
    if (!storesToBuffer || program.immediate(at) !== buffer) continue;
    const offset = program.word(program.a(at));
    const value = program.b(at);
    events.set(
      at,
      offset === INSTRUCTION_OFFSET
        ? { address: program.guestAddress(at), active: value }
        : { register: offset / 4 - 1, value },
    );
  }
  const members = program.uses.buffers[buffer]?.members ?? [];
  return { registers: members.map(({ name, bytes }) => ({ name, flag: bytes === 1 })), events };
}

// Control flow. The hardware's stack of return and reconvergence addresses is followed at translation time.

import { NONE, ShaderError, type Value, type Variable } from "@shaderlift/ir";
import { Block, type ControlStack, type GuestFlow, type VariableSet } from "@shaderlift/ir/frontend";
import { Field, Mnemonic, PT, RZ } from "../isa/index.ts";
import { after, type Code, instructionAt, isUnconditional, Mark, Need } from "./code.ts";
import { Flag } from "./flags.ts";
import { type Machine, refuse, refuseInvalid } from "./machine.ts";
import { Entry, entryKind, StackUse } from "./stack.ts";
import { type JumpTable, jumpSelector, readJumpTable, targetOf } from "./targets.ts";
import { TRANSLATORS } from "./translate/index.ts";

enum Tag {
  /** It ends with no jump, or with one that needs no value. */
  Plain,
  /** Its last instruction jumps under a condition. */
  Conditional,
  /** It holds no instructions, and takes the computed jump at its address. */
  Computed,
  /** It ends the invocation. */
  Exit,
}

/** The mode of BPT that compilers write for a failed check. */
const TRAP = 3;

/** Stands for no guard in `MaxwellFlow.openGuard`. */
const UNGUARDED = PT << 1;

export class MaxwellFlow implements GuestFlow {
  private readonly code: Code;
  private readonly stackUse: StackUse | undefined;
  private tables: Map<Block, JumpTable> | undefined = undefined;
  /** The predicate of the open run of guarded instructions, times two, plus one if negated. */
  private openGuard = UNGUARDED;
  /** That predicate's value as the run began, and whether the run is an else. */
  private guardValue = NONE;
  private inElse = false;

  constructor(private readonly t: Machine) {
    this.code = t.job.code;
    this.stackUse = this.code.needs & Need.Stack ? new StackUse(this.code) : undefined;
  }

  /** The block at an address, under what matters there of a stack. */
  private blockAt(stack: ControlStack, address: number): Block {
    return (this.stackUse?.pruned(stack, address) ?? stack).blockAt(address);
  }

  scan(block: Block): void {
    if (block.tag === Tag.Computed) this.scanComputed(block);
    if (block.tag !== Tag.Plain) return;
    const { code, t } = this;
    let { stack, address } = block;
    for (; ; address = after(address)) {
      address = code.nextMarked(address);
      if (address >= code.end) throw new ShaderError("malformed", "the code ends before the program does");
      const marks = code.marksAt(address);
      // A block has one place to reconverge, so a second push starts another.
      const pushed = stack !== block.stack;
      if ((marks & Mark.Target && address !== block.address) || (pushed && marks & Mark.Push)) break;
      t.b.address = address;
      if (marks & Mark.Jump) {
        this.scanJump(block, address, stack);
        return;
      }
      if (marks & Mark.Push) {
        const kind = entryKind(code.decode(address));
        const target = targetOf(t, address);
        block.reconvergesAt = this.blockAt(stack, target);
        stack = stack.push(kind, target);
      }
    }
    block.end = address;
    block.successors = [this.blockAt(stack, address)];
  }

  private scanJump(block: Block, address: number, stack: ControlStack): void {
    const mnemonic = this.code.decode(address);
    const next = after(address);
    if (mnemonic === Mnemonic.CAL || mnemonic === Mnemonic.JCAL) {
      // The call goes to a block of its own if this one has pushed, since lanes also meet where it returns.
      const split = stack !== block.stack;
      block.end = split ? address : next;
      if (!split) block.reconvergesAt = this.blockAt(stack, next);
      block.successors = [
        split ? this.blockAt(stack, address) : this.blockAt(stack.push(Entry.Return, next), targetOf(this.t, address)),
      ];
      return;
    }
    block.end = next;
    const always = isUnconditional(this.t.i);
    const taken = this.destination(mnemonic, address, stack);
    if (always && !taken) block.tag = Tag.Exit;
    else if (taken && (always || taken === this.blockAt(stack, next))) block.successors = [taken];
    else {
      block.successors = [taken ?? emptyBlock(address, stack, Tag.Exit), this.blockAt(stack, next)];
      block.tag = Tag.Conditional;
    }
  }

  /** Gives `undefined` for the end of the invocation. */
  private destination(mnemonic: Mnemonic, address: number, stack: ControlStack): Block | undefined {
    switch (mnemonic) {
      case Mnemonic.Invalid:
        return refuseInvalid();
      case Mnemonic.BPT:
        // A trap stops the whole launch, so nothing after it counts.
        return this.t.i.get(Field.Mode) === TRAP ? undefined : refuse("only a debugger gives this mode a meaning");
      case Mnemonic.BRA:
      case Mnemonic.JMP:
        return this.blockAt(stack, targetOf(this.t, address));
      case Mnemonic.BRX:
      case Mnemonic.JMX:
        return emptyBlock(address, stack, Tag.Computed);
      default: {
        const kind = entryKind(mnemonic);
        const entry = stack.find(kind);
        if (entry?.below) return this.blockAt(entry.below, entry.target);
        if (kind === Entry.Exit || kind === Entry.Return) return undefined;
        throw new ShaderError("malformed", "the control stack has no entry for this instruction to return to");
      }
    }
  }

  private scanComputed(block: Block): void {
    this.t.b.address = block.address;
    const table = readJumpTable(this.t, block.address);
    this.tables ??= new Map();
    this.tables.set(block, table);
    for (const target of table.targets) this.code.markTarget(target);
    block.switchTo(
      table.targets.map((target) => this.blockAt(block.stack, instructionAt(target))),
      table.keys,
    );
  }

  writes(block: Block, written: VariableSet): void {
    const { code, t } = this;
    const { i } = t;
    for (const variable of t.hidden) written.add(variable);
    for (let address = block.address; address < block.end; address = after(address)) {
      const mnemonic = code.decode(address);
      const restoresFlags = mnemonic === Mnemonic.R2P;
      const rd2 = i.get(Field.Rd2);
      const pd = i.get(Field.Pd);
      const pd2 = i.get(Field.Pd2);
      if (i.rd !== RZ) addRange(written, t.registers + i.rd, Math.min(i.writeCount(), t.registerCount - i.rd));
      if (rd2 !== RZ) addRange(written, t.registers + rd2, Math.min(i.writeCount(), t.registerCount - rd2));
      if (pd !== PT) addRange(written, t.predicates + pd, 1);
      if (pd2 !== PT) addRange(written, t.predicates + pd2, 1);
      if (restoresFlags) addRange(written, t.predicates, PT);
      if (restoresFlags || i.has(Field.SetCC)) addRange(written, t.flags.first, Flag.Count);
      if (mnemonic === Mnemonic.LEA && t.lowAddress !== undefined) written.add(t.lowAddress);
    }
  }

  lift(block: Block): Value {
    const { code, t } = this;
    const { b, i } = t;
    b.address = block.address;
    t.quads = undefined;
    t.leftovers?.enter(block);
    if (block.tag === Tag.Computed) return jumpSelector(t, this.tables?.get(block) as JumpTable);
    for (let address = block.address; address < block.end; address = after(address)) {
      const mnemonic = code.decode(address);
      b.address = address;
      const inGraph = code.marksAt(address) & (Mark.Jump | Mark.Push);
      const guard = inGraph ? UNGUARDED : (i.guard << 1) | i.get(Field.NotGuard);
      if (guard !== UNGUARDED || this.openGuard !== UNGUARDED) this.enter(guard);
      b.beginInstruction(address);
      if (!inGraph) TRANSLATORS[mnemonic](t);
    }
    this.enter(UNGUARDED);
    const condition = block.tag === Tag.Conditional ? b.and(t.guard(), t.flags.test(i.get(Field.Condition))) : NONE;
    if (block.tag === Tag.Exit) {
      t.io.exit(t);
      t.flags.discard();
    } else {
      t.flags.settle();
      t.io.beforeBranch();
    }
    return condition;
  }

  /** Consecutive instructions under one value of a predicate share an if, and those under its opposite the else. */
  private enter(guard: number): void {
    const { t, openGuard } = this;
    const { b } = t;
    const open = openGuard !== UNGUARDED;
    const unchanged = open && t.predicate(openGuard >> 1) === this.guardValue;
    if (guard === openGuard && (unchanged || !open)) return;
    t.flags.settle();
    const opposite = unchanged && guard === (openGuard ^ 1) && guard !== UNGUARDED && !this.inElse;
    if (opposite) b.beginElse();
    else {
      if (open) b.endIf();
      if (guard !== UNGUARDED) {
        t.io.beforeBranch();
        b.beginIf(t.guard());
      }
    }
    this.inElse = opposite;
    this.openGuard = guard;
    this.guardValue = t.predicate(guard >> 1);
  }
}

function emptyBlock(address: number, stack: ControlStack, tag: Tag): Block {
  const block = new Block(address, stack);
  block.tag = tag;
  return block;
}

function addRange(written: VariableSet, first: number, count: number): void {
  for (let index = 0; index < count; index++) written.add((first + index) as Variable);
}

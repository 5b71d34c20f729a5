// Needs: nothing. Guarantees: on a host that cannot demote, each `Demote` is the last thing that its invocation does,
// so an emitter may end the invocation there. Until then a demoted invocation runs on for its quad, and writes nothing.
import type { Variable } from "../build/variables.ts";
import { AtomicOp, ImageOperand, Mask, Op, Space, Type } from "../opcodes.ts";
import { opOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import type { Lowering } from "./lowering.ts";

export const lateDemote: Lowering = {
  name: "late-demote",
  concerns: (form, profile) => opOf(form) === Op.Demote && !profile.demote,
  run: (program) => new LateDemote(program).run(),
};

class LateDemote extends Rewriter {
  private readonly demoted: Variable;

  constructor(source: Program) {
    super(source);
    this.demoted = this.b.variable(this.b.false);
    this.carried.push(this.demoted);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    switch (source.op(value)) {
      case Op.Demote:
        b.write(this.demoted, b.true);
        return NONE;
      case Op.Return:
        this.atEnd();
        return this.copy(value);
      case Op.Store:
      case Op.Atomic:
        return (source.form(value) & Mask.Space) === Space.Local ? this.copy(value) : this.unlessDemoted(value);
      case Op.ImageStore:
      case Op.ImageAtomic:
        return this.unlessDemoted(value);
      default:
        return this.copy(value);
    }
  }

  protected override atEnd(): void {
    const { b } = this;
    b.beginIf(b.read(this.demoted));
    b.demote();
    b.endIf();
  }

  /** A skipped compare-and-swap seems to succeed, so that a loop around it ends. */
  private unlessDemoted(value: Value): Value {
    const { b, source } = this;
    const type = source.type(value);
    const swaps = (source.form(value) & Mask.AtomicOp) === AtomicOp.CompareSwap;
    const comparand = source.op(value) === Op.Atomic ? 2 : ImageOperand.Data + 1;
    const result = b.variable(swaps ? this.operand(value, comparand) : b.constant(type || Type.I32, 0));
    b.beginIf(b.not(b.read(this.demoted)));
    const found = this.copy(value);
    if (type !== Type.Void) b.write(result, found);
    b.endIf();
    return b.read(result);
  }
}

// Needs: nothing. Guarantees: on a host that cannot demote, an emitter may end an invocation at each `Demote`. If its
// quad still needs it, a demoted invocation runs on, writes nothing, and meets its `Demote` last, unless that is left
// to the emitter.
import type { Variable } from "../build/variables.ts";
import { AtomicOp, ImageOperand, Mask, Op, Space, Type } from "../opcodes.ts";
import { type Form, opOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import type { Profile } from "../profile.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import type { Lowering } from "./lowering.ts";

export const lateDemote: Lowering = {
  name: "late-demote",
  concerns: (form, profile) => opOf(form) === Op.Demote && !profile.demote,
  run(program, profile) {
    const isLeft = profile.defersDiscards && !program.uses.forms.some(writesMemory);
    return isLeft || onlyComputesAfterDemoting(program) ? program : new LateDemote(program).run();
  },
};

/** Whether an emitter that `defersDiscards` must only note each `Demote` of a lowered program, and discard as it ends. */
export function needsDeferredDiscard(program: Program, profile: Profile): boolean {
  const { forms } = program.uses;
  if (program.info.stage !== "fragment" || !forms.some((form) => lateDemote.concerns(form, profile))) return false;
  return !forms.some(writesMemory) && !onlyComputesAfterDemoting(program);
}

function writesMemory(form: Form): boolean {
  const op = opOf(form);
  if (op === Op.Store || op === Op.Atomic) return (form & Mask.Space) !== Space.Local;
  return op === Op.ImageStore || op === Op.ImageAtomic;
}

/** Whether nothing that could follow a `Demote` involves another lane, an image or a write to memory. */
function onlyComputesAfterDemoting(program: Program): boolean {
  let loops = 0;
  let demotes = false;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (op === Op.Loop || op === Op.EndLoop) loops += op === Op.Loop ? 1 : -1;
    demotes ||= op === Op.Demote;
    if (!demotes) continue;
    if (loops > 0 || (op >= Op.Store && op <= Op.Derivative) || op === Op.Interpolate || op >= Op.Sample) return false;
  }
  return true;
}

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
      default:
        return writesMemory(source.form(value)) ? this.unlessDemoted(value) : this.copy(value);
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

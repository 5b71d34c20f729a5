// f32 ops that keep denormals, on a host that may flush them. A run of them takes the host's instructions, with the few
// checks that rule denormals out. One branch at its end, rarely taken, does the whole run again with care.
import { TRAITS, Trait } from "../../build/traits.ts";
import { Denormals, Op } from "../../opcodes.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import { withDenormals } from "./denormal-mode.ts";
import { Underflow } from "./underflow.ts";

/** A run's operands stay in registers until it ends. */
const MAX_RUN = 96;

export abstract class Speculation extends Rewriter {
  /** Absent unless `speculate` was called. */
  private underflow: Underflow | undefined = undefined;
  /** The instructions whose values are wrong if a check has failed, in order. */
  private readonly guesses = new Set<Value>();

  /** Builds an instruction so that it is right for all operands. */
  protected abstract exact(value: Value): Value;

  /** Whether the host's instruction is right as long as it meets no f32 denormal, and only then. */
  protected abstract needsOnlyDenormals(value: Value): boolean;

  protected speculate(): void {
    this.underflow = new Underflow(this.b, this.source, (value) => this.map(value));
  }

  protected override visit(value: Value): Value {
    const { b, source, underflow, guesses } = this;
    if (!underflow) return this.exact(value);
    const op = source.op(value);
    const isControl = op >= Op.If && op <= Op.Return;
    const canRepeat = (TRAITS[op] & Trait.Foldable) !== 0 || op === Op.Select;
    if (isControl || guesses.size >= MAX_RUN || (!canRepeat && this.readsGuess(value))) this.endRun(underflow);
    if (isControl) underflow.passMarker(op);
    if (this.needsOnlyDenormals(value) && underflow.excludes(value)) {
      if (underflow.failed !== b.false) guesses.add(value);
      const form = source.form(value);
      const native = op === Op.FNeg || op === Op.FAbs ? form : withDenormals(form, Denormals.Any);
      return b.pure(native, this.operand(value, 0), this.operand(value, 1), this.operand(value, 2));
    }
    if (canRepeat) underflow.observe(value);
    if (canRepeat && this.readsGuess(value)) guesses.add(value);
    return this.exact(value);
  }

  private readsGuess(value: Value): boolean {
    const { source, guesses } = this;
    if (TRAITS[source.op(value)] & Trait.List) return true;
    return guesses.has(source.a(value)) || guesses.has(source.b(value)) || guesses.has(source.c(value));
  }

  private endRun({ failed }: Underflow): void {
    const { b, guesses } = this;
    if (guesses.size === 0) return;
    const run = [...guesses];
    const results = run.map((value) => b.variable(this.map(value)));
    b.beginIf(failed);
    for (const [index, value] of run.entries()) {
      this.replace(value, this.exact(value));
      b.write(results[index], this.map(value));
    }
    b.endIf();
    for (const [index, value] of run.entries()) this.replace(value, b.read(results[index]));
    guesses.clear();
  }
}

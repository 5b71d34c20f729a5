import type { Variable } from "../build/variables.ts";
import { Op } from "../opcodes.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";

/** A pass that holds some outputs back, and acts on their last values wherever a vertex or a fragment is complete. */
export abstract class OutputRewriter extends Rewriter {
  private readonly held = new Map<number, Variable>();

  /** Builds what follows the shader's own work on one vertex or fragment. */
  protected abstract complete(): void;

  protected hold(slot: number, initial: number): void {
    const variable = this.b.variable(this.b.float(initial));
    this.held.set(slot, variable);
    this.carried.push(variable);
  }

  protected latest(slot: number): Value {
    return this.b.read(this.held.get(slot) as Variable);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    const variable = op === Op.Output || op === Op.ReadOutput ? this.held.get(source.immediate(value)) : undefined;
    if (variable === undefined) {
      if (op === (source.info.stage === "geometry" ? Op.EmitVertex : Op.Return)) this.complete();
      return this.copy(value);
    }
    if (op === Op.ReadOutput) return b.read(variable);
    b.write(variable, this.operand(value, 0));
    return NONE;
  }

  protected override atEnd(): void {
    if (this.source.info.stage !== "geometry") this.complete();
  }
}

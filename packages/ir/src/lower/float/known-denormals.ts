// Needs: nothing. Guarantees: the host's compiler cannot fold a float op that meets a denormal. A compiler folds by rules
// of its own: one for a host that flushes f32 keeps those denormals, and NVIDIA's flushes halves and reads a choice of
// the integers 1 and 0 as 1.0. It finds more constants than the builder does, by unrolling loops and by algebra, so an
// operand that might be such a constant is mixed with a zero that it cannot see.
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { opaqueZero } from "../driver-faults.ts";
import type { Lowering } from "../lowering.ts";
import { Foldings, mindsFolding } from "./foldings.ts";
import { isFloatOp } from "./host-floats.ts";

export const knownDenormals: Lowering = {
  name: "known-denormals",
  concerns: mindsFolding,
  run(program, profile) {
    const foldings = new Foldings(program, profile);
    return foldings.anyRisky ? new HiddenOperands(program, foldings).run() : program;
  },
};

class HiddenOperands extends Rewriter {
  private readonly zero = opaqueZero(this.b);

  constructor(
    source: Program,
    private readonly foldings: Foldings,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const form = source.form(value);
    if (!isFloatOp(form)) return this.copy(value);
    const x = this.operandOf(value, source.a(value));
    return b.pure(form, x, this.operandOf(value, source.b(value)), this.operandOf(value, source.c(value)));
  }

  private operandOf(reader: Value, operand: Value): Value {
    return this.foldings.isRisky(reader, operand) ? this.b.or(this.map(operand), this.zero) : this.map(operand);
  }
}

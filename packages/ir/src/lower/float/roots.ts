// Needs: nothing. Guarantees: a square root whose neighbours guest code tries, to find the correctly rounded one, is
// refined by one step of Newton's method. Such code counts on one ulp, and a host may take 1 / rsq(x), which is two off.
import { Compare, Denormals, Op, Type } from "../../opcodes.ts";
import { opOf, typeOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";

export const roots: Lowering = {
  name: "roots",
  // NVIDIA's own root is good enough, but `precise` keeps its GLSL compiler from using it.
  concerns: (form, { exactReciprocals, sourceCode, loose }) =>
    opOf(form) === Op.Sqrt && typeOf(form) === Type.F32 && (!exactReciprocals || sourceCode === true) && !loose,
  run(program) {
    const reliedOn: Value[] = [];
    for (let value = program.start; value < program.end; value++) {
      if (program.op(value) === Op.IAdd && isRoot(program, program.a(value))) reliedOn.push(program.a(value));
    }
    return reliedOn.length === 0 ? program : new Roots(program, new Set(reliedOn)).run();
  },
};

function isRoot(program: Program, value: Value): boolean {
  return program.op(value) === Op.Sqrt && program.type(value) === Type.F32;
}

class Roots extends Rewriter {
  constructor(
    source: Program,
    private readonly reliedOn: ReadonlySet<Value>,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b } = this;
    const estimate = this.copy(value);
    if (!this.reliedOn.has(value)) return estimate;
    const error = b.fma(b.fneg(estimate), estimate, this.operand(value, 0), Denormals.Any);
    const step = b.fdiv(error, b.fadd(estimate, estimate, Denormals.Any), Denormals.Any);
    // The step is not finite where the root is zero or infinite.
    const isSmall = b.fcompare(Compare.Lt, b.fabs(step), estimate, Denormals.Any);
    return b.select(isSmall, b.fadd(estimate, step, Denormals.Any), estimate);
  }
}

// Needs: nothing. Guarantees: `FMin` and `FMax` put -0 below +0 on a host whose own give either zero.
// Where the operands compare equal, the result's sign is worked out from theirs.
import { Compare, Op, Type } from "../../opcodes.ts";
import { modeOf, opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Lowering } from "../lowering.ts";
import { isLeftToRoutine } from "./host-floats.ts";

export const zeroOrder: Lowering = {
  name: "zero-order",
  concerns: (form, profile) =>
    profile.unorderedZeros === true && chooses(opOf(form)) && !isLeftToRoutine(form, profile),
  run: (program) => new ZeroOrder(program).run(),
};

export function chooses(op: Op): boolean {
  return op === Op.FMin || op === Op.FMax;
}

class ZeroOrder extends Rewriter {
  protected override visit(value: Value): Value {
    const { b, source } = this;
    const chosen = this.copy(value);
    if (!chooses(source.op(value))) return chosen;
    const type = source.type(value);
    const x = this.operand(value, 0);
    const y = this.operand(value, 1);
    const sign = type === Type.F64 ? b.constant(type, 0, 1 << 31) : b.int(type === Type.F16 ? 0x8000 : 1 << 31);
    const joined = source.op(value) === Op.FMin ? b.or(x, y) : b.and(x, y);
    // With `bitSelect` here, lavapipe 22.3 loses the sign of max(x, x).
    const signed = b.xor(chosen, b.and(b.xor(chosen, joined), sign));
    return b.select(b.fcompare(Compare.Eq, x, y, modeOf(source.form(value)), type), signed, chosen);
  }
}

import { Type } from "../opcodes.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";

/** A pass that can make an instruction conditional. */
export class GuardingRewriter extends Rewriter {
  /** Copies an instruction so that it runs only where the condition holds, and gives zero elsewhere. */
  protected onlyIf(condition: Value, value: Value): Value {
    const { b } = this;
    if (condition === b.true) return this.copy(value);
    const type = this.source.type(value);
    const result = b.variable(b.constant(type === Type.Void ? Type.I32 : type, 0));
    b.beginIf(condition);
    const copied = this.copy(value);
    if (type !== Type.Void) b.write(result, copied);
    b.endIf();
    return type === Type.Void ? NONE : b.read(result);
  }
}

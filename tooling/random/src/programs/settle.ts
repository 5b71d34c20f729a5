import { isFloat, NONE, OPS, operandType, opOf, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { Compare, Denormals, Mask, Op } from "@shaderlift/ir/opcodes";

/**
 * Takes out what the IR leaves to the host, so that all hosts must give the same bits. A product stands in for each
 * approximate op, and a NaN becomes one fixed NaN before anything but a float op can see its bits.
 */
export function settle(program: Program): Program {
  return program.uses.forms.some((form) => isFloatOp(opOf(form))) ? new Settle(program).run() : program;
}

const isFloatOp = (op: Op): boolean => op >= Op.FAdd && op <= Op.Cos;

class Settle extends Rewriter {
  private readonly exposed = new Set<Value>();

  constructor(source: Program) {
    super(source);
    for (let user = source.start; user < source.end; user++) {
      const op = source.op(user);
      if (op === Op.Case) continue;
      for (let position = 0; position < source.operandCount(user); position++) {
        const operand = source.operand(user, position);
        if (operand === NONE) continue;
        if (!isFloatOp(op) || source.type(operand) !== operandType(source.form(user), position))
          this.exposed.add(operand);
      }
    }
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    const type = source.type(value);
    if (!isFloatOp(op) || !isFloat(type)) return this.copy(value);
    const factor = op === Op.FDiv ? this.operand(value, 1) : b.floatOf(type, 0.75);
    const result = OPS[op].approximate
      ? b.fmul(this.operand(value, 0), factor, source.form(value) & Mask.Denormals, type)
      : this.copy(value);
    if (!this.exposed.has(value)) return result;
    return b.select(
      b.fcompare(Compare.Unordered, result, result, Denormals.Any, type),
      b.floatOf(type, Number.NaN),
      result,
    );
  }
}

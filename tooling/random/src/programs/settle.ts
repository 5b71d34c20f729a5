import { isFloat, NONE, OPS, operandType, opOf, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { Compare, Denormals, Mask, Op, Type } from "@shaderlift/ir/opcodes";

/**
 * Takes out what the IR leaves to the host, so that all hosts must give the same bits. A product stands in for each
 * approximate op, and a NaN becomes one fixed NaN before anything but a float op can see its bits.
 *
 * `ordinary` is for hosts that may assume away infinities, NaNs and signed zeros. It keeps every float operand near one.
 */
export function settle(program: Program, ordinary: boolean): Program {
  return program.uses.forms.some((form) => isFloatOp(opOf(form))) ? new Settle(program, ordinary).run() : program;
}

const isFloatOp = (op: Op): boolean => op >= Op.FAdd && op <= Op.Cos;

/** Of a float's top word: the bits that stay, which are the sign and all but the top of the exponent, and those to set. */
const NEAR_ONE: Partial<Record<Type, readonly [kept: number, set: number]>> = {
  [Type.F16]: [0x8fff, 0x3000],
  [Type.F32]: [0x83ff_ffff, 0x3c00_0000],
  [Type.F64]: [0x807f_ffff, 0x3f80_0000],
};

class Settle extends Rewriter {
  private readonly exposed = new Set<Value>();

  constructor(
    source: Program,
    private readonly ordinary: boolean,
  ) {
    super(source);
    for (let user = source.start; user < source.end; user++) {
      const op = source.op(user);
      if (op === Op.Case) continue;
      for (let position = 0; position < source.operandCount(user); position++) {
        const operand = source.operand(user, position);
        if (operand === NONE) continue;
        const staysFloat = isFloatOp(op) && source.type(operand) === operandType(source.form(user), position);
        if (!staysFloat || ordinary) this.exposed.add(operand);
      }
    }
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    if (!isFloatOp(op)) return this.copy(value);
    const type = source.type(value);
    const form = source.form(value);
    const [x, y, z] = OPS[op].operands.map((_, position) => this.floatOperand(value, position));
    const result = OPS[op].approximate
      ? b.fmul(x, y ?? b.floatOf(type, 0.75), form & Mask.Denormals, type)
      : b.pure(form, x, y, z);
    if (!isFloat(type) || !this.exposed.has(value)) return result;
    if (this.ordinary) return this.withoutSignOfZero(result, type);
    // A modifier may flush by itself.
    const kept = op === Op.FNeg || op === Op.FAbs ? b.fadd(result, b.floatOf(type, -0), Denormals.Flush, type) : result;
    const isNan = b.fcompare(Compare.Unordered, result, result, Denormals.Any, type);
    return b.select(isNan, b.floatOf(type, Number.NaN), kept);
  }

  private floatOperand(value: Value, position: number): Value {
    const { b, source } = this;
    const operand = this.operand(value, position);
    const type = operandType(source.form(value), position);
    const masks = NEAR_ONE[type];
    // A pixel's position is ordinary as it is, and tells the invocations apart.
    if (!this.ordinary || !masks || b.op(operand) === Op.Input) return operand;
    // An unsigned integer must still hold the result.
    const kept = source.op(value) === Op.FloatToInt ? masks[0] & 0x7fff_ffff : masks[0];
    const near = (word: Value): Value => b.or(b.and(word, b.int(kept)), b.int(masks[1]));
    return type === Type.F64 ? b.pack(b.low(operand), near(b.high(operand))) : near(operand);
  }

  private withoutSignOfZero(bits: Value, type: Type): Value {
    const { b } = this;
    return b.select(b.equal(bits, b.floatOf(type, -0)), b.floatOf(type, 0), bits);
  }
}

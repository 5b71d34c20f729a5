import { isFloat, isWide, makeForm, type Value } from "@shaderlift/ir";
import { Axis, Compare, Denormals, Detail, Op, Rounding, Sampling, Sign, Slot, Type } from "@shaderlift/ir/opcodes";
import { slotOf } from "./interface.ts";
import type { Machine } from "./machine.ts";
import { componentsOf, demand, parseOperand, type Statement } from "./syntax.ts";

const TYPES: Record<string, Type> = {
  F16: Type.F16,
  F: Type.F32,
  F32: Type.F32,
  F64: Type.F64,
  U64: Type.I64,
  S64: Type.I64,
};

const COMPARISONS: Record<string, Compare> = {
  SLT: Compare.Lt,
  SEQ: Compare.Eq,
  SLE: Compare.Le,
  SGT: Compare.Gt,
  SNE: Compare.Ne,
  SGE: Compare.Ge,
};

const ROUNDINGS: Record<string, Rounding> = {
  ROUND: Rounding.Nearest,
  FLR: Rounding.Down,
  CEIL: Rounding.Up,
  TRUNC: Rounding.Zero,
};

const FUNCTIONS = { RSQ: Op.Rsq, EX2: Op.Exp2, LG2: Op.Log2, SIN: Op.Sin, COS: Op.Cos } as const;

export function typeOfSuffix(suffix = "F"): Type {
  return TYPES[suffix] ?? Type.I32;
}

/** Every instruction that computes a result from its operands, or from those of other lanes. */
export function compute(m: Machine, statement: Statement): void {
  const { name, suffixes, operands } = statement;
  if (name === "PK64") {
    const { keyword } = m.header.names.get(operands[1]) ?? {};
    const pointee = keyword && m.reflection.buffers[m.buffer(operands[1], "PARAM")];
    if (pointee) m.pointers.set(operands[0], pointee);
    else m.pointers.delete(operands[0]);
  }
  const origin = m.origins.get(operands[1]);
  demand(!suffixes.includes("CC") || origin !== "NOT", "the driver branches wrongly on a NOT");
  demand(name !== "XOR" || !origin || !(origin in COMPARISONS), "the driver may invert the XOR of a comparison");
  m.write(statement, (component) => {
    const instruction = new Instruction(m, statement, component);
    const result = instruction.special() ?? (isFloat(instruction.type) ? instruction.float() : instruction.integer());
    return suffixes.includes("SAT") ? m.b.fsaturate(result, Denormals.Flush) : result;
  });
}

/** One component of an instruction's result. */
class Instruction {
  readonly type: Type;
  private readonly sign: Sign;
  /** Only f32 is flushed. */
  private readonly denormals: Denormals;

  constructor(
    private readonly m: Machine,
    private readonly statement: Statement,
    private readonly component: number,
  ) {
    const suffix = statement.suffixes.find((word) => /^[FUS]\d*$/.test(word));
    this.type = typeOfSuffix(suffix);
    this.sign = suffix?.startsWith("S") ? Sign.Signed : Sign.Unsigned;
    this.denormals = this.type === Type.F32 ? Denormals.Flush : Denormals.Keep;
  }

  /** The instructions whose operands and result differ in type or shape. */
  special(): Value | undefined {
    const { m, component, statement } = this;
    const { b } = m;
    const { name, operands, suffixes } = statement;
    const word = (position: number, at = 0): Value => m.read(operands[position], Type.I32, at);
    const isShort = (position: number): boolean =>
      m.header.temporaries.get(parseOperand(operands[position]).base) === "SHORT";
    switch (name) {
      case "MOV":
        // The model keeps a short register's halves as their bits.
        return isShort(0) ? this.operand(1, Type.F16) : this.operand(1);
      case "PK64":
        return b.pack(word(1, 0), word(1, 1));
      case "UP64":
        return component & 1 ? b.high(this.operand(1, Type.I64)) : b.low(this.operand(1, Type.I64));
      case "PK2H": {
        const [low, high] = [0, 1].map((at) =>
          isShort(1) ? word(1, at) : b.fconvert(Type.F16, Type.F32, word(1, at)),
        );
        return b.or(low, b.shl(high, b.int(16)));
      }
      case "UP2H": {
        const half = b.bitField(m.read(operands[1], Type.F32), 16 * (component & 1), 16);
        if (isShort(0)) return half;
        demand(m.origins.get(operands[1]) !== "PK2H", "the driver would drop the rounding before it");
        // It flushes a constant.
        return b.fconvert(Type.F32, Type.F16, half, b.isConstant(half) ? Denormals.Flush : Denormals.Keep);
      }
      case "CVT":
        return this.convert();
      case "TGBALLOT":
        return b.ballot(b.notEqual(word(1), b.zero));
      case "TGANY":
        return this.truth(b.any(b.notEqual(word(1), b.zero)));
      case "SHFIDX":
        return this.shuffle(word(1), word(2), word(3));
      case "DDX":
      case "DDY":
        return b.derivative(
          this.operand(1),
          name === "DDX" ? Axis.X : Axis.Y,
          suffixes.includes("FINE") ? Detail.Fine : Detail.Coarse,
        );
      case "IPAC":
        return b.interpolate(this.attribute(), Sampling.Centroid);
      case "IPAS":
        return b.interpolate(this.attribute(), Sampling.Sample, word(2));
      case "IPAO":
        return b.interpolate(this.attribute(), Sampling.Offset, word(2, 0), word(2, 1));
      default:
        return undefined;
    }
  }

  float(): Value {
    const { type, denormals, statement } = this;
    const { b } = this.m;
    const { name, suffixes, operands } = statement;
    const [x, y, z] = operands.slice(1).map((_, at) => this.operand(at + 1));
    const op = (code: Op, mode = 0): Value => b.emit(makeForm(code, type, mode | denormals), x, y, z);
    demand(!/^(ADD|SUB|MUL|MAD)$/.test(name) || suffixes.includes("PREC"), "without PREC, the driver fuses and folds");
    if (name in ROUNDINGS) return op(Op.FRound, ROUNDINGS[name]);
    if (name in FUNCTIONS) return op(FUNCTIONS[name as keyof typeof FUNCTIONS]);
    if (name in COMPARISONS) {
      const holds = b.fcompare(name === "SNE" ? Compare.NeU : COMPARISONS[name], x, y, denormals, type);
      return b.select(holds, b.float(1), b.zero);
    }
    switch (name) {
      case "ADD":
        return op(Op.FAdd);
      case "SUB":
        return op(Op.FSub);
      case "MUL":
        return op(Op.FMul);
      case "MAD":
        return op(Op.Fma);
      case "DIV":
        return op(Op.FDiv);
      case "RCP":
        return b.fdiv(b.floatOf(type, 1), x, denormals, type);
      case "ABS":
        return b.fabs(type === Type.F32 ? b.fmul(x, b.float(1), denormals) : x, type);
      default:
        demand(name === "MIN" || name === "MAX", `the model has no ${name} on floats`);
        // Of a value and itself, this is folded to a move.
        return operands[1] === operands[2] ? x : op(name === "MIN" ? Op.FMin : Op.FMax);
    }
  }

  integer(): Value {
    const { m, sign, statement } = this;
    const { b } = m;
    const { name, suffixes, operands } = statement;
    const x = this.operand(1);
    const y = (): Value => this.operand(2);
    if (name in COMPARISONS) return this.truth(b.icompare(COMPARISONS[name], x, y(), sign));
    const results: Record<string, (() => Value) | undefined> = {
      AND: () => b.and(x, y()),
      OR: () => b.or(x, y()),
      XOR: () => b.xor(x, y()),
      NOT: () => b.not(x),
      ADD: () => b.iadd(x, y()),
      SUB: () => b.isub(x, y()),
      MUL: () => (suffixes.includes("HI") ? b.mulHigh(x, y(), sign) : b.imul(x, y())),
      MAD: () => b.iadd(b.imul(x, y()), this.operand(3)),
      // A divisor that also serves as a denormal half is hidden behind an OR.
      DIV: () => b.udiv(x, b.word(b.isConstant(y()) ? y() : b.b(y()))),
      // Counts wrap, as the builder's do.
      SHL: () => b.shl(x, this.leftCount()),
      SHR: () => b.shr(x, this.operand(2, Type.I32), sign),
      MIN: () => b.imin(x, y(), sign),
      MAX: () => b.imax(x, y(), sign),
      CMP: () => b.select(b.icompare(Compare.Lt, x, b.zero, sign), y(), this.operand(3)),
      BFE: () => b.bitExtract(y(), m.read(operands[1], Type.I32, 1), m.read(operands[1], Type.I32, 0), sign),
      BTC: () => b.bitCount(x),
      BFR: () => b.bitReverse(x),
      BTFM: () => b.findMsb(x),
      BTFL: () => b.findMsb(b.and(x, b.ineg(x))),
    };
    const result = results[name];
    demand(result, `the model has no ${name} on integers`);
    return result();
  }

  private operand(position: number, type = this.type): Value {
    return this.m.read(this.statement.operands[position], type, this.component);
  }

  /** Joined with an addition, a long shift by a constant wraps as a short one does. */
  private leftCount(): Value {
    const { b } = this.m;
    const count = this.operand(2, Type.I32);
    return b.isConstant(count) ? b.and(count, b.int(31)) : count;
  }

  private truth(holds: Value): Value {
    const { b } = this.m;
    return b.select(holds, b.int(-1), b.zero);
  }

  /** Conversions keep denormals. */
  private convert(): Value {
    const { b } = this.m;
    const [toName, fromName, rounding = "ROUND"] = this.statement.suffixes;
    demand(!/^[-|]/.test(this.statement.operands[1]), "CVT takes no sign");
    const [to, from] = [toName, fromName].map(typeOfSuffix);
    const x = this.operand(1, from);
    const mode = ROUNDINGS[rounding] | ((toName + fromName).includes("S") ? Sign.Signed : Sign.Unsigned);
    if (isFloat(from)) return isFloat(to) ? b.fconvert(to, from, x, mode) : b.floatToInt(x, mode, from, to);
    demand(isFloat(to) || (isWide(to) && fromName === "U32"), "the model has no such conversion");
    return isFloat(to) ? b.intToFloat(x, mode, to) : b.pack(x, b.zero);
  }

  /** `.x` tells whether the lane is in range, and `.y` is the value. The mask holds a clamp and a segment mask. */
  private shuffle(value: Value, lane: Value, mask: Value): Value {
    const { b } = this.m;
    const segment = b.bitField(mask, 8, 5);
    const own = b.input(Slot.LaneIndex);
    const [source, last] = [lane, mask].map((bits) => b.bitSelect(segment, own, b.and(bits, b.int(31))));
    const inRange = b.icompare(Compare.Le, source, last);
    return this.component === 1 ? b.shuffle(value, b.select(inRange, source, own)) : this.truth(inRange);
  }

  private attribute(): number {
    const { base, swizzle } = parseOperand(this.statement.operands[1]);
    const declared = this.m.header.names.get(base);
    demand(declared?.keyword === "ATTRIB", "only an attribute can be interpolated");
    return slotOf(declared.binding, componentsOf(swizzle)[0]);
  }
}

// Needs: no 64-bit atomic, and no rounding but to nearest.
// Guarantees: nothing computes on 64-bit integers. Without f64 nothing is 64 bits wide at all; with it, `Pack`, `Low`,
// `High` and constants remain as the way in and out of doubles. Each result here is a `Pack` of two words, which the
// builder takes apart again wherever it is used. An emitter of source code holds 64 bits as two words itself, and calls
// a routine for each op on them, so for it this runs only where there are doubles.
import { Compare, Denormals, Mask, Op, Rounding, Sign, Type } from "../opcodes.ts";
import { type Form, isWide, makeForm, opOf, sourceOf, typeOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { isBelow, isNegative, oneIf } from "./integers.ts";
import type { Lowering } from "./lowering.ts";

const WORD_RANGE = 2 ** 32;

export const int64: Lowering = {
  name: "int64",
  concerns(form, { int64, sourceCode }) {
    if (int64) return false;
    if (!sourceCode) return isWide(typeOf(form)) || isWide(sourceOf(form));
    return opOf(form) >= Op.FAdd && (typeOf(form) === Type.F64 || sourceOf(form) === Type.F64);
  },
  run: (program) => new WordPairs(program).run(),
};

/** Whether an op does more with 64-bit integers than to hold them, choose one, or put one together or take it apart. */
export function computesOnInt64(form: Form): boolean {
  const op = opOf(form);
  const moves = op <= Op.Select || op === Op.Pack || op === Op.Low || op === Op.High;
  return !moves && (typeOf(form) === Type.I64 || sourceOf(form) === Type.I64);
}

class WordPairs extends Rewriter {
  constructor(source: Program) {
    super(source, { splitsPhis: true });
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const form = source.form(value);
    const op = opOf(form);
    if (typeOf(form) !== Type.I64 && sourceOf(form) !== Type.I64 && !(op === Op.Select && isWide(typeOf(form)))) {
      return this.copy(value);
    }
    const x = this.map(source.a(value));
    const y = this.map(source.b(value));
    const sign: Sign = form & Mask.Sign;
    switch (op) {
      case Op.Select:
        return this.select(x, y, this.map(source.c(value)));
      case Op.And:
      case Op.Or:
      case Op.Xor: {
        const onWords = makeForm(op, Type.I32);
        return b.pack(b.pure(onWords, b.low(x), b.low(y)), b.pure(onWords, b.high(x), b.high(y)));
      }
      case Op.Not:
        return b.pack(b.not(b.low(x)), b.not(b.high(x)));
      case Op.IAdd: {
        const low = b.iadd(b.low(x), b.low(y));
        return b.pack(low, b.iadd(b.iadd(b.high(x), b.high(y)), oneIf(b, isBelow(b, low, b.low(y)))));
      }
      case Op.ISub:
        return this.subtract(x, y);
      case Op.IMul: {
        const crossed = b.iadd(b.imul(b.low(x), b.high(y)), b.imul(b.high(x), b.low(y)));
        return b.pack(b.imul(b.low(x), b.low(y)), b.iadd(b.mulHigh(b.low(x), b.low(y)), crossed));
      }
      case Op.Shl:
        return this.shiftLeft(x, y);
      case Op.Shr:
        return this.shiftRight(x, y, sign);
      case Op.IMin:
      case Op.IMax:
        return this.select(this.compare(op === Op.IMin ? Compare.Lt : Compare.Gt, x, y, sign), x, y);
      case Op.ICompare:
        return this.compare(form & Mask.Compare, x, y, sign);
      case Op.FloatToInt:
        return this.fromFloat(x, sourceOf(form), sign);
      case Op.IntToFloat:
        return this.toFloat(form, x, sign);
      default:
        return this.copy(value);
    }
  }

  private select(condition: Value, x: Value, y: Value): Value {
    const { b } = this;
    return b.pack(b.select(condition, b.low(x), b.low(y)), b.select(condition, b.high(x), b.high(y)));
  }

  private subtract(x: Value, y: Value): Value {
    const { b } = this;
    const borrow = oneIf(b, isBelow(b, b.low(x), b.low(y)));
    return b.pack(b.isub(b.low(x), b.low(y)), b.isub(b.isub(b.high(x), b.high(y)), borrow));
  }

  private negateIf(condition: Value, x: Value): Value {
    return this.select(condition, this.subtract(this.b.constant(Type.I64, 0), x), x);
  }

  private compare(comparison: Compare, x: Value, y: Value, sign: Sign): Value {
    const { b } = this;
    const lows = b.icompare(comparison, b.low(x), b.low(y));
    const highs = b.icompare(comparison, b.high(x), b.high(y), sign);
    if (comparison === Compare.Eq) return b.and(lows, highs);
    return comparison === Compare.Ne ? b.or(lows, highs) : b.select(b.equal(b.high(x), b.high(y)), lows, highs);
  }

  /** A shift by 32 less the count, for the bits that change words. It gives zero for a count of zero. */
  private crossing(op: Op.Shl | Op.Shr, word: Value, count: Value): Value {
    const { b } = this;
    const form = makeForm(op, Type.I32);
    if (b.isConstant(count) && b.word(count) & 31) return b.pure(form, word, b.int(32 - (b.word(count) & 31)));
    return b.isConstant(count) ? b.zero : b.pure(form, b.pure(form, word, b.int(1)), b.and(b.not(count), b.int(31)));
  }

  private shiftLeft(x: Value, count: Value): Value {
    const { b } = this;
    const low = b.shl(b.low(x), count);
    const high = b.or(b.shl(b.high(x), count), this.crossing(Op.Shr, b.low(x), count));
    return this.select(isBelow(b, count, b.int(32)), b.pack(low, high), b.pack(b.zero, low));
  }

  private shiftRight(x: Value, count: Value, sign: Sign): Value {
    const { b } = this;
    const high = b.shr(b.high(x), count, sign);
    const low = b.or(b.shr(b.low(x), count), this.crossing(Op.Shl, b.high(x), count));
    const fill = sign ? b.shr(b.high(x), b.int(31), sign) : b.zero;
    return this.select(isBelow(b, count, b.int(32)), b.pack(low, high), b.pack(high, fill));
  }

  /** Each step is exact: the two halves of a whole number have no more bits than it has. */
  private fromFloat(x: Value, type: Type, sign: Sign): Value {
    const { b } = this;
    const truncate = Rounding.Zero | Denormals.Any;
    const toWord = makeForm(Op.FloatToInt, Type.I32, Sign.Unsigned, type);
    const whole = b.fround(b.fabs(x, type), truncate, type);
    const high = b.fround(b.fmul(whole, b.floatOf(type, 1 / WORD_RANGE), Denormals.Any, type), truncate, type);
    const low = b.fsub(whole, b.fmul(high, b.floatOf(type, WORD_RANGE), Denormals.Any, type), Denormals.Any, type);
    const negative = sign ? isNegative(b, x) : b.false;
    return this.negateIf(negative, b.pack(b.pure(toWord, low), b.pure(toWord, high)));
  }

  private toFloat(form: Form, x: Value, sign: Sign): Value {
    const { b } = this;
    const type = typeOf(form);
    if (type === Type.F64) {
      const high = b.fmul(b.intToFloat(b.high(x), sign, type), b.floatOf(type, WORD_RANGE), Denormals.Any, type);
      return b.fadd(high, b.intToFloat(b.low(x), Sign.Unsigned, type), Denormals.Any, type);
    }
    const negative = sign ? isNegative(b, x) : b.false;
    const magnitude = this.negateIf(negative, x);
    // The top 32 bits round as the whole does, if the lowest tells whether any below it are set.
    const dropped = b.iadd(b.findMsb(b.high(magnitude)), b.int(1));
    const lost = b.and(b.notEqual(dropped, b.zero), b.notEqual(b.shl(b.low(magnitude), b.ineg(dropped)), b.zero));
    const top = b.or(b.low(this.shiftRight(magnitude, dropped, Sign.Unsigned)), oneIf(b, lost));
    const scaled = b.iadd(b.intToFloat(top), b.shl(dropped, b.int(23)));
    const single = b.or(scaled, b.select(negative, b.int(1 << 31), b.zero));
    return type === Type.F32 ? single : b.fconvert(type, Type.F32, single, Denormals.Any);
  }
}

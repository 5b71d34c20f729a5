import { type Builder, makeForm, OPS, operandType, type Value } from "@shaderlift/ir";
import { bitsType } from "@shaderlift/ir/backend";
import { Compare, Denormals, Op, Rounding, Sign, Type } from "@shaderlift/ir/opcodes";
import { pick, type Random } from "@shaderlift/testing";
import { edgeWord } from "../edges.ts";
import type { Palette } from "./palette.ts";

/** Random expressions, straight from the op table. */
export class Formula {
  /** Its values so far, which it reuses so that simplifications find their patterns. */
  private readonly recent: Value[] = [];

  constructor(
    private readonly b: Builder,
    private readonly random: Random,
    private readonly palette: Palette,
    private readonly leaf: (type: Type) => Value,
  ) {}

  /** Draws the same numbers whatever the builder makes of the values. */
  value(type: Type, depth: number): Value {
    const { b, random, recent } = this;
    if (type === Type.F16) return b.and(this.value(Type.I32, depth), b.int(0xffff));
    const bits = bitsType(type);
    const alike = recent.filter((value) => b.bitsTypeOf(value) === bits);
    if (alike.length > 0 && random(4) === 0) return pick(random, alike);
    const value = depth > 0 ? this.computed(bits, depth - 1) : this.leaf(bits);
    recent.push(value);
    return value;
  }

  private computed(bits: Type, depth: number): Value {
    const { b, random } = this;
    const op = this.palette.op(random);
    const { types, sources, modes, operands } = OPS[op];
    const type = pick(random, OPS[op].flexible ? [bits] : types);
    const source = sources ? pick(random, sources) : type;
    const isLeftOut = (type === Type.F64 || source === Type.F64) && !this.palette.hasDoubles;
    if (bitsType(type) !== bits || isLeftOut || (op === Op.FConvert && source === type))
      return this.computed(bits, depth);
    const sign = modes.includes("sign") ? pick(random, [Sign.Unsigned, Sign.Signed]) : 0;
    const rounding =
      modes.includes("rounding") && random(2) ? pick(random, [Rounding.Down, Rounding.Up, Rounding.Zero]) : 0;
    const mode = sign | rounding | (modes.includes("denormals") && random(2) ? Denormals.Flush : 0);
    const form = makeForm(op, type, mode, source);
    const [x, y, z] = operands.map((_, at) => this.value(operandType(form, at), random(depth + 1)));
    switch (op) {
      case Op.UDiv:
        return b.udiv(x, edgeWord(random) || 1);
      case Op.Shl:
        return b.shl(x, y);
      case Op.Shr:
        return b.shr(x, y, sign);
      case Op.BitExtract: {
        const offset = b.and(y, b.int(31));
        return b.bitExtract(x, offset, b.imin(z, b.isub(b.int(32), offset)), sign);
      }
      case Op.ICompare:
        return b.icompare(random(8) * Compare.Lt, x, y, sign);
      case Op.FCompare:
        return b.fcompare(random(16) * Compare.Lt, x, y, mode, source);
      case Op.FConvert:
        return b.fconvert(type, source, x, mode);
      case Op.FloatToInt:
        return b.floatToInt(x, sign | (random(4) * Rounding.Down), source, type);
      case Op.IntToFloat:
        return b.intToFloat(x, mode, type);
      default:
        return b.pure(form, x, y, z);
    }
  }
}

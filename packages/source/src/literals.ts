import { f32Value, f64Value, joinWords, shortestFloat } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";
import { Shape } from "./shape.ts";
import { Spellings } from "./spellings.ts";
import type { Writer } from "./writer.ts";

const SMALLEST_NORMAL = 0x80_0000;
/** Its shortest decimal is a little too large for some compilers. */
const LARGEST_FINITE = 0x7f7f_ffff;

const DECIMALS = new Spellings((number) => `${number}u`);
/** A larger number is spelled in hexadecimal, twelve bits at a time. */
const FIRST_DIGITS = new Spellings((bits) => `0x${bits.toString(16)}`);
const DIGITS = new Spellings((bits) => bits.toString(16).padStart(3, "0"));
const LAST_DIGITS = new Spellings((bits) => `${DIGITS.of(bits)}u`);

export function unsignedLiteral(word: number): string {
  if (word >>> 12 === 0) return DECIMALS.of(word);
  if ((word >>> 0) % 1000 === 0) return `${word >>> 0}u`;
  const last = LAST_DIGITS.of(word & 0xfff);
  if (word >>> 24 === 0) return FIRST_DIGITS.of(word >>> 12) + last;
  return FIRST_DIGITS.of(word >>> 24) + DIGITS.of((word >>> 12) & 0xfff) + last;
}

/** NVIDIA's compiler rounds a double's literal toward zero, so only one that needs no rounding keeps its bits. */
function hasShortExactDecimal(value: number): boolean {
  return Number.isSafeInteger(value) || (Number.isInteger(value * 256) && Math.abs(value) < 1e6);
}

/** A constant as the shortest text that has exactly its bits. */
export function literal(w: Writer, low: number, high: number, shape: Shape): string {
  const { syntax } = w;
  switch (shape) {
    case Shape.Bool:
      return low ? "true" : "false";
    case Shape.S32:
      return low === 1 << 31 ? `${syntax.typeName(shape)}(${unsignedLiteral(low)})` : `${low}`;
    case Shape.F32: {
      const magnitude = low & 0x7fff_ffff;
      const isZero = syntax.hasMinusZero ? magnitude === 0 : low === 0;
      const spelled = isZero || (magnitude >= SMALLEST_NORMAL && magnitude < LARGEST_FINITE);
      return spelled ? shortestFloat(f32Value(low)) : w.call(syntax.floatFromBits, unsignedLiteral(low));
    }
    case Shape.U64:
      return high === 0 ? `${unsignedLiteral(low)}l` : `0x${joinWords(low, high).toString(16)}ul`;
    case Shape.S64:
      return syntax.cast(literal(w, low, high, Shape.U64), Shape.U64, shape);
    case Shape.F64: {
      const value = f64Value(joinWords(low, high));
      const decimal = shortestFloat(value, Type.F64);
      if (hasShortExactDecimal(value)) return `${decimal}lf`;
      const bits = syntax.cast(literal(w, low, high, Shape.Pair), Shape.Pair, shape);
      return Number.isFinite(value) ? `${bits} /* ${decimal} */` : bits;
    }
    case Shape.Pair:
      return w.call(syntax.typeName(shape), unsignedLiteral(low), unsignedLiteral(high));
    default:
      return unsignedLiteral(low);
  }
}

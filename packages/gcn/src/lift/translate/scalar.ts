// Scalar arithmetic.
import { NONE, type Value } from "@shaderlift/ir";
import { Compare, FormLayout, Sign, Type } from "@shaderlift/ir/opcodes";
import { type Data, Opcode, type Operand, widthOf } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { applyLogic } from "../wave/mask-logic.ts";
import { Flag } from "../wave/scalars.ts";
import { bitMask, carryOut, countOnes, extractField, leadingBits, lowestOne, oneIf, signOf } from "./bits.ts";
import { translateMask, wholeQuads } from "./mask.ts";
import { moveScalarsRelative } from "./relative.ts";

export function translateScalar(t: Machine): void {
  const { b, i, scalars } = t;
  const { definition, opcode } = i;
  if (opcode === Opcode.SMovrels || opcode === Opcode.SMovreld) {
    moveScalarsRelative(t);
    return;
  }
  if (widthOf(definition.dst) === 64 && translateMask(t)) return;
  const x = source(t, i.src0, definition.src0);
  const y = definition.src1 ? source(t, i.src1, definition.src1) : NONE;
  const sign = signOf(definition.src0);
  if (opcode === Opcode.SCmp) {
    scalars.setFlag(Flag.Given, b.icompare(definition.variant << FormLayout.CompareShift, x, y, sign));
  } else if (opcode === Opcode.SBitcmp) {
    const shifted = b.shr(x, y);
    const bit = b.and(widthOf(definition.src0) === 64 ? b.low(shifted) : shifted, b.int(1));
    scalars.setFlag(Flag.Given, b.icompare(definition.variant ? Compare.Ne : Compare.Eq, bit, b.zero));
  } else t.setValue(i.dst, compute(t, x, y, sign));
}

function source(t: Machine, operand: Operand, type: Data): Value {
  return widthOf(type) === 64 ? t.pair(operand, type) : t.word(operand);
}

function compute(t: Machine, x: Value, y: Value, sign: Sign): Value {
  const { b, i, scalars } = t;
  const { variant, dst, src0 } = i.definition;
  const type = widthOf(dst) === 64 ? Type.I64 : Type.I32;
  switch (i.opcode) {
    case Opcode.SMov:
      return x;
    case Opcode.SCmov:
      return b.select(scalars.scc(), x, source(t, i.dst, dst));
    case Opcode.SCselect:
      return b.select(scalars.scc(), x, y);
    case Opcode.SAdd: {
      const sum = b.iadd(x, y);
      if (sign) scalars.setFlag(Flag.AddOverflow, x, y, sum);
      else scalars.setFlag(Flag.Below, sum, y);
      return sum;
    }
    case Opcode.SSub: {
      const difference = b.isub(x, y);
      scalars.setFlag(sign ? Flag.SubtractOverflow : Flag.Below, x, y, difference);
      return difference;
    }
    case Opcode.SAddc:
    case Opcode.SSubb: {
      const carry = scalars.scc();
      const subtracts = i.opcode === Opcode.SSubb;
      scalars.setFlag(Flag.Given, carryOut(b, x, y, carry, subtracts));
      return subtracts ? b.isub(b.isub(x, y), oneIf(b, carry)) : b.iadd(b.iadd(x, y), oneIf(b, carry));
    }
    case Opcode.SMul:
      return b.imul(x, y);
    case Opcode.SMin:
      scalars.setFlag(Flag.Given, b.icompare(Compare.Lt, x, y, sign));
      return b.imin(x, y, sign);
    case Opcode.SMax:
      scalars.setFlag(Flag.Given, b.icompare(Compare.Gt, x, y, sign));
      return b.imax(x, y, sign);
    case Opcode.SBfm:
      return bitMask(b, type, x, y);
    case Opcode.SBrev:
      return type === Type.I64 ? b.pack(b.bitReverse(b.high(x)), b.bitReverse(b.low(x))) : b.bitReverse(x);
    case Opcode.SSext:
      return b.bitField(x, 0, widthOf(src0), Sign.Signed);
    case Opcode.SFf:
      return lowestOne(b, variant ? x : b.not(x));
    case Opcode.SFlbit:
      return leadingBits(b, x, sign);
    case Opcode.SBitset: {
      const bit = b.shl(b.constant(type, 1), x);
      return variant ? b.or(source(t, i.dst, dst), bit) : b.and(source(t, i.dst, dst), b.not(bit));
    }
    default: {
      const result = computeTested(t, x, y, sign);
      if (type === Type.I64) scalars.setFlag(Flag.NonZero, b.low(result), b.high(result));
      else scalars.setFlag(Flag.NonZero, result);
      return result;
    }
  }
}

/** The operations after which SCC says that the result is not zero. */
function computeTested(t: Machine, x: Value, y: Value, sign: Sign): Value {
  const { b, i } = t;
  const { variant, dst } = i.definition;
  const wide = widthOf(dst) === 64;
  switch (i.opcode) {
    case Opcode.SAbs:
    case Opcode.SAbsdiff: {
      const value = y === NONE ? x : b.isub(x, y);
      return b.imax(value, b.ineg(value), Sign.Signed);
    }
    case Opcode.SLogic:
      return applyLogic(b, variant, x, y);
    case Opcode.SNot:
      return b.not(x);
    case Opcode.SLshl:
      return b.shl(x, y);
    case Opcode.SShr:
      return b.shr(x, y, sign);
    case Opcode.SBfe:
      return extractField(b, x, y, b.bitField(y, 16, 7), sign);
    case Opcode.SBcnt:
      return countOnes(b, variant ? x : b.not(x));
    case Opcode.SWqm:
      return wide ? b.pack(wholeQuads(b, b.low(x)), wholeQuads(b, b.high(x))) : wholeQuads(b, x);
    default:
      if (!wide) return quadMask(t, x);
      return b.pack(b.or(quadMask(t, b.low(x)), b.shl(quadMask(t, b.high(x)), b.int(8))), b.zero);
  }
}

/** A bit for each group of four. */
function quadMask({ b }: Machine, word: Value): Value {
  const spread = b.and(wholeQuads(b, word), b.int(0x8421_8421));
  const gathered = b.or(spread, b.shr(spread, b.int(8)));
  const nibbles = b.or(gathered, b.shr(gathered, b.int(4)));
  return b.or(b.bitField(nibbles, 0, 4), b.shl(b.bitField(nibbles, 16, 4), b.int(4)));
}

import type { Value } from "@shaderlift/ir";
import { type Compare, FormLayout, Op, type Type } from "@shaderlift/ir/opcodes";
import { Kind, kindOf, Opcode, Operand, Trait } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { isBelow, isNegative, signOf } from "./bits.ts";
import { floatTypeOf } from "./float.ts";
import { layoutOf, topWord } from "./float-parts.ts";

/** Inactive lanes get zeros. */
export function compare(t: Machine, x: Value, y: Value): void {
  const { b, i } = t;
  const { src0, variant } = i.definition;
  const comparison: Compare = variant << FormLayout.CompareShift;
  const type = floatTypeOf(src0);
  let holds: Value;
  if (i.opcode === Opcode.VCmpClass) holds = isInClass(t, x, y, type);
  else if (kindOf(src0) === Kind.Float) holds = b.fcompare(comparison, x, y, t.mode.of(type), type);
  else holds = b.icompare(comparison, x, y, signOf(src0));
  if (i.src0 < Operand.V0 && i.src1 < Operand.V0) t.wave.agreed = holds;
  const mask = b.and(t.exec, holds);
  t.setMask(i.dst, mask, holds);
  if (i.has(Trait.WritesExec)) t.setExec(mask);
}

/** The bits of `classes`: signalling and quiet NaN, then infinity, normal, denormal and zero, negative and mirrored. */
function isInClass({ b, i }: Machine, modified: Value, classes: Value, type: Type): Value {
  // The modifiers of float operands may flush a denormal or quieten a NaN, so they are taken as bits here.
  let x = modified;
  if (i.neg & 1 && b.op(x) === Op.FNeg) x = b.a(x);
  const negated = x !== modified;
  const cleared = (i.abs & 1) !== 0 && b.op(x) === Op.FAbs;
  if (cleared) x = b.a(x);
  const { fractionBits, infinity } = layoutOf(type);
  const top = topWord(b, x);
  const sticky = top === x ? b.zero : b.imin(b.low(x), b.int(1));
  const size = b.or(b.and(top, b.int(0x7fff_ffff)), sticky);
  const below = (limit: number, inside: number, outside: Value): Value =>
    b.select(isBelow(b, size, b.int(limit)), b.int(inside), outside);
  const positive = below(1, 6, below(1 << fractionBits, 7, below(infinity, 8, b.int(9))));
  const negative = b.xor(cleared ? b.false : isNegative(b, top), b.bool(negated));
  const signed = b.select(negative, b.isub(b.int(11), positive), positive);
  const index = b.select(isBelow(b, b.int(infinity), size), b.bitField(size, fractionBits - 1, 1), signed);
  return b.notEqual(b.and(b.shr(classes, index), b.int(1)), b.zero);
}

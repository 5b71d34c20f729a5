// Operands that are part of a register: halves, the PS4 Pro's byte and half selects, and its packed arithmetic.

import { NONE, type Value } from "@shaderlift/ir";
import { lowMask } from "@shaderlift/ir/frontend";
import { Denormals, Mask, Sign, Type } from "@shaderlift/ir/opcodes";
import { Data, Encoding, Field, inlineFloat, Kind, kindOf, Operand, Trait, widthOf } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { halfOf, joinHalves, signOf } from "./bits.ts";
import { compute, modifyResult, modifySource } from "./vector.ts";

const FIRST_HALF_SELECT = 4;
const WHOLE_SELECT = 6;

enum Unused {
  Zero,
  SignExtended,
  Kept,
}

const selectedBits = (select: number): number => (select < FIRST_HALF_SELECT ? 8 : select < WHOLE_SELECT ? 16 : 32);
const selectedOffset = (select: number): number => (selectedBits(select) * (select & 3)) & 31;

/** An inline float is a half to the PS4 Pro's instructions. */
function wordFor(t: Machine, operand: Operand, type: Data): Value {
  const isHalf = type === Data.F16 && operand >= Operand.Half && operand <= Operand.MinusFour && t.i.has(Trait.Pro);
  return isHalf ? t.b.floatOf(Type.F16, inlineFloat(operand)) : t.word(operand);
}

function selectedHalf({ i }: Machine, position: number): number {
  return i.encoding === Encoding.Vop3 && i.has(Trait.Pro) ? (i.field(Field.OpSel) >> position) & 1 : 0;
}

/** A 16-bit integer is widened to a word. */
export function readPart(t: Machine, position: number, operand: Operand, type: Data): Value {
  const { b, i } = t;
  let word = wordFor(t, operand, type);
  if (i.sdwa && position < 2) {
    const select = i.field(position ? Field.SdwaSel1 : Field.SdwaSel0);
    const sign = i.field(position ? Field.SdwaSext1 : Field.SdwaSext0) ? Sign.Signed : Sign.Unsigned;
    word = b.bitField(word, selectedOffset(select), selectedBits(select), sign);
  }
  return widthOf(type) === 16 ? halfOf(b, word, selectedHalf(t, position), signOf(type)) : word;
}

export function writePart(t: Machine, value: Value): void {
  const { b, i } = t;
  const select = i.sdwa ? i.field(Field.SdwaDstSel) : FIRST_HALF_SELECT + selectedHalf(t, 3);
  const unused: Unused = i.sdwa ? i.field(Field.SdwaDstUnused) : Unused.Kept;
  const bits = selectedBits(select);
  const offset = selectedOffset(select);
  const part = b.shl(
    b.bitField(value, 0, bits, unused === Unused.SignExtended ? Sign.Signed : Sign.Unsigned),
    b.int(offset),
  );
  t.setWord(i.dst, unused < Unused.Kept ? part : b.or(b.and(t.word(i.dst), b.int(~(lowMask(bits) << offset))), part));
}

const highSelects = ({ i }: Machine): number => i.field(Field.PackedOpSelHi) | (i.field(Field.PackedOpSelHi2) << 2);

export function translatePacked(t: Machine): void {
  const { b, i } = t;
  const { definition } = i;
  const type = definition.src0;
  const half = (selects: number, negations: number): Value => {
    const [x, y, z] = [i.src0, i.src1, i.src2].map((operand, position) => {
      if (position === 2 && !definition.src2) return NONE;
      const value = halfOf(b, wordFor(t, operand, type), (selects >> position) & 1, signOf(type));
      return modifySource(t, value, type, 0, (negations >> position) & 1);
    });
    const result = compute(t, x, y, z);
    return kindOf(type) === Kind.Float ? modifyResult(t, result, Type.F16) : result;
  };
  const low = half(i.field(Field.PackedOpSel), i.neg);
  t.setWord(i.dst, joinHalves(b, low, half(highSelects(t), i.field(Field.PackedNegHi))));
}

/** A multiply and add in f32, each of whose operands and whose result may be a half. */
export function translateMix(t: Machine): void {
  const { b, i } = t;
  const [x, y, z] = [i.src0, i.src1, i.src2].map((operand, position) => {
    const bit = (bits: number): number => (bits >> position) & 1;
    const value = bit(highSelects(t))
      ? b.fconvert(Type.F32, Type.F16, halfOf(b, wordFor(t, operand, Data.F16), bit(i.field(Field.PackedOpSel))))
      : t.word(operand);
    return modifySource(t, value, Data.F32, bit(i.field(Field.PackedNegHi)), bit(i.neg));
  });
  const mode = (t.mode.single & Mask.Rounding) | Denormals.Flush;
  const sum = modifyResult(t, b.fadd(b.fmul(x, y, mode), z, mode), Type.F32);
  const { variant } = i.definition;
  if (variant === 0) {
    t.setWord(i.dst, sum);
    return;
  }
  const half = b.fconvert(Type.F16, Type.F32, sum, t.mode.double);
  const old = t.word(i.dst);
  t.setWord(i.dst, variant === 1 ? joinHalves(b, half, halfOf(b, old, 1)) : joinHalves(b, old, half));
}

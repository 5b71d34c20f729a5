// Moves whose register M0 indexes. An index that is not constant chooses among all the registers that it can reach.

import type { Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { dwordsOf, Opcode, Operand } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { refuse } from "../refuse.ts";
import { isToken } from "../stages/tokens.ts";

export function moveScalarsRelative(t: Machine): void {
  const { opcode, src0, dst, definition } = t.i;
  const count = dwordsOf(definition.dst);
  const end = Math.min((((t.settings.rsrc1 >> 6) & 15) + 1) * 8, Operand.FlatScratch);
  const index = t.word(Operand.M0);
  if (opcode === Opcode.SMovrels) {
    if (src0 >= Operand.FlatScratch) refuse("its source must be an SGPR");
    t.setWords(
      dst,
      Array.from({ length: count }, (_, word) => readAt(t, src0 + word, index, end, 0)),
    );
    return;
  }
  const words = count === 2 ? [t.lowWord(src0, definition.src0), t.highWord(src0, definition.src0)] : [t.word(src0)];
  for (let word = 0; word < count; word++) writeAt(t, dst + word, index, end, words[word]);
}

export function moveVectorsRelative(t: Machine): void {
  const { opcode, src0, dst } = t.i;
  const end = Operand.V0 + t.settings.vectorCount;
  const index = t.word(Operand.M0);
  if (opcode !== Opcode.VMovreld && src0 < Operand.V0) refuse("its source must be a VGPR");
  const value = opcode === Opcode.VMovreld ? t.word(src0) : readAt(t, src0, index, end, Operand.V0);
  if (opcode === Opcode.VMovrels) t.setWord(dst, value);
  else writeAt(t, dst, index, end, value);
}

/** Past the wave's last register, the first is read. */
function readAt(t: Machine, base: number, index: Value, end: number, first: number): Value {
  const { b } = t;
  const reach = possibleBits(b, index);
  const read = (register: number): Value => {
    const value = t.word(register);
    return isToken(b, value) ? b.zero : value;
  };
  if (b.isConstant(index)) return read(base + (reach >>> 0) < end ? base + reach : first);
  let value = read(base + (reach >>> 0) < end ? base : first);
  for (let step = 0; base + step < end; step++) {
    if ((step & ~reach) === 0) value = b.select(b.equal(index, b.int(step)), read(base + step), value);
  }
  return value;
}

function writeAt(t: Machine, base: number, index: Value, end: number, value: Value): void {
  const { b } = t;
  const reach = possibleBits(b, index);
  for (let step = 0; base + step < end; step++) {
    if (step & ~reach) continue;
    const hit = b.equal(index, b.int(step));
    if (hit !== b.false) t.setWord(base + step, b.select(hit, value, t.word(base + step)));
  }
}

// Averages of bytes, and sums of absolute differences.
import type { Builder, Value } from "@shaderlift/ir";
import { Data, Opcode } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { halfOf, joinHalves } from "./bits.ts";

export function computeVideo({ b, i }: Machine, x: Value, y: Value, z: Value): Value {
  if (i.opcode === Opcode.VLerp) {
    const differing = b.xor(x, y);
    const roundedDown = b.iadd(b.and(x, y), b.and(b.shr(differing, b.int(1)), b.int(0x7f7f_7f7f)));
    return b.iadd(roundedDown, b.and(b.and(differing, z), b.int(0x0101_0101)));
  }
  const sum = differences(b, x, y, i.definition.variant || 8, i.opcode === Opcode.VMsad);
  return b.iadd(i.opcode === Opcode.VSadHi ? b.shl(sum, b.int(16)) : sum, z);
}

/** With `masked`, a zero in the reference is left out. */
function differences(b: Builder, x: Value, reference: Value, bits: number, masked: boolean): Value {
  let sum = b.zero;
  for (let offset = 0; offset < 32; offset += bits) {
    const first = b.bitField(x, offset, bits);
    const second = b.bitField(reference, offset, bits);
    const difference = b.isub(b.imax(first, second), b.imin(first, second));
    sum = b.iadd(sum, masked ? b.select(b.equal(second, b.zero), b.zero, difference) : difference);
  }
  return sum;
}

/** Compares the reference with the four runs of four bytes in the first operand. */
export function translateQuadSad(t: Machine): void {
  const { b, i } = t;
  const bytes = t.pair(i.src0, Data.B64);
  const reference = t.word(i.src1);
  const sums = [0, 8, 16, 24].map((shift) =>
    differences(b, b.low(b.shr(bytes, b.int(shift))), reference, 8, i.opcode !== Opcode.VQsadPk),
  );
  if (i.opcode === Opcode.VMqsad) {
    t.setWords(
      i.dst,
      t.words(i.src2, 4).map((total, index) => b.iadd(total, sums[index])),
    );
    return;
  }
  const totals = [t.lowWord(i.src2, Data.B64), t.highWord(i.src2, Data.B64)];
  const added = sums.map((sum, index) => b.iadd(halfOf(b, totals[index >> 1], index & 1), sum));
  t.setWords(i.dst, [joinHalves(b, added[0], added[1]), joinHalves(b, added[2], added[3])]);
}

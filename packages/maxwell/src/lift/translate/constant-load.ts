// LDC: loads from constant buffers, where both the offset and the bank may be computed.
import type { Value } from "@shaderlift/ir";
import { Compare } from "@shaderlift/ir/opcodes";
import { BANK_COUNT } from "../../blocks.ts";
import { AccessSize, ConstantIndexing, Field, RZ } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { half } from "./common.ts";
import { narrowPart } from "./memory.ts";

/** The banks that .ISL can reach. */
const LIMITED_BANKS = 14;

export function ldc(t: Machine): void {
  const { b, i } = t;
  const index = t.operandA();
  const mode: ConstantIndexing = i.get(Field.Mode);
  const first = b.int(i.get(Field.Bank));
  const immediate = b.int(i.ra === RZ ? i.get(Field.ConstantOffset) & 0xffff : i.get(Field.ConstantOffset));
  if (mode === ConstantIndexing.Default) {
    loadFromBank(t, first, b.iadd(index, immediate));
    return;
  }
  // The upper half is added to the bank. With .IL the offset can carry into it.
  const whole = mode === ConstantIndexing.IL ? b.iadd(index, immediate) : index;
  const within = half(b, whole, false);
  const bank = b.iadd(half(b, whole, true), first);
  const exists = b.icompare(Compare.Lt, bank, b.int(mode === ConstantIndexing.ISL ? LIMITED_BANKS : BANK_COUNT));
  const offset = mode === ConstantIndexing.IL ? within : b.iadd(within, immediate);
  loadFromBank(t, b.select(exists, bank, b.int(BANK_COUNT)), offset);
}

/** The offset's low bits are ignored, up to the size. */
function loadFromBank(t: Machine, bank: Value, offset: Value): void {
  const { b, i, constants } = t;
  const size: AccessSize = i.get(Field.Size);
  const aligned = b.and(offset, b.int(size === AccessSize.Bits64 ? ~7 : ~3));
  const word = constants.loadFrom(bank, aligned);
  t.setResult(size < AccessSize.Bits32 ? narrowPart(t, word, offset, size) : word);
  if (size === AccessSize.Bits64) t.setRegister(i.rd + 1, constants.loadFrom(bank, b.iadd(aligned, b.int(4))));
}

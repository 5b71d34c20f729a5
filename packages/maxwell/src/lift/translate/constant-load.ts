// LDC: loads from constant buffers, where both the offset and the bank may be computed.
import { possibleBits, type Value, type Variable } from "@shaderlift/ir";
import { AccessSize, ConstantIndexing, Field, Mnemonic, RZ } from "../../isa/index.ts";
import { after, isUnconditional } from "../code.ts";
import { BANK_COUNT } from "../constants.ts";
import type { Machine } from "../machine.ts";
import { narrowPart } from "./memory.ts";

/** The banks that .ISL can reach. */
const LIMITED_BANKS = 14;
/** The most loads that share one choice of bank. */
const LONGEST_RUN = 16;

export function ldc(t: Machine): void {
  const { b, i } = t;
  const ahead = t.loadedAhead?.shift();
  if (ahead !== undefined) {
    t.setResult(b.read(ahead));
    return;
  }
  const index = t.operandA();
  const mode: ConstantIndexing = i.get(Field.Mode);
  const immediate = b.int(i.ra === RZ ? i.get(Field.ConstantOffset) & 0xffff : i.get(Field.ConstantOffset));
  if (mode === ConstantIndexing.Default) {
    loadFromBank(t, i.get(Field.Bank), b.iadd(index, immediate));
    return;
  }
  // The upper half is added to the bank. With .IL the offset can carry into it.
  const whole = mode === ConstantIndexing.IL ? b.iadd(index, immediate) : index;
  const within = b.and(whole, b.int(0xffff));
  const offset = mode === ConstantIndexing.IL ? within : b.iadd(within, immediate);
  const step = b.shr(whole, b.int(16));
  const later = mode === ConstantIndexing.IL || b.isConstant(step) ? [] : offsetsOfRun(t);
  const offsets = later.map((bytes) => alignedOffset(t, b.iadd(within, b.int(bytes))));
  const results = later.map((): Variable => b.variable(b.zero));
  const aligned = alignedOffset(t, offset);
  inChosenBank(t, step, (bank) => {
    loadFromBank(t, bank, offset, aligned);
    for (let at = 0; at < results.length; at++) b.write(results[at], t.constants.load(bank, offsets[at]));
  });
  t.loadedAhead = results;
}

/** Compilers load a vector a word at a time. Gives the offsets of the loads that follow with the same bank and index. */
function offsetsOfRun(t: Machine): number[] {
  const { b, i } = t;
  const { code } = t.job;
  const { ra } = i;
  const bank = i.get(Field.Bank);
  const mode = i.get(Field.Mode);
  const belongs = (): boolean =>
    i.mnemonic === Mnemonic.LDC &&
    isUnconditional(i) &&
    i.get(Field.Size) === AccessSize.Bits32 &&
    i.ra === ra &&
    i.get(Field.Bank) === bank &&
    i.get(Field.Mode) === mode;
  if (!belongs()) return [];
  const offsets: number[] = [];
  for (let address = after(b.address); i.rd !== ra && offsets.length < LONGEST_RUN; address = after(address)) {
    if (!code.holds(address) || code.marksAt(address) !== 0) break;
    code.decode(address);
    if (!belongs()) break;
    offsets.push(i.get(Field.ConstantOffset));
  }
  code.decode(b.address);
  return offsets;
}

/** Builds `load` for the bank that lies `step` past the instruction's, or for `BANK_COUNT` if there is none. */
function inChosenBank({ b, i }: Machine, step: Value, load: (bank: number) => void): void {
  const first = i.get(Field.Bank);
  const end = i.get(Field.Mode) === ConstantIndexing.ISL ? LIMITED_BANKS : BANK_COUNT;
  if (b.isConstant(step)) {
    load(first + b.word(step) < end ? first + b.word(step) : BANK_COUNT);
    return;
  }
  const possible = possibleBits(b, step);
  b.beginSwitch(step);
  for (let bank = first; bank < end; bank++) {
    if ((bank - first) & ~possible) continue;
    b.beginCase([bank - first]);
    load(bank);
  }
  b.beginCase([]);
  load(BANK_COUNT);
  b.endSwitch();
}

/** The offset's low bits are ignored, up to the size. */
function alignedOffset({ b, i }: Machine, offset: Value): Value {
  return b.and(offset, b.int(i.get(Field.Size) === AccessSize.Bits64 ? ~7 : ~3));
}

function loadFromBank(t: Machine, bank: number, offset: Value, aligned = alignedOffset(t, offset)): void {
  const { b, i, constants } = t;
  const size: AccessSize = i.get(Field.Size);
  const word = constants.load(bank, aligned);
  t.setResult(size < AccessSize.Bits32 ? narrowPart(t, word, offset, size) : word);
  if (size === AccessSize.Bits64) t.setRegister(i.rd + 1, constants.load(bank, b.iadd(aligned, b.int(4))));
}

// FLAT. An address lies in guest memory, unless `SH_MEM_BASES` puts it in the window on LDS or on scratch.
import type { Value } from "@shaderlift/ir";
import { Coherence, Space } from "@shaderlift/ir/opcodes";
import { Data, Opcode, widthOf } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { atomicFromRegisters } from "../memory/atomics.ts";
import { Place } from "../memory/place.ts";
import { placeInFile } from "../memory/program-counter.ts";

export function translateFlat(t: Machine): void {
  const { b, i } = t;
  const address = t.pair(i.src0, Data.U64);
  const inFile = i.opcode === Opcode.FlatLoad && placeInFile(t, b.low(address));
  if (inFile) {
    t.setWords(i.dst, access(t, inFile));
    return;
  }
  const bases = t.settings.optional("SH_MEM_BASES");
  const inWindow = (base: number): Value => b.equal(b.high(address), b.int(base << 16));
  const inScratch =
    bases !== undefined && t.scratchBytes > 0 && i.opcode !== Opcode.FlatAtomic ? inWindow(bases) : b.false;
  const inLds = bases !== undefined && b.info.sharedBytes > 0 ? inWindow(bases >>> 16) : b.false;
  const places = [
    new Place(
      t,
      Space.Global | (i.glc ? Coherence.Volatile : Coherence.Cached),
      address,
      0,
      b.not(b.or(inScratch, inLds)),
    ),
    new Place(t, Space.Local, b.low(address), 0, inScratch),
    new Place(t, Space.Shared, b.low(address), 0, inLds),
  ];
  // Each place gives zeros in the lanes that it does not serve.
  const results = places.filter(({ inRange }) => inRange !== b.false).map((place) => access(t, place));
  for (let index = 0; index < i.dstCount; index++) {
    t.setWord(
      i.dst + index,
      results.reduce((word, words) => b.or(word, words[index] ?? b.zero), b.zero),
    );
  }
}

function access(t: Machine, place: Place): readonly Value[] {
  const { opcode, src1, definition } = t.i;
  if (opcode === Opcode.FlatLoad) return place.load(definition.element, definition.count);
  if (opcode === Opcode.FlatAtomic) return atomicFromRegisters(t, place);
  place.store(widthOf(definition.element), t.words(src1, definition.count));
  return [];
}

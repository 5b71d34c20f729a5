// The layout of the page table and the fault buffer, and the host's side of both. `global.ts` reads them in a shader.
import { ShaderError } from "../../errors.ts";
import { highWord, joinWords, lowWord } from "../../ops/bits.ts";

/** Guest memory is mapped in pages of this size. */
export const PAGE_BYTES = 4096;

/** The size of the `faults` buffer, which the host fills with zeros before a run. */
export const FAULT_BYTES = 8192;

/**
 * A directory hashes each 4 MiB of the 64-bit address space to a leaf of 1,024 pages. The host picks the multiplier
 * so that nothing collides, and so a lookup has no loop. Every entry is two words.
 */
export enum PageLayout {
  PageShift = 12,
  LeafShift = 22,
  LeafPages = 1024,
  EntryShift = 3,
  /** Set in the low word of a page's host address if it is mapped, and in that of a recorded fault. */
  Present = 1,
  /** Byte offsets. An address's slot is `(high × multiplier >>> shift) ^ (low >>> LeafShift)`. */
  Multiplier = 0,
  Shift = 4,
  /** A leaf in which no page is mapped. */
  EmptyLeaf = 8,
  /** By slot: the high word of the addresses that it serves, and the offset of their leaf. */
  Directory = 8200,
}

/** A run of guest pages that are consecutive on the host too. */
export interface PageMapping {
  /** The guest address and the size are multiples of `PAGE_BYTES`. */
  readonly address: bigint;
  readonly bytes: number;
  /** A multiple of 16: a device address if the profile has those, else an offset in the `pagePool` buffer. */
  readonly host: bigint;
}

const LEAF_WORDS = 2 * PageLayout.LeafPages;
const MULTIPLIERS_TRIED = 64;

/**
 * The contents of the `pageTable` buffer. `spare` is the host address of one more page, which takes the accesses
 * that miss; what it holds never matters. A later mapping replaces an earlier one.
 */
export function buildPageTable(mappings: readonly PageMapping[], spare: bigint): Uint8Array {
  checkMapping({ address: 0n, bytes: PAGE_BYTES, host: spare });
  const empty = Int32Array.from({ length: LEAF_WORDS }, (_, word) => (word & 1 ? highWord(spare) : lowWord(spare)));
  const leaves = fillLeaves(mappings, empty);
  const { multiplier, shift, slots } = placeLeaves([...leaves.keys()]);
  const lastSlot = -1 >>> shift;
  const directory = PageLayout.Directory >> 2;
  const firstLeaf = directory + 2 * (lastSlot + 1);
  const table = new Int32Array(firstLeaf + leaves.size * LEAF_WORDS);
  table[PageLayout.Multiplier >> 2] = multiplier;
  table[PageLayout.Shift >> 2] = shift;
  table.set(empty, PageLayout.EmptyLeaf >> 2);
  for (let slot = 0; slot <= lastSlot; slot++) table[directory + 2 * slot + 1] = PageLayout.EmptyLeaf;
  [...leaves].forEach(([start, leaf], index) => {
    const at = firstLeaf + index * LEAF_WORDS;
    table.set([highWord(start), 4 * at], directory + 2 * slots[index]);
    table.set(leaf, at);
  });
  return new Uint8Array(table.buffer);
}

/**
 * The guest addresses of the pages that a run missed, from the bytes of its `faults` buffer. An invocation reports
 * only its first miss, so a host maps these, restores what the run wrote, and runs again until none is left.
 */
export function readFaults(faults: Uint8Array): bigint[] {
  const view = new DataView(faults.buffer, faults.byteOffset, faults.byteLength);
  const pages: bigint[] = [];
  for (let at = 0; at + 8 <= faults.length; at += 8) {
    const low = view.getInt32(at, true);
    if (low & PageLayout.Present) pages.push(joinWords(low & -PAGE_BYTES, view.getInt32(at + 4, true)));
  }
  return pages;
}

function checkMapping({ address, bytes, host }: PageMapping): void {
  if (address % BigInt(PAGE_BYTES) === 0n && bytes % PAGE_BYTES === 0 && host % 16n === 0n) return;
  const rule = `whole pages of ${PAGE_BYTES} bytes, at a host address that is a multiple of 16`;
  throw new ShaderError("malformed", `the mapping of 0x${address.toString(16)} must be ${rule}`);
}

/** The leaves, by the first guest address that each covers. */
function fillLeaves(mappings: readonly PageMapping[], empty: Int32Array): Map<bigint, Int32Array> {
  const leaves = new Map<bigint, Int32Array>();
  for (const mapping of mappings) {
    checkMapping(mapping);
    for (let offset = 0n; offset < mapping.bytes; offset += BigInt(PAGE_BYTES)) {
      const address = BigInt.asUintN(64, mapping.address + offset);
      const within = BigInt.asUintN(PageLayout.LeafShift, address);
      const leaf = leaves.get(address - within) ?? empty.slice();
      leaves.set(address - within, leaf);
      const at = 2 * (Number(within) >> PageLayout.PageShift);
      leaf[at] = lowWord(mapping.host + offset) | PageLayout.Present;
      leaf[at + 1] = highWord(mapping.host + offset);
    }
  }
  return leaves;
}

/** The smallest directory has a slot for each leaf of one high word, so the high word alone tells a slot's owner. */
function placeLeaves(starts: readonly bigint[]): { multiplier: number; shift: number; slots: number[] } {
  for (let shift: number = PageLayout.LeafShift; ; shift--) {
    for (let attempt = 1; attempt <= MULTIPLIERS_TRIED; attempt++) {
      const multiplier = Math.imul(2 * attempt - 1, 0x9e37_79b1);
      const slots = starts.map((start) => slotOf(start, multiplier, shift));
      if (new Set(slots).size === slots.length) return { multiplier, shift, slots };
    }
  }
}

function slotOf(address: bigint, multiplier: number, shift: number): number {
  const first = Math.imul(highWord(address), multiplier) >>> shift;
  return first ^ (lowWord(address) >>> PageLayout.LeafShift);
}

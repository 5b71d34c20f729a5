// Loads and stores.
import type { Value } from "@shaderlift/ir";
import { Coherence, Compare, Op, Sign, Space, StoreSize, Type } from "@shaderlift/ir/opcodes";
import { AccessSize, Field, LoadCache, Mnemonic, RZ } from "../../isa/index.ts";
import { type Machine, refuse } from "../machine.ts";
import { UNTRACED } from "../pointers.ts";

/** The size of the windows onto shared and local memory, whose addresses wrap within them. */
const WINDOW_BYTES = 1 << 24;

/** Does an instruction's work at an address. `target` is the buffer, in the buffer space. */
export type Access = (t: Machine, space: Space, address: Value, target: number) => void;

export function wordCount(size: AccessSize): number {
  return size <= AccessSize.Bits32 ? 1 : size === AccessSize.Bits64 ? 2 : 4;
}

function storeSize(size: AccessSize): StoreSize {
  if (size >= AccessSize.Bits32) return StoreSize.Word;
  return size <= AccessSize.S8 ? StoreSize.Byte : StoreSize.Short;
}

export function narrowPart(t: Machine, word: Value, address: Value, size: AccessSize): Value {
  const sign = size === AccessSize.S8 || size === AccessSize.S16 ? Sign.Signed : Sign.Unsigned;
  return t.b.narrowPart(word, address, storeSize(size), sign);
}

/** Loads and stores number alike the two policies that go past the nearest cache. */
function coherenceOf(t: Machine, space: Space): Coherence {
  const cache: LoadCache = t.i.get(Field.Cache);
  const bypasses = cache === LoadCache.Global || cache === LoadCache.Volatile;
  return bypasses && space !== Space.Local ? Coherence.Volatile : Coherence.Cached;
}

/** A host faults on a global vector that is not aligned to its size, so the low bits are dropped. */
function vectorAddress({ b }: Machine, space: Space, address: Value, size: AccessSize): Value {
  if (space !== Space.Global || size <= AccessSize.Bits32) return address;
  const mask = -4 * wordCount(size);
  // An aligned displacement stays outside, so that neighbours keep one base.
  const displaced = b.op(address) === Op.IAdd && b.isConstant(b.b(address)) && (b.word(b.b(address)) & ~mask) === 0;
  const base = displaced ? b.a(address) : address;
  const aligned = b.pack(b.and(b.low(base), b.int(mask)), b.high(base));
  return displaced ? b.iadd(aligned, b.b(address)) : aligned;
}

const load: Access = (t, space, address, target) => {
  const { b, i } = t;
  const size: AccessSize = i.get(Field.Size);
  const mode = space | coherenceOf(t, space);
  const rd = i.rd;
  const global = space === Space.Global;
  if (size < AccessSize.Bits32) {
    const word = b.load(mode, b.and(address, b.constant(b.type(address), ~3, global ? -1 : 0)), target);
    t.setRegister(rd, narrowPart(t, word, global ? b.low(address) : address, size));
  } else {
    const words = b.loadWords(mode, vectorAddress(t, space, address, size), wordCount(size), target);
    for (let index = 0; index < words.length; index++) t.setRegister(rd + index, words[index]);
  }
  // No page of a buffer is sparse.
  t.setPredicate(i.get(Field.Pd), b.false);
};

const store: Access = (t, space, address, target) => {
  const { b, i } = t;
  const size: AccessSize = i.get(Field.Size);
  const mode = space | coherenceOf(t, space) | storeSize(size);
  const rb = i.rb;
  const words = [t.register(rb)];
  for (let index = 1; index < wordCount(size); index++) words.push(t.register(rb + index));
  b.storeWords(mode, vectorAddress(t, space, address, size), words, target);
};

/** In the shared or the local space. */
export function windowAddress(t: Machine): Value {
  const { b, i } = t;
  const offset = i.get(Field.Offset);
  return i.ra === RZ ? b.int(offset & (WINDOW_BYTES - 1)) : b.iadd(t.operandA(), b.int(offset));
}

export function requireCompute(t: Machine): void {
  if (t.stage !== "compute") refuse("only compute shaders have shared memory");
}

export function shared(t: Machine): void {
  requireCompute(t);
  (t.i.mnemonic === Mnemonic.LDS ? load : store)(t, Space.Shared, windowAddress(t), 0);
}

export function local(t: Machine): void {
  (t.i.mnemonic === Mnemonic.LDL ? load : store)(t, Space.Local, windowAddress(t), 0);
}

/** At a global address, or with `generic` at one that may also lie in the shared or the local window. */
export function atGlobalAddress(t: Machine, access: Access, generic = false): void {
  const { b, i, buffers } = t;
  const low = t.operandA();
  const wide = i.has(Field.WideAddress);
  const high = wide ? t.register(i.ra + 1) : b.zero;
  const offset = i.get(Field.Offset);
  const descriptor = buffers.descriptorOf(low, high);
  if (descriptor !== UNTRACED) {
    access(t, Space.Buffer, b.iadd(buffers.offsetIn(descriptor, low), b.int(offset)), buffers.buffer(descriptor));
    return;
  }
  let address = b.pack(wide ? low : b.iadd(low, b.int(offset)), high);
  if (wide && offset !== 0) address = b.iadd(address, b.constant(Type.I64, offset, offset >> 31));
  const windows = generic ? t.job.driver.windows : undefined;
  if (windows) {
    beginWindow(t, access, address, Space.Shared, windows.shared);
    beginWindow(t, access, address, Space.Local, windows.local);
  }
  access(t, Space.Global, address, 0);
  if (windows) {
    b.endIf();
    b.endIf();
  }
}

/** Does the access if the address is in a window, and opens the else. */
function beginWindow(t: Machine, access: Access, address: Value, space: Space, baseAt: number): void {
  const { b } = t;
  b.beginIf(isInWindow(t, b.low(address), b.high(address), baseAt));
  access(t, space, b.isub(b.low(address), t.constants.word(0, baseAt)), 0);
  b.beginElse();
}

/** Whether a generic address lies in the window whose base is at an offset of bank 0. */
export function isInWindow({ b, constants }: Machine, low: Value, high: Value, baseAt: number): Value {
  const offset = b.isub(low, constants.word(0, baseAt));
  return b.and(b.equal(high, b.zero), b.icompare(Compare.Lt, offset, b.int(WINDOW_BYTES)));
}

export const ldg = (t: Machine): void => atGlobalAddress(t, load);
export const stg = (t: Machine): void => atGlobalAddress(t, store);
export const ld = (t: Machine): void => atGlobalAddress(t, load, true);
export const st = (t: Machine): void => atGlobalAddress(t, store, true);

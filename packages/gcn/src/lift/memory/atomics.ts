// The guest's atomic operations, as the IR's where it has them and as compare-and-swap loops where it does not.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { AtomicOp, Compare, Mask, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { Atomic, Data, Kind, kindOf, widthOf } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { refuse } from "../refuse.ts";
import { isNegative, signOf } from "../translate/bits.ts";
import type { Place } from "./place.ts";

const NATIVE: Readonly<Partial<Record<Atomic, AtomicOp>>> = {
  [Atomic.Add]: AtomicOp.Add,
  [Atomic.Sub]: AtomicOp.Add,
  [Atomic.Inc]: AtomicOp.Inc,
  [Atomic.Dec]: AtomicOp.Dec,
  [Atomic.Min]: AtomicOp.Min,
  [Atomic.Max]: AtomicOp.Max,
  [Atomic.And]: AtomicOp.And,
  [Atomic.Or]: AtomicOp.Or,
  [Atomic.Xor]: AtomicOp.Xor,
  [Atomic.Swap]: AtomicOp.Exchange,
  [Atomic.CompareSwap]: AtomicOp.CompareSwap,
};

/** Builds one of the IR's atomics. `mode` lacks the space. */
export type Perform = (mode: number, element: Type, value: Value, comparand: Value) => Value;

/** The current instruction's operation, which gives the old value. `extra` is a comparand or a second operand. */
export function applyAtomic(t: Machine, perform: Perform, data: Value, extra: Value): Value {
  const { b } = t;
  const { variant, element } = t.i.definition;
  const bits = b.bitsTypeOf(data);
  const isFloat = kindOf(element) === Kind.Float;
  const type = !isFloat ? bits : element === Data.F64 ? Type.F64 : Type.F32;
  const native = isFloat && variant === Atomic.CompareSwap ? undefined : NATIVE[variant as Atomic];
  if (native !== undefined) {
    const sign = native === AtomicOp.Min || native === AtomicOp.Max ? signOf(element) : Sign.Unsigned;
    return perform(native | sign, type, variant === Atomic.Sub ? b.ineg(data) : data, extra);
  }
  const denormals = t.mode.of(type) & Mask.Denormals;
  return b.retry(
    b.constant(bits, 0),
    (old) =>
      isFloat
        ? b.select(b.fcompare(Compare.Eq, old, extra, denormals, type), data, old)
        : update(b, variant, old, data, extra),
    (value, comparand) => perform(AtomicOp.CompareSwap, bits, value, comparand),
  );
}

function update(b: Builder, operation: Atomic, old: Value, data: Value, extra: Value): Value {
  if (operation === Atomic.Rsub) return b.isub(data, old);
  if (operation === Atomic.Mskor) return b.or(b.and(old, b.not(data)), extra);
  if (operation === Atomic.Wrap)
    return b.select(b.icompare(Compare.Ge, old, data), b.isub(old, data), b.iadd(old, extra));
  const swapped = (word: Value, kept: Value): Value =>
    b.select(isNegative(b, word), b.and(word, b.int(0x7fff_ffff)), kept);
  return b.pack(swapped(b.low(data), b.low(old)), swapped(b.high(data), b.high(old)));
}

/** Gives the words of the old value, which are zeros where the access is out of range. */
export function atomicAt(t: Machine, place: Place, data: Value, extra: Value = NONE): readonly Value[] {
  const { b } = t;
  const wide = b.bitsTypeOf(data) === Type.I64;
  if (place.space === Space.Local) refuse("an atomic on scratch memory is not translated");
  const perform: Perform = (mode, element, value, comparand) =>
    b.atomic(place.space | mode, element, place.at(0, wide ? 8 : 4), value, comparand, place.target);
  return t.where(place.writers, wide ? 2 : 1, () => {
    const old = applyAtomic(t, perform, data, extra);
    return wide ? [b.low(old), b.high(old)] : [old];
  });
}

/** A buffer or flat atomic, whose comparand follows its data. */
export function atomicFromRegisters(t: Machine, place: Place): readonly Value[] {
  const { src1, definition } = t.i;
  const { element, variant } = definition;
  const wide = widthOf(element) === 64;
  const read = (register: number): Value => (wide ? t.pair(register, element) : t.word(register));
  return atomicAt(t, place, read(src1), variant === Atomic.CompareSwap ? read(src1 + (wide ? 2 : 1)) : NONE);
}

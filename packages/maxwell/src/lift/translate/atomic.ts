// Atomic operations on global and shared memory.
import { NONE, type Value } from "@shaderlift/ir";
import { AtomicOp, Denormals, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { AtomicOperation, AtomicType, Field, Mnemonic, SharedAtomicType, SwapOperands } from "../../isa/index.ts";
import { type Machine, refuse } from "../machine.ts";
import { bit } from "./common.ts";
import { type Access, atGlobalAddress, requireCompute, windowAddress } from "./memory.ts";

/** By `AtomicOperation`. */
const OPERATIONS = [
  AtomicOp.Add,
  AtomicOp.Min,
  AtomicOp.Max,
  AtomicOp.Inc,
  AtomicOp.Dec,
  AtomicOp.And,
  AtomicOp.Or,
  AtomicOp.Xor,
  AtomicOp.Exchange,
];

const SHARED_TYPES: Readonly<Record<SharedAtomicType, AtomicType>> = {
  [SharedAtomicType.U32]: AtomicType.U32,
  [SharedAtomicType.S32]: AtomicType.S32,
  [SharedAtomicType.U64]: AtomicType.U64,
  [SharedAtomicType.S64]: AtomicType.S64,
};

export function isWideAtomic(type: AtomicType): boolean {
  return type === AtomicType.U64 || type === AtomicType.S64 || type === AtomicType.SD64;
}

/** The type that an atomic computes in. */
export function elementOf(type: AtomicType, operation: AtomicOperation): Type {
  if (isWideAtomic(type)) return Type.I64;
  if (operation > AtomicOperation.Max) return Type.I32;
  return type === AtomicType.F32 ? Type.F32 : type === AtomicType.F16x2 ? Type.F16 : Type.I32;
}

/** The IR's operation, sign and denormal mode. */
export function atomicMode(type: AtomicType, operation: AtomicOperation): number {
  if (operation >= AtomicOperation.CompareSwap) return AtomicOp.CompareSwap;
  if (operation === AtomicOperation.SafeAdd) refuse("SAFEADD serves the hardware's work queues, which a host lacks");
  const element = elementOf(type, operation);
  if (element === Type.F32 || element === Type.F16) return OPERATIONS[operation] | Denormals.Flush;
  const ordered = operation === AtomicOperation.Min || operation === AtomicOperation.Max;
  return OPERATIONS[operation] | (ordered && (type === AtomicType.S32 || type === AtomicType.S64) ? Sign.Signed : 0);
}

/** In global memory, an operation that the unit lacks for a type leaves the value as it was. */
function isInert(type: AtomicType, operation: AtomicOperation): boolean {
  switch (operation) {
    case AtomicOperation.Add:
      return type === AtomicType.S64;
    case AtomicOperation.Min:
    case AtomicOperation.Max:
      return type === AtomicType.F32;
    case AtomicOperation.Increment:
    case AtomicOperation.Decrement:
      return type !== AtomicType.U32;
    default:
      return operation <= AtomicOperation.Xor && type > AtomicType.U64;
  }
}

const atomic: Access = (t, space, address, target) => {
  const { b, i } = t;
  const type =
    i.mnemonic === Mnemonic.ATOMS ? SHARED_TYPES[i.get(Field.SharedType) as SharedAtomicType] : i.get(Field.Type);
  const inert = space !== Space.Shared && isInert(type, i.get(Field.Mode));
  const operation: AtomicOperation = inert ? AtomicOperation.Or : i.get(Field.Mode);
  const wide = isWideAtomic(type);
  const rb = i.rb;
  let value = wide ? t.pair(rb) : t.register(rb);
  if (inert) value = b.constant(b.type(value), 0);
  let comparand: Value = NONE;
  if (operation >= AtomicOperation.CompareSwap) {
    const operands: SwapOperands = i.get(Field.SwapOperands);
    const zero = b.constant(b.type(value), 0);
    comparand = operands === SwapOperands.ValueOnly ? zero : value;
    if (operands === SwapOperands.CompareOnly) value = zero;
    else if (operands === SwapOperands.CompareThenValue) value = wide ? t.pair(rb + 2) : t.register(rb + 1);
  }
  const old = b.atomic(
    space | atomicMode(type, operation),
    elementOf(type, operation),
    address,
    value,
    comparand,
    target,
  );
  // .CAST tells whether it stored.
  t.setAnyResult(operation > AtomicOperation.CompareSwap ? bit(b, b.equal(old, comparand)) : old);
  t.setPredicate(i.get(Field.Pd), b.false);
};

/** ATOM and RED. */
export function globalAtomic(t: Machine): void {
  atGlobalAddress(t, atomic);
}

export function sharedAtomic(t: Machine): void {
  requireCompute(t);
  atomic(t, Space.Shared, windowAddress(t), 0);
}

import { NONE, type Value } from "@shaderlift/ir";
import { AtomicOp, Coherence, Compare, Denormals, Sign, Space, StoreSize, Type } from "@shaderlift/ir/opcodes";
import { typeOfSuffix } from "./arithmetic.ts";
import { GARBAGE, type Machine } from "./machine.ts";
import { demand, parseIndexed, type Statement } from "./syntax.ts";

const ATOMICS: Record<string, AtomicOp> = {
  ADD: AtomicOp.Add,
  MIN: AtomicOp.Min,
  MAX: AtomicOp.Max,
  IWRAP: AtomicOp.Inc,
  DWRAP: AtomicOp.Dec,
  AND: AtomicOp.And,
  OR: AtomicOp.Or,
  XOR: AtomicOp.Xor,
  EXCH: AtomicOp.Exchange,
  CSWAP: AtomicOp.CompareSwap,
};

/** By type, the atomics that the driver gets right. */
const AVAILABLE: Record<string, RegExp> = {
  U32: /./,
  S32: /^(?!.WRAP)/,
  U64: /^(?!.WRAP)/,
  S64: /^(?!.WRAP)/,
  F32: /^(ADD|EXCH)$/,
};

const SIZES: Record<string, StoreSize> = { U8: StoreSize.Byte, U16: StoreSize.Short, U32: StoreSize.Word };

interface Place {
  readonly space: Space;
  readonly address: Value;
  readonly target: number;
}

export interface AtomicCall {
  readonly mode: number;
  readonly element: Type;
  readonly value: Value;
  readonly comparand: Value;
}

export function accessMemory(m: Machine, statement: Statement): void {
  const { b } = m;
  const { name, suffixes, operands } = statement;
  const last = operands[operands.length - 1];
  if (name === "LDC") {
    const [buffer = "", offset = ""] = parseIndexed(last) ?? [];
    deliver(m, statement, m.constant(m.buffer(buffer, "CBUFFER"), m.index(offset)));
    return;
  }
  const { space, address, target } = /^(LOAD|STORE|ATOM)$/.test(name) ? pointee(m, last) : element(m, name, last);
  const coherence = suffixes.includes("VOL") ? Coherence.Volatile : Coherence.Cached;
  if (name.startsWith("ST"))
    b.store(space | coherence | SIZES[suffixes[0]], address, m.read(operands[0], Type.I32), target);
  else if (name.startsWith("L")) deliver(m, statement, b.load(space | coherence, address, target));
  else
    atomic(m, statement, (call) =>
      b.atomic(space | call.mode, call.element, address, call.value, call.comparand, target),
    );
}

export function atomic(m: Machine, statement: Statement, run: (call: AtomicCall) => Value): void {
  const [operation, suffix] = statement.suffixes;
  const [, source] = statement.operands;
  demand(AVAILABLE[suffix]?.test(operation), `there is no atomic ${operation} on ${suffix}`);
  const type = typeOfSuffix(suffix);
  const [x, y] = [0, 1].map((at) => (at === 0 || operation === "CSWAP" ? m.read(source, type, at) : NONE));
  const old = run({
    mode: ATOMICS[operation] | (suffix.startsWith("S") ? Sign.Signed : 0) | (suffix === "F32" ? Denormals.Flush : 0),
    element: type,
    value: y === NONE ? x : y,
    comparand: y === NONE ? NONE : x,
  });
  // Only `.x` is written.
  m.write(statement, (at) => (at === 0 ? old : undefined));
}

/** A load of one word fills `.x`, and any other component with zero. */
function deliver(m: Machine, statement: Statement, word: Value): void {
  demand(statement.suffixes[0] === "U32", "the model loads only words");
  m.write(statement, (at) => (at === 0 ? word : m.b.zero));
}

function element(m: Machine, instruction: string, text: string): Place {
  const [name = "", offset = ""] = parseIndexed(text) ?? [];
  const address = m.index(offset);
  if (instruction.endsWith("B")) return { space: Space.Buffer, address, target: m.buffer(name, "STORAGE") };
  demand(m.header.names.get(name)?.keyword === "SHARED", `${name} is not shared memory`);
  return { space: Space.Shared, address, target: 0 };
}

/** Nothing checks a pointer. One past its buffer would reach something else, so here it spoils the first word. */
function pointee(m: Machine, text: string): Place {
  const { b } = m;
  const address = m.read(text, Type.I64);
  const binding = m.pointers.get(text);
  if (!binding) return { space: Space.Device, address, target: 0 };
  const target = m.reflection.buffers.indexOf(binding);
  const inside = b.icompare(Compare.Lt, address, b.pack(b.bufferSize(target), b.zero));
  if (binding.written) {
    b.beginIf(b.not(inside));
    b.store(Space.Buffer, b.zero, b.int(GARBAGE), target);
    b.endIf();
  }
  return { space: Space.Buffer, address: b.select(inside, b.low(address), b.zero), target };
}

// Turns what reflection says of buffers into bytes. Every host binds its buffers through this.
import {
  type BufferBinding,
  evaluateOrigin,
  type GuestState,
  joinWords,
  type Origin,
  type Reflection,
  ShaderError,
  STORAGE_ALIGNMENT,
} from "@shaderlift/ir";
import { formatAddress, MAX_BYTES } from "../job/fields.ts";
import type { GuestMemory } from "./memory.ts";

/** One host buffer. The host uploads `bytes`, and if it is `written` copies the result back into them. */
export interface Allocation {
  readonly bytes: Uint8Array;
  written: boolean;
}

/** What one binding sees. Its size may be 0. */
export interface BufferRange {
  readonly allocation: Allocation;
  readonly offset: number;
  readonly size: number;
}

export interface BoundBuffers {
  readonly allocations: readonly Allocation[];
  /** For each stage, in the order of its `reflection.buffers`. */
  readonly ranges: readonly (readonly BufferRange[])[];
  /** Carries what was written back to guest memory. */
  commit(): void;
}

export interface ReflectedStage {
  readonly reflection: Reflection;
  readonly state: GuestState;
}

/** A stretch of guest memory. */
interface Span {
  readonly address: bigint;
  size: number;
}

/** Storage bindings that overlap in guest memory share an allocation, so each sees what the others write. */
export function bindBuffers(stages: readonly ReflectedStage[], memory: GuestMemory): BoundBuffers {
  const spans = new Map<BufferBinding, Span>();
  for (const { reflection, state } of stages) {
    for (const binding of reflection.buffers) {
      const { source } = binding.resource;
      if (source.kind !== "memory") continue;
      const address = joinWords(evaluate(source.low, state), evaluate(source.high, state));
      // Descriptors often claim far more than is mapped.
      spans.set(binding, { address, size: memory.mappedExtent(address, evaluate(source.size, state) >>> 0) });
    }
  }
  const shareable = [...spans].filter(([binding, span]) => isShareable(binding, span)).map(([, span]) => span);
  const shared = mergeSpans(shareable).map(({ address, size }) => ({
    address,
    bytes: memory.read(address, size),
    written: false,
  }));

  const bind = (binding: BufferBinding, state: GuestState): BufferRange => {
    const span = spans.get(binding);
    if (!span || !isShareable(binding, span)) return privateRange(binding, contentsOf(binding, state, memory, span));
    const allocation = shared.findLast(({ address }) => address <= span.address) ?? shared[0];
    allocation.written ||= binding.written;
    return { allocation, offset: Number(span.address - allocation.address), size: span.size };
  };
  const ranges = stages.map(({ reflection, state }) => reflection.buffers.map((binding) => bind(binding, state)));
  return {
    allocations: [...new Set(ranges.flat().map(({ allocation }) => allocation))],
    ranges,
    commit() {
      for (const { address, bytes, written } of shared) if (written) memory.write(address, bytes);
    },
  };
}

/** The word that an origin stands for. */
export function evaluate(origin: Origin, state: GuestState): number {
  const word = evaluateOrigin(origin, state);
  if (word !== undefined) return word;
  throw new ShaderError("missing-state", `the job lacks the guest state behind ${JSON.stringify(origin)}`);
}

function isShareable({ resource, written }: BufferBinding, { address, size }: Span): boolean {
  if (resource.binding !== "storage" || size === 0) return false;
  if (address % BigInt(STORAGE_ALIGNMENT) === 0n) return true;
  if (!written) return false;
  throw new ShaderError("unsupported", `the written buffer at ${formatAddress(address)} is not aligned`);
}

/** The fewest spans that cover these, in ascending order. */
function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { address, size } of spans.toSorted((a, b) => Number(a.address - b.address))) {
    const last = merged.at(-1);
    const offset = last ? Number(address - last.address) : 0;
    if (last && offset < last.size) last.size = Math.max(last.size, offset + size);
    else merged.push({ address, size });
  }
  for (const { size } of merged) checkSize(size);
  return merged;
}

function checkSize(size: number): number {
  if (size > MAX_BYTES) throw new ShaderError("limit", `a buffer spans more than ${MAX_BYTES} bytes of guest memory`);
  return size;
}

function contentsOf(binding: BufferBinding, state: GuestState, memory: GuestMemory, span?: Span): Uint8Array {
  const { source } = binding.resource;
  if (span) return memory.read(span.address, checkSize(Math.min(span.size, binding.minBytes || span.size)));
  if (source.kind === "state") return state.block(source.block) ?? new Uint8Array();
  if (source.kind === "data") return new Uint8Array(Int32Array.from(source.words).buffer);
  throw new ShaderError("unsupported", `buffers of the kind ${source.kind} cannot be bound`);
}

function privateRange({ minBytes, written }: BufferBinding, contents: Uint8Array): BufferRange {
  const bytes = minBytes ? new Uint8Array(minBytes) : contents;
  if (minBytes) bytes.set(contents.subarray(0, minBytes));
  return { allocation: { bytes, written }, offset: 0, size: bytes.length };
}

import { ShaderError } from "@shaderlift/ir";
import { MAX_BYTES } from "../job/fields.ts";
import type { MemoryRegion } from "./memory.ts";

/** One host buffer. The host uploads `bytes`, and if it is `written` copies the result back into them. */
export interface Allocation {
  readonly bytes: Uint8Array;
  written: boolean;
}

/** Part of an allocation. Its size may be 0. */
export interface BufferRange {
  readonly allocation: Allocation;
  readonly offset: number;
  readonly size: number;
}

/** A stretch of guest memory. */
export interface Span {
  readonly address: bigint;
  readonly size: number;
}

export interface PlacedSpan extends Span, BufferRange {}

export function bytesOf({ allocation, offset, size }: BufferRange): Uint8Array {
  return allocation.bytes.subarray(offset, offset + size);
}

/** Copies back what a driver returned for each buffer. It returns nothing for one that was not written. */
export function copyBack(
  into: readonly Pick<Allocation, "bytes">[],
  contents: readonly (Uint8Array | undefined)[],
): void {
  for (const [at, { bytes }] of into.entries()) bytes.set(contents[at] ?? []);
}

export function spanOfRegion({ address, bytes }: MemoryRegion): Span {
  return { address, size: bytes.length };
}

/** The fewest spans that cover these, in ascending order. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: { address: bigint; size: number }[] = [];
  for (const { address, size } of spans.toSorted((a, b) => Number(a.address - b.address))) {
    const last = merged.at(-1);
    const offset = last ? Number(address - last.address) : 0;
    if (last && offset < last.size) last.size = Math.max(last.size, offset + size);
    else merged.push({ address, size });
  }
  return merged;
}

export function checkSize(size: number): number {
  if (size > MAX_BYTES) throw new ShaderError("limit", `a buffer spans more than ${MAX_BYTES} bytes of guest memory`);
  return size;
}

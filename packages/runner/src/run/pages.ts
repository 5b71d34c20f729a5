import { type BufferSource, buildPageTable, FAULT_BYTES, PAGE_BYTES, readFaults } from "@shaderlift/ir";
import { type Allocation, checkSize, mergeSpans, type PlacedSpan, type Span, spanOfRegion } from "./allocation.ts";
import type { MemoryRegion } from "./memory.ts";

/** Guest pages laid out in one allocation, with the page table that leads to them. */
export class PagePool {
  /** The spare page, then the spans. */
  readonly pool: Allocation;
  /** Whole pages, in ascending order. */
  readonly placed: readonly PlacedSpan[];
  private readonly table: Allocation;
  private readonly faults: Allocation = { bytes: new Uint8Array(FAULT_BYTES), written: true };

  constructor(spans: readonly Span[]) {
    const merged = mergeSpans(spans.map(wholePages));
    const size = merged.reduce((total, span) => total + span.size, PAGE_BYTES);
    this.pool = { bytes: new Uint8Array(checkSize(size)), written: true };
    let end = PAGE_BYTES;
    this.placed = merged.map((span) => {
      end += span.size;
      return { ...span, allocation: this.pool, offset: end - span.size };
    });
    this.table = { bytes: this.tableAt(0n), written: false };
  }

  allocationOf(kind: BufferSource["kind"]): Allocation | undefined {
    if (kind === "pageTable") return this.table;
    if (kind === "pagePool") return this.pool;
    return kind === "faults" ? this.faults : undefined;
  }

  /** For a profile with device addresses: says where the host put the pool. Call it before uploading the table. */
  locate(poolAddress: bigint): void {
    this.table.bytes.set(this.tableAt(poolAddress));
  }

  /** After a run: which of the regions that were left out it needs. */
  regionsToMap(absent: readonly MemoryRegion[]): readonly MemoryRegion[] {
    const missed = readFaults(this.faults.bytes);
    const wanted = absent.filter((region) => {
      const { address, size } = wholePages(spanOfRegion(region));
      return missed.some((page) => page >= address && page < address + BigInt(size));
    });
    // An invocation reports only its first miss, so one outside all regions may hide others.
    return missed.length > 0 && wanted.length === 0 ? absent : wanted;
  }

  private tableAt(base: bigint): Uint8Array {
    const mappings = this.placed.map(({ address, size, offset }) => ({
      address,
      bytes: size,
      host: base + BigInt(offset),
    }));
    return buildPageTable(mappings, base);
  }
}

function wholePages({ address, size }: Span): Span {
  const before = address % BigInt(PAGE_BYTES);
  return { address: address - before, size: Math.ceil((Number(before) + size) / PAGE_BYTES) * PAGE_BYTES };
}

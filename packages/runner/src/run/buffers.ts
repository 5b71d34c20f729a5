// Turns what reflection says of buffers into bytes. Every host binds its buffers through this.
import {
  type BufferBinding,
  evaluateOrigin,
  type GuestState,
  type Origin,
  type Reflection,
  ShaderError,
  STORAGE_ALIGNMENT,
} from "@shaderlift/ir";
import { joinWords } from "@shaderlift/ir/numbers";
import { formatAddress } from "../job/fields.ts";
import {
  type Allocation,
  type BufferRange,
  bytesOf,
  checkSize,
  mergeSpans,
  type PlacedSpan,
  type Span,
  spanOfRegion,
} from "./allocation.ts";
import type { GuestMemory, MemoryRegion } from "./memory.ts";
import { PagePool } from "./pages.ts";

/** The bytes that a host binds for one run. */
export interface BoundBuffers {
  readonly allocations: readonly Allocation[];
  /** For each stage, in the order of its `reflection.buffers`. */
  readonly ranges: readonly (readonly BufferRange[])[];
  /** The guest memory that the allocations stand in for until `commit`. */
  readonly placed: readonly PlacedSpan[];
  /** If any stage reaches guest memory through the page table. */
  readonly pages?: PagePool;
  /** Carries what was written back to guest memory and state. */
  commit(): void;
}

export interface ReflectedStage {
  readonly reflection: Reflection;
  readonly state: GuestState;
}

/** What a host asks of the layout of its buffers. */
export interface BindOptions {
  /** The guest memory to put in the page table, besides what is bound. By default, all. */
  readonly resident?: readonly MemoryRegion[];
  /** What the host asks of a storage binding's offset. */
  readonly alignment?: number;
  /** The workgroups of a dispatch along each axis. */
  readonly groups?: readonly number[];
}

/**
 * Storage bindings that overlap in guest memory share an allocation, so each sees what the others write.
 * With a page table, they all lie in its pool. Guest state stays as it is until `commit`.
 */
export function bindBuffers(
  stages: readonly ReflectedStage[],
  memory: GuestMemory,
  { resident = memory.regions, alignment = STORAGE_ALIGNMENT, groups = [] }: BindOptions = {},
): BoundBuffers {
  const bindings = stages.flatMap(({ reflection, state }) =>
    reflection.buffers.map((binding) => ({ binding, span: spanOf(binding, state, memory) })),
  );
  const spans = new Map(bindings.map(({ binding, span }) => [binding, span]));
  const shareable = bindings.flatMap(({ binding, span }) => (span && isShared(binding, span, alignment) ? span : []));
  const paged = bindings.some(({ binding }) => binding.resource.source.kind === "pageTable");
  const pages = paged ? new PagePool([...shareable, ...resident.map(spanOfRegion)]) : undefined;
  const placed = pages?.placed ?? mergeSpans(shareable).map(inOwnAllocation);
  for (const place of placed) memory.readInto(place.address, bytesOf(place));

  const blocks = new Map<Uint8Array, Allocation>();
  const bind = (binding: BufferBinding, state: GuestState): BufferRange => {
    const { resource, written, minBytes } = binding;
    const span = spans.get(binding);
    if (span && isShared(binding, span, alignment)) {
      const { address, allocation, offset } = placed.findLast((place) => place.address <= span.address) ?? placed[0];
      allocation.written ||= written;
      return { allocation, offset: offset + Number(span.address - address), size: span.size };
    }
    if (resource.source.kind === "groupMemory") {
      const size = groups.reduce((product, count) => product * count, resource.source.bytesPerGroup);
      return whole({ bytes: new Uint8Array(checkSize(size)), written });
    }
    const special = pages?.allocationOf(resource.source.kind);
    if (special) return whole(special);
    const contents = contentsOf(binding, state, memory, span);
    const bytes = new Uint8Array(minBytes || contents.length);
    bytes.set(contents.subarray(0, bytes.length));
    const allocation = blocks.get(contents) ?? { bytes, written };
    if (written) blocks.set(contents, allocation);
    return whole(minBytes ? { bytes, written } : allocation);
  };
  const ranges = stages.map(({ reflection, state }) => reflection.buffers.map((binding) => bind(binding, state)));
  return {
    allocations: [...new Set([...ranges.flat().map(({ allocation }) => allocation), ...(pages ? [pages.pool] : [])])],
    ranges,
    placed,
    pages,
    commit() {
      for (const place of placed) if (place.allocation.written) memory.write(place.address, bytesOf(place));
      for (const [block, { bytes }] of blocks) block.set(bytes);
    },
  };
}

export interface PagingOptions extends Pick<BindOptions, "alignment" | "groups"> {
  /** Regions go into the page table ahead of the run while they fit in this. The others wait for a miss. */
  readonly residentBytes?: number;
}

/**
 * Binds the buffers, calls `attempt` and commits. After a run that missed pages, it maps the regions that hold them
 * and starts over, so `attempt` must change nothing but the allocations.
 */
export async function withBuffers<Result>(
  stages: readonly ReflectedStage[],
  memory: GuestMemory,
  { alignment, groups, residentBytes = 2 ** 28 }: PagingOptions,
  attempt: (buffers: BoundBuffers) => Promise<Result>,
): Promise<Result> {
  // A miss reads zeros, on which a shader may loop for ever, so it is safer to map early.
  let total = 0;
  const resident = memory.regions.filter(({ bytes }) => {
    total += bytes.length;
    return total <= residentBytes;
  });
  for (;;) {
    const buffers = bindBuffers(stages, memory, { alignment, groups, resident });
    const result = await attempt(buffers);
    const absent = memory.regions.filter((region) => !resident.includes(region));
    const more = buffers.pages?.regionsToMap(absent) ?? [];
    resident.push(...more);
    if (more.length > 0) continue;
    buffers.commit();
    return result;
  }
}

/** The word that an origin stands for. */
export function evaluate(origin: Origin, state: GuestState): number {
  const word = evaluateOrigin(origin, state);
  if (word !== undefined) return word;
  throw new ShaderError("missing-state", `the job lacks the guest state behind ${JSON.stringify(origin)}`);
}

function spanOf(
  { resource: { source }, minBytes }: BufferBinding,
  state: GuestState,
  memory: GuestMemory,
): Span | undefined {
  if (source.kind !== "memory") return undefined;
  const address = joinWords(evaluate(source.low, state), evaluate(source.high, state));
  const size = evaluate(source.size, state) >>> 0;
  // Descriptors often claim far more than is mapped.
  return { address, size: checkSize(memory.mappedExtent(address, Math.min(size, minBytes || size))) };
}

function isShared({ resource, written }: BufferBinding, { address, size }: Span, alignment: number): boolean {
  if (resource.binding !== "storage" || size === 0) return false;
  if (address % BigInt(alignment) === 0n) return true;
  if (!written) return false;
  const rule = `a multiple of ${alignment}`;
  throw new ShaderError("unsupported", `the address of the written buffer at ${formatAddress(address)} is not ${rule}`);
}

function inOwnAllocation(span: Span): PlacedSpan {
  return { ...span, allocation: { bytes: new Uint8Array(checkSize(span.size)), written: false }, offset: 0 };
}

function contentsOf(binding: BufferBinding, state: GuestState, memory: GuestMemory, span?: Span): Uint8Array {
  const { source } = binding.resource;
  if (span) return memory.read(span.address, span.size);
  if (source.kind === "data") return new Uint8Array(Int32Array.from(source.words).buffer);
  return (source.kind === "state" && state.block(source.block)) || new Uint8Array();
}

function whole(allocation: Allocation): BufferRange {
  return { allocation, offset: 0, size: allocation.bytes.length };
}

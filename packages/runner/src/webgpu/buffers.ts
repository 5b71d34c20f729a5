import type { WgslModule } from "@shaderlift/wgsl";
import type { Allocation, BufferRange } from "../run/allocation.ts";
import type { BindingPlan, BufferPlan } from "./plan.ts";

/** A buffer that the shader may write, and how its contents go back to the allocations that it stands for. */
export interface Written {
  readonly buffer: BufferPlan;
  restore(bytes: Uint8Array): void;
}

/** WebGPU lets no buffer be bound twice in one pass if either binding writes, and binds no empty range. */
export function needsBundles(ranges: readonly BufferRange[]): boolean {
  const written = ranges.filter(({ allocation }) => allocation.written);
  return (
    written.some(({ size }) => size < 4) || new Set(written.map(({ allocation }) => allocation)).size < written.length
  );
}

/** Binds one stage's buffers, and adds to `written`. */
export function planBuffers(
  { reflection, bundleLayout }: WgslModule,
  ranges: readonly BufferRange[],
  written: Written[],
): BindingPlan[] {
  const { buffers } = reflection;
  const places = new Uint32Array(4 * buffers.length);
  const bindings = [...new Set(buffers.map(({ index }) => index))].map((index): BindingPlan => {
    const members = [...buffers.keys()].filter((at) => buffers[at].index === index);
    const { resource } = buffers[members[0]];
    const writes = members.some((at) => buffers[at].written);
    const type = resource.binding === "uniform" ? "uniform" : writes ? "storage" : "read-only-storage";
    const layout = { binding: index, buffer: { type } } as const;
    if (bundleLayout !== undefined && resource.binding === "storage") {
      const bundle = new Bundle(members.map((at) => ranges[at].allocation));
      for (const at of members)
        places.set([(bundle.start(ranges[at].allocation) + ranges[at].offset) >> 2, ranges[at].size >> 2], 4 * at);
      if (writes) written.push(bundle);
      return { layout, resource: whole(bundle.buffer) };
    }
    const { allocation, offset, size } = ranges[members[0]];
    // A word of zeros reads like an empty range.
    if (size < 4) return { layout, resource: whole({ bytes: new Uint8Array(4) }) };
    if (writes) written.push({ buffer: allocation, restore: (bytes) => allocation.bytes.set(bytes) });
    return { layout, resource: { buffer: allocation, offset, size: size & ~3 } };
  });
  if (bundleLayout === undefined) return bindings;
  const resource = whole({ bytes: new Uint8Array(places.buffer) });
  return [...bindings, { layout: { binding: bundleLayout, buffer: { type: "uniform" } }, resource }];
}

function whole(buffer: BufferPlan): BindingPlan["resource"] {
  return { buffer, offset: 0, size: buffer.bytes.length };
}

/** Allocations end to end in one buffer. */
class Bundle implements Written {
  readonly buffer: BufferPlan;
  private readonly starts = new Map<Allocation, number>();

  constructor(allocations: readonly Allocation[]) {
    let end = 0;
    for (const allocation of new Set(allocations)) {
      this.starts.set(allocation, end);
      end += (allocation.bytes.length + 3) & ~3;
    }
    this.buffer = { bytes: new Uint8Array(Math.max(end, 4)) };
    for (const [{ bytes }, start] of this.starts) this.buffer.bytes.set(bytes, start);
  }

  start(allocation: Allocation): number {
    return this.starts.get(allocation) ?? 0;
  }

  restore(contents: Uint8Array): void {
    for (const [{ bytes, written }, start] of this.starts)
      if (written) bytes.set(contents.subarray(start, start + bytes.length));
  }
}

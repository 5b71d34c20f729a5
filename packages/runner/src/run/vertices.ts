import { ShaderError } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { MAX_BYTES } from "../job/fields.ts";
import type { Draw } from "../job/schema.ts";
import type { GuestMemory } from "./memory.ts";
import type { StageWork } from "./workload.ts";

/** The vertex indices of a draw, or `undefined` if they count from 0. */
export function readIndices({ indices, indexOffset, vertexCount }: Draw, memory: GuestMemory): Uint32Array | undefined {
  if (!indices) return indexOffset ? Uint32Array.from({ length: vertexCount }, (_, at) => at + indexOffset) : undefined;
  const size = indices.bits / 8;
  // Endian mode 1 swaps the bytes of each half, 2 all four bytes, and 3 the halves: each flips bits of a byte's place.
  const flip = [0, 1, 3, 2][indices.endian] & (size - 1);
  const bytes = memory.read(indices.address, vertexCount * size).map((_, at, stored) => stored[at ^ flip]);
  return Uint32Array.from(new (size === 2 ? Uint16Array : Uint32Array)(bytes.buffer), (index) => index + indexOffset);
}

/** Data for every location that the vertex stage reads. What the job leaves out is zero. */
export function readAttributes(stage: StageWork, vertexCount: number, indices?: Uint32Array): Map<number, Uint8Array> {
  const size = 16 * (indices ? indices.reduce((most, index) => Math.max(most, index + 1), 0) : vertexCount);
  const slots = stage.program.uses.inputSlots.filter((slot) => slot >= Slot.Generic);
  const locations = [...new Set(slots.map((slot) => (slot - Slot.Generic) >> 2))];
  if (size * locations.length > MAX_BYTES) {
    throw new ShaderError("limit", `the vertex attributes take more than ${MAX_BYTES} bytes`);
  }
  return new Map(
    locations.map((location) => {
      const data = new Uint8Array(size);
      data.set(stage.attributes?.get(location)?.subarray(0, size) ?? []);
      return [location, data];
    }),
  );
}

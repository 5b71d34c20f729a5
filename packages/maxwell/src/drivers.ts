import type { Stage } from "@shaderlift/ir";

/** A guest driver whose layout of constant buffers is built in. */
export type DriverName = "cuda" | "deko3d" | "nvn";

/** Where a guest driver keeps things in constant buffers. */
export interface DriverAbi {
  /** The bank whose words the slot of a bound texture or surface instruction counts. */
  readonly handleBank: number;
  /** Descriptors of 16 bytes each: a 64-bit address, then a size in bytes. */
  readonly storageBuffers?: {
    readonly bank: number;
    readonly count: number;
    readonly offsets: Readonly<Record<Stage, number>>;
  };
  /** Offsets in bank 0 of the bases of the shared and local windows in generic addresses. */
  readonly windows?: { readonly shared: number; readonly local: number };
  /** The offset in bank 0 of the first stack pointer, which is the top of local memory. */
  readonly stackPointer?: number;
}

/** Where each driver keeps its handles and descriptors. */
export const DRIVERS: Readonly<Record<DriverName, DriverAbi>> = {
  cuda: { handleBank: 0, windows: { shared: 0, local: 4 }, stackPointer: 0x20 },
  deko3d: {
    handleBank: 0,
    storageBuffers: {
      bank: 0,
      count: 16,
      offsets: { vertex: 0xb0, tessControl: 0x250, tessEval: 0x3f0, geometry: 0x590, fragment: 0x730, compute: 0x140 },
    },
  },
  nvn: {
    handleBank: 2,
    storageBuffers: {
      bank: 0,
      count: 16,
      offsets: { vertex: 0x110, tessControl: 0x210, tessEval: 0x310, geometry: 0x410, fragment: 0x510, compute: 0x310 },
    },
  },
};

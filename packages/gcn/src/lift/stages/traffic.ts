import type { Value } from "@shaderlift/ir";

/** How a stage's LDS and ring accesses become inputs and outputs. Addresses count bytes, and are whole words. */
export interface Traffic {
  readLds?(address: Value): Value;
  writeLds?(address: Value, value: Value): void;
  /** Both are offered each plain buffer access, and decline one that is to no ring. */
  readRing?(offset: Value, scalarOffset: Value, count: number): Value[] | undefined;
  writeRing?(offset: Value, scalarOffset: Value, words: readonly Value[]): boolean;
  emitVertex?(): void;
  betweenBlocks?(): void;
}

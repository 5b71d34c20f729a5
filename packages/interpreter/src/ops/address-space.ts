import { highWord, lowWord } from "@shaderlift/ir/numbers";
import type { MemoryRegion } from "../bindings.ts";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Where an access falls. Bytes outside the view read as zero and are not written. */
export class Place {
  view: DataView = new DataView(new ArrayBuffer(0));
  offset = 0;

  holds(bytes: number): boolean {
    return this.offset >= 0 && this.offset + bytes <= this.view.byteLength;
  }

  loadWord(): number {
    if (this.holds(4)) return this.view.getInt32(this.offset, true);
    let word = 0;
    for (let byte = 0; byte < 4; byte++) {
      const at = this.offset + byte;
      if (at >= 0 && at < this.view.byteLength) word |= this.view.getUint8(at) << (8 * byte);
    }
    return word;
  }

  store(word: number, bytes: number): void {
    if (bytes === 4 && this.holds(4)) {
      this.view.setInt32(this.offset, word, true);
      return;
    }
    for (let byte = 0; byte < bytes; byte++) {
      const at = this.offset + byte;
      if (at >= 0 && at < this.view.byteLength) this.view.setUint8(at, word >> (8 * byte));
    }
  }
}

/** Regions of memory at 64-bit addresses. */
export class AddressSpace {
  private readonly regions: { readonly low: number; readonly high: number; readonly view: DataView }[];

  constructor(regions: readonly MemoryRegion[]) {
    this.regions = regions.map(({ address, data }) => ({
      low: lowWord(address) >>> 0,
      high: highWord(address) >>> 0,
      view: viewOf(data),
    }));
  }

  /** Points `place` at the region that holds any of the bytes, if one does. `low` may lie beyond 32 bits. */
  find(place: Place, low: number, high: number, bytes: number): boolean {
    for (const region of this.regions) {
      // A double holds this difference exactly wherever it is small enough to matter.
      const offset = (high - region.high) * 2 ** 32 + (low - region.low);
      if (offset <= -bytes || offset >= region.view.byteLength) continue;
      place.view = region.view;
      place.offset = offset;
      return true;
    }
    return false;
  }
}

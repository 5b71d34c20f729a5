export function range(length: number): number[];
export function range<Item>(length: number, item: (index: number) => Item): Item[];
export function range(length: number, item = (index: number): unknown => index): unknown[] {
  return Array.from({ length }, (_, index) => item(index));
}

/** The bytes of some 32-bit words, signed or not. */
export function bytesOf(words: ArrayLike<number>): Uint8Array {
  return new Uint8Array(Uint32Array.from(words).buffer);
}

export function asWords(bytes: Uint8Array): number[] {
  return [...new Uint32Array(Uint8Array.from(bytes).buffer)];
}

export function asFloats(bytes: Uint8Array): number[] {
  return [...new Float32Array(Uint8Array.from(bytes).buffer)];
}

export function base64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}

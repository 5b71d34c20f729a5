import { brotliDecompressSync, inflateRawSync } from "node:zlib";

export function decompress(method: "deflate" | "brotli", bytes: Uint8Array, maxOutputLength: number): Uint8Array {
  // A copy, since a short result is a view that keeps a whole block of zlib's alive.
  return new Uint8Array((method === "deflate" ? inflateRawSync : brotliDecompressSync)(bytes, { maxOutputLength }));
}

let pairs: string[] | undefined;

/** The 32 bits in hexadecimal, padded with zeros. Listings are full of these, and `toString(16)` is several times slower. */
export function hexDigits(bits: number, least = 1): string {
  pairs ??= Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
  let digits = "";
  let rest = bits >>> 0;
  for (; rest > 15 || digits.length + 1 < least; rest >>>= 8) digits = pairs[rest & 255] + digits;
  return rest > 0 || digits.length < least ? pairs[rest][1] + digits : digits;
}

import { ShaderError } from "@shaderlift/ir";

/** Reads bytes in order, such as `0f 00` or `0f00`. A number after `0x` is a little-endian value of its own length. */
export function parseHex(text: string): Uint8Array {
  const bytes: number[] = [];
  text.split(/\r\n?|\n/).forEach((content, at) => {
    for (const { 0: token, index } of content.matchAll(/[^\s,;]+/g)) {
      const [, prefix, digits] = /^(0x)?((?:[\da-f]{2})+)$/i.exec(token) ?? [];
      const site = { line: at + 1, column: index + 1 };
      if (!digits) throw new ShaderError("malformed", "expected pairs of hex digits", site);
      const pairs = digits.match(/../g) ?? [];
      for (const pair of prefix ? pairs.toReversed() : pairs) bytes.push(Number.parseInt(pair, 16));
    }
  });
  if (bytes.length === 0) throw new ShaderError("malformed", "there are no bytes");
  return Uint8Array.from(bytes);
}

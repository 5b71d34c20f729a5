import type { ListingLine } from "shaderlift";
import type { Lines } from "./protocol.ts";

export function joinLines(lines: readonly ListingLine[]): Lines {
  const addresses = new Int32Array(lines.map(({ address }) => address));
  const others = new Map<number, readonly number[]>();
  lines.forEach((line, at) => {
    if (line.others?.length) others.set(at, line.others);
  });
  return { text: lines.map(({ text }) => text).join("\n"), addresses, others };
}

/** Assembly, with the addresses that its assembler gave by line. */
export function placeLines(text: string, placed: ReadonlyMap<number, number> | undefined): Lines {
  return { text, addresses: new Int32Array(text.split("\n").map((_, at) => placed?.get(at + 1) ?? -1)) };
}

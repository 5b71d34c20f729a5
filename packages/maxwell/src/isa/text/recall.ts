import type { Statement } from "@shaderlift/ir";
import type { ParsedInstruction } from "./parse.ts";
import type { Site } from "./values.ts";

type Read = (statement: Statement, site: Site) => ParsedInstruction;

let previous = new Map<string, ParsedInstruction>();

/**
 * An editor assembles nearly the same text at every key, and parsing is most of the work. So a reader recalls what it
 * and the one before it have read, unless that depended on where the instruction stood.
 */
export function recalling(read: Read): Read {
  const earlier = previous;
  const known = new Map<string, ParsedInstruction>();
  previous = known;
  return (statement, site) => {
    const key = `${statement.text}\n${statement.comment}`;
    let placed = false;
    const watched = (): Site =>
      new Proxy(site, {
        get(_, name: keyof Site) {
          placed = true;
          return site[name];
        },
      });
    const parsed = known.get(key) ?? earlier.get(key) ?? read(statement, watched());
    if (!placed) known.set(key, parsed);
    return parsed;
  };
}

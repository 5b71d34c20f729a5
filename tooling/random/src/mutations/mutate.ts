// Each function makes one to three changes, and may take pieces from a second input of the same kind.
import { pick, type Random } from "@shaderlift/testing";
import { edgeWord } from "../edges.ts";

function repeat<Input>(random: Random, input: Input, change: (input: Input) => Input): Input {
  let changed = change(input);
  for (let more = pick(random, [0, 0, 1, 2]); more > 0; more--) changed = change(changed);
  return changed;
}

/** `unit` is the size of an instruction or a field, which moved pieces keep to. */
export function mutateBytes(random: Random, original: Uint8Array, other: Uint8Array, unit: number): Uint8Array {
  return repeat<Uint8Array>(random, new Uint8Array(original), (bytes) => {
    const { length } = bytes;
    if (length < 2 * unit) return bytes;
    const view = new DataView(bytes.buffer);
    // Headers and footers say the most.
    const place = (): number => pick(random, [random(length), random(length), random(128), length - 1 - random(128)]);
    const aligned = (step: number): number => step * Math.floor((Math.abs(place()) % (length - step + 1)) / step);
    const at = aligned(unit);
    const size = unit * (1 + random(4));
    const from = unit * random(Math.ceil(other.length / unit));
    const word = aligned(4);
    const little = random(2) === 0;
    switch (random(14)) {
      case 0:
        return random(2) ? bytes.slice(0, random(length)) : bytes.slice(0, at);
      case 1:
        return Uint8Array.from(Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + size)]));
      case 2:
        return Uint8Array.from(Buffer.concat([bytes.subarray(0, at + size), bytes.subarray(at)]));
      case 3:
        return bytes.copyWithin(aligned(unit), at, at + size);
      case 4:
      case 5:
        bytes.set(other.subarray(from, from + Math.min(size, length - at)), at);
        return bytes;
      case 6:
        view.setUint32(word, random(4) ? edgeWord(random) : length - random(16), little);
        return bytes;
      case 7:
        view.setUint32(word, view.getUint32(word, little) + ((random(9) - 4) << random(5)), little);
        return bytes;
      case 8:
        bytes[aligned(1)] = pick(random, [0, 0xff, random(256)]);
        return bytes;
      case 9:
      case 10:
        // Sparse bits make low registers and plain modes, and the last two bytes hold most opcodes.
        for (let index = 0; index < unit; index++) bytes[at + index] = random() & (index < unit - 2 ? random() : -1);
        return bytes;
      default:
        bytes[aligned(1)] ^= 1 << random(8);
        return bytes;
    }
  });
}

const NUMBERS = "0 1 -1 3 4 31 32 255 256 1024 65536 2147483648 4294967296 -2147483649 1e400 0.5 -0 9007199254740993";
const ODD_WORDS = `${NUMBERS} 0x 0xffffffffffffffffff NaN _ __proto__ constructor toString \0 \ufeff \ud800 İ 😀`.split(
  " ",
);
const SIGNS = "\"'()[]{},.:;=%@|!-+*/\\#<>$ \t\r\n".split("");
const TOKEN = /[\w%]+|\s+|[^\w\s]/g;

function shapeOf(token: string): string {
  const number = /^([a-z%]?)\d/i.exec(token);
  return number ? `${number[1]}#` : /^[a-z]{2}/i.test(token) ? "word" : token;
}

/** Words are mostly swapped for words of the same shape, so that many results still parse. */
export function mutateText(random: Random, original: string, other: string): string {
  const otherLines = other.split("\n");
  const changeLine = (line: string, lines: readonly string[]): string => {
    const tokens: string[] = line.match(TOKEN) ?? [""];
    const at = random(tokens.length);
    const near = Array.from(
      { length: 6 },
      () => pick(random, random(2) ? lines : otherLines).match(TOKEN) ?? [],
    ).flat();
    const shape = shapeOf(tokens[at]);
    const alike = near.filter((token) => token !== tokens[at] && shapeOf(token) === shape);
    const odd = pick(random, ODD_WORDS);
    const choices = ["", odd, tokens[at].replace(/\d+/, odd), tokens[at] + pick(random, SIGNS), tokens[at].repeat(2)];
    tokens[at] = alike.length > 0 && random(3) ? pick(random, alike) : pick(random, choices);
    return tokens.join("");
  };
  const changed = repeat(random, original.split("\n"), (lines) => {
    if (lines.length === 0) return lines;
    const at = random(lines.length);
    switch (random(12)) {
      case 0:
        return lines.toSpliced(at, 1 + random(2));
      case 1:
        return lines.toSpliced(at, 0, pick(random, random(2) ? lines : otherLines));
      case 2:
        return lines.toSpliced(at, 1).toSpliced(Math.max(at + random(9) - 4, 0), 0, lines[at]);
      case 3:
        return random(4) ? lines.slice(0, at) : [...lines.slice(0, at), lines[at].slice(0, random(40))];
      default:
        return lines.with(at, changeLine(lines[at], lines));
    }
  });
  return changed.join("\n");
}

type Json = Record<string, unknown>;

const ODD_VALUES = [null, true, false, "", "0x0", "0xfffffffffffffffc", "AAAA", "__proto__", [], {}, [[]], [0, 0, 0]];

function membersOf(value: unknown): [Json, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]): [Json, string][] => [
    [value as Json, key],
    ...membersOf(member),
  ]);
}

/** Changes members, so that the result is JSON but may break the schema. */
function mutateJson(random: Random, original: string, other: string): string {
  const donors = membersOf(JSON.parse(other));
  const changed = repeat<unknown>(random, JSON.parse(original), (root) => {
    const members = membersOf(root);
    if (members.length === 0 || donors.length === 0) return root;
    const [parent, key] = pick(random, members);
    const value = parent[key];
    const [donor, donorKey] = pick(random, donors);
    const kind = random(8);
    if (kind === 0) Reflect.deleteProperty(parent, key);
    else if (kind === 1) parent[key] = structuredClone(pick(random, ODD_VALUES));
    else if (kind === 2) parent[donorKey] = structuredClone(donor[donorKey]);
    else if (typeof value === "number") parent[key] = pick(random, [edgeWord(random), value + 1, value - 1, random(9)]);
    else if (typeof value === "boolean") parent[key] = !value;
    else if (typeof value === "string" && /^[\w+/]{16,}=*$/.test(value)) {
      const bytes = Buffer.from(value, "base64");
      parent[key] = Buffer.from(mutateBytes(random, bytes, bytes, 4)).toString("base64");
    } else {
      const [namesake] = pick(random, [...donors.filter(([, name]) => name === key), [parent]]);
      parent[key] = structuredClone(namesake[key]);
    }
    return root;
  });
  return JSON.stringify(changed, null, 1);
}

/** JSON, changed mostly by its members and sometimes as text. */
export function mutateDocument(random: Random, text: string, other: string): string {
  return (random(4) ? mutateJson : mutateText)(random, text, other);
}

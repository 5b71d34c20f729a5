// The kinds of value that job fields hold. Each message completes "FIELD ...".
import * as v from "valibot";

/** The most guest memory, texels or captured output that one job may hold in one piece. */
export const MAX_BYTES = 2 ** 30;

export const text = v.string("must be a string");

export const flag = v.boolean("must be true or false");

export function integer(min: number, max: number): v.GenericSchema<unknown, number> {
  const message = `must be an integer from ${min} to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export const word = integer(0, 0xffff_ffff);

export const bytes = v.pipe(
  v.string("must be a base64 string"),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return fromBase64(dataset.value);
    } catch {
      addIssue({ message: "is not valid base64" });
      return NEVER;
    }
  }),
);

/** A string of up to `digits` hex digits after `0x`. */
function hex(digits: number): v.GenericSchema<unknown, bigint> {
  const message = `must be a string of up to ${digits} hex digits, such as "0x1000"`;
  const pattern = new RegExp(`^0x0*[0-9a-f]{1,${digits}}$`, "i");
  return v.pipe(v.string(message), v.trim(), v.regex(pattern, message), v.transform<string, bigint>(BigInt));
}

export const address = hex(16);

export const handle = v.pipe(hex(8), v.transform(Number));

/** One of some names, in any letter case. */
export function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<unknown, Name> {
  return v.pipe(
    v.unknown(),
    v.transform((given) => (typeof given === "string" ? spelling(given, names) : given)),
    v.picklist(names, `must be one of ${names.join(", ")}`),
  );
}

export function list<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.array(item, "must be a list");
}

export const anyObject = v.custom<Record<string, unknown>>(
  (given) => typeof given === "object" && given !== null && !Array.isArray(given),
  "must be an object",
);

type Fields<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** An object with these fields, named in any letter case. Others are refused unless `mayIgnore` says otherwise. */
export function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
  mayIgnore?: (name: string) => boolean,
): v.GenericSchema<unknown, Fields<Entries>> {
  const names = Object.keys(entries);
  return v.pipe(
    anyObject,
    v.transform((given) =>
      Object.fromEntries(
        Object.entries(given)
          .map(([name, value]): [string, unknown] => [spelling(name, names), value])
          .filter(([name]) => names.includes(name) || !mayIgnore?.(name)),
      ),
    ),
    v.strictObject(entries, (issue) =>
      issue.expected === "never" ? `is not a field here (there are ${names.join(", ")})` : "is missing",
    ),
  ) as v.GenericSchema<unknown, Fields<Entries>>;
}

/** An object whose keys are numbers from 0 to `max`, in decimal or hex. */
export function numbered<Item>(
  max: number,
  item: v.GenericSchema<unknown, Item>,
): v.GenericSchema<unknown, Map<number, Item>> {
  const key = v.pipe(
    v.string(),
    v.check(
      (given) => /^(\d+|0x[0-9a-f]+)$/i.test(given) && Number(given) <= max,
      `must be named by a number from 0 to ${max}`,
    ),
  );
  return v.pipe(
    anyObject,
    v.record(key, item),
    v.transform((given) => new Map(Object.entries(given).map(([name, value]) => [Number(name), value]))),
  );
}

function spelling(given: string, names: readonly string[]): string {
  return names.find((name) => name.toLowerCase() === given.toLowerCase()) ?? given;
}

/** Decodes bytes as a job holds them. */
export function fromBase64(encoded: string): Uint8Array {
  const binary = atob(encoded);
  const decoded = new Uint8Array(binary.length);
  for (let at = 0; at < decoded.length; at++) decoded[at] = binary.charCodeAt(at);
  return decoded;
}

/** Encodes bytes as a job holds them. */
export function toBase64(data: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < data.length; at += 0x4000) pieces.push(String.fromCharCode(...data.subarray(at, at + 0x4000)));
  return btoa(pieces.join(""));
}

/** A guest address as jobs and results write it. */
export function formatAddress(value: bigint): string {
  return `0x${value.toString(16)}`;
}

/** An image's handle as results write it, in eight digits. */
export function formatHandle(value: number): string {
  return `0x${(value >>> 0).toString(16).padStart(8, "0")}`;
}

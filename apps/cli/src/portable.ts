// Shaders as JSON text, to hash and to put in a reproducer, and as data for another thread.
import { hash } from "node:crypto";
import { restoreShader, type Shader } from "shaderlift";

export function sha256(data: Uint8Array | string): string {
  return hash("sha256", data);
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** What `restoreShader` takes. */
export type Parcel = Pick<Shader, "isa" | "format" | "source">;

/** A shader for another thread. Sent as it is, it would take along the whole file that its bytes are a view of. */
export function parcelOf({ isa, format, source }: Parcel): Parcel {
  return { isa, format, source: copied(source, FOR_THREADS) };
}

/** `spell` gives the text that stands for some bytes. */
export function packShader({ isa, format, source }: Shader, spell = base64): string {
  const plain = copied(source, { bytes: (bytes) => ({ $bytes: spell(bytes) }), map: ($map) => ({ $map }) });
  return JSON.stringify({ isa, format, source: plain });
}

export function unpackShader(text: string): Promise<Shader> {
  return restoreShader(
    JSON.parse(text, (_, value) =>
      value?.$bytes !== undefined ? Buffer.from(value.$bytes, "base64") : value?.$map ? new Map(value.$map) : value,
    ),
  );
}

/** What stands in a copy for the parts that JSON lacks. */
interface Substitutes {
  bytes(bytes: Uint8Array): unknown;
  map(entries: [unknown, unknown][]): unknown;
}

const FOR_THREADS: Substitutes = { bytes: (bytes) => new Uint8Array(bytes), map: (entries) => new Map(entries) };

/** Not a replacer, which would see a `Buffer` only after it had become an array of numbers. */
function copied(value: unknown, substitutes: Substitutes): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint8Array) return substitutes.bytes(value);
  if (value instanceof Map)
    return substitutes.map(Array.from(value, ([key, item]) => [key, copied(item, substitutes)]));
  if (Array.isArray(value)) return value.map((item) => copied(item, substitutes));
  const fields: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) fields[key] = copied(field, substitutes);
  return fields;
}

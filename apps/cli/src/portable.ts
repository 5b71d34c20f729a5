// Shaders as JSON text, to hash and to put in a reproducer.
import { hash } from "node:crypto";
import { restoreShader, type Shader } from "shaderlift";

export function sha256(data: Uint8Array | string): string {
  return hash("sha256", data);
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** `spell` gives the text that stands for some bytes. */
export function packShader({ isa, format, source }: Shader, spell = base64): string {
  return JSON.stringify({ isa, format, source: plain(source, spell) });
}

export function unpackShader(text: string): Promise<Shader> {
  return restoreShader(
    JSON.parse(text, (_, value) =>
      value?.$bytes !== undefined ? Buffer.from(value.$bytes, "base64") : value?.$map ? new Map(value.$map) : value,
    ),
  );
}

/** Not a replacer, which would see a `Buffer` only after it had become an array of numbers. */
function plain(value: unknown, spell: (bytes: Uint8Array) => string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint8Array) return { $bytes: spell(value) };
  if (value instanceof Map) return { $map: plain([...value], spell) };
  if (Array.isArray(value)) return value.map((item) => plain(item, spell));
  const fields: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) fields[key] = plain(field, spell);
  return fields;
}

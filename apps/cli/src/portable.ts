// Shaders as JSON text, to hash, to send to a worker and to put in a reproducer.
import { createHash } from "node:crypto";
import { restoreShader, type Shader } from "shaderlift";

export function sha256(...parts: readonly (Uint8Array | string)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

export function packShader({ isa, format, source }: Shader): string {
  return JSON.stringify(plain({ isa, format, source }));
}

export function unpackShader(text: string): Promise<Shader> {
  return restoreShader(
    JSON.parse(text, (_, value) =>
      value?.$bytes !== undefined ? Buffer.from(value.$bytes, "base64") : value?.$map ? new Map(value.$map) : value,
    ),
  );
}

/** Not a replacer, which would see a `Buffer` only after it had become an array of numbers. */
function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint8Array) return { $bytes: base64(value) };
  if (value instanceof Map) return { $map: plain([...value]) };
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, plain(field)]));
}

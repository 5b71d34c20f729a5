// Writes emulators' caches field by field, in the order that the emulators do.
import { brotliCompressSync, deflateRawSync } from "node:zlib";

export const u32 = (...words: number[]): Buffer => Buffer.from(Uint32Array.from(words).buffer);
const u64 = (...values: number[]): Buffer => u32(...values.flatMap((value) => [value, 0]));
const f32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);

/** Bytes of a size, with fields at their offsets. */
export function struct(size: number, fields: Record<number, Uint8Array | number[]>): Buffer {
  const bytes = Buffer.alloc(size);
  for (const [at, field] of Object.entries(fields)) bytes.set(field, Number(at));
  return bytes;
}

/** It reads attribute 1, and writes the position. */
export const VERTEX_HEADER = struct(80, { 0: u32(0x2_0461), 24: [0xf0], 53: [0xf0] });
/** It writes all of colour 0. */
export const FRAGMENT_HEADER = struct(80, { 0: u32(0x2_1462), 72: [0x0f] });

export interface YuzuShader {
  readonly stage: number;
  readonly header?: Buffer;
  readonly code: Uint8Array;
  /** Bound in slots 8 and on, with what the emulator asked of each. */
  readonly textures?: readonly { readonly handle: number; readonly type?: number; readonly format?: number }[];
}

export function yuzuPipeline(shaders: readonly YuzuShader[], key: Buffer): Buffer {
  const entries = shaders.flatMap(({ stage, header, code, textures = [] }) => {
    const program = Buffer.concat([header ?? Buffer.alloc(0), code]);
    const types = textures.flatMap(({ handle, type }) => (type === undefined ? [] : [u32(handle, type)]));
    const formats = textures.flatMap(({ handle, format }) => (format === undefined ? [] : [u32(handle, format)]));
    const words = textures.map(({ handle }, at) => u32(0x20 + 4 * at, 2, handle));
    return [
      u64(program.length, types.length, formats.length, words.length, 0),
      u32(0, 2, 0x1030, 0x1030, 0x1030 + program.length - 8, 1, stage),
      program,
      ...types,
      ...formats,
      ...words,
      header ?? u32(8, 4, 2, 4),
    ];
  });
  return Buffer.concat([u32(shaders.length), ...entries, key]);
}

export const yuzuCache = (...pipelines: Buffer[]): Buffer =>
  Buffer.concat([Buffer.from("yuzucach"), u32(11), ...pipelines]);

/** Attribute 1 is unsigned, and alpha must be greater than a half. */
export function vulkanKey(size: number): Buffer {
  const moved = size === 1056 ? 8 : 0;
  return struct(size, {
    8: u32(0xaa),
    40: u32(0xbb),
    52: u32(4 << 1),
    [64 + moved]: f32(0.5),
    [156 + moved]: u32(1 | (4 << 20)),
  });
}

const tagged = (tag: string, fields: Buffer): Buffer => Buffer.concat([Buffer.from(tag), u32(fields.length), fields]);

/** A compute pipeline, then one like `vulkanKey`'s whose fragment shader has an integer cube array in slot 8. */
export function ryujinxCache(method: 0 | 1 | 2, programs: readonly [Uint8Array, Buffer, Buffer]) {
  const pack = (bytes: Uint8Array): Buffer =>
    Buffer.concat([Buffer.of(method), [bytes, deflateRawSync(bytes), brotliCompressSync(bytes)][method]]);
  const compute = [u32(0, 0), u32(0), Buffer.of(1), tagged("COMS", u32(8, 4, 2, 0, 0, 0)), Buffer.of(0, 0, 0, 0)];
  const graphics = [
    u32(0b10_0010, 1, 2),
    u32(0),
    Buffer.of(0),
    tagged("GFXS", struct(80, { 4: u32(4), 24: [1], 28: u32(0x204), 32: f32(0.5), 37: [2] })),
    Buffer.of(0b1_0001),
    u32(4, 4),
    Buffer.of(1),
    tagged("PGPS", Buffer.alloc(100)),
    Buffer.of(1, 0),
    tagged("TEXK", u32(4, 8, -1)),
    tagged("TEXS", struct(12, { 4: u32(0x0f | (4 << 7)), 9: [8, 1] })),
  ];
  const records = [compute, graphics].map((fields) => pack(Buffer.concat(fields)));
  const stored = programs.map((program) => Buffer.concat([u32(7), pack(program)]));
  const offsetOf = (at: number): number => Buffer.concat(stored.slice(0, at)).length;
  const toc = (magic: string, version: number, entries: Buffer[]): Buffer =>
    Buffer.concat([struct(32, { 0: Buffer.from(magic), 4: u32(version) }), ...entries]);
  return {
    "cache/shared.toc": toc("TOCS", 0x1_0002, [u64(0, records[0].length)]),
    "cache/shared.data": Buffer.concat(records),
    "cache/guest.toc": toc(
      "TOCG",
      0x1_0001,
      programs.map(({ length }, at) => u32(offsetOf(at), length, 4, 0)),
    ),
    "cache/guest.data": Buffer.concat(stored),
  };
}

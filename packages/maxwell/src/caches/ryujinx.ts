// Ryujinx's cache: `shared.*` lists pipelines with their state, and `guest.*` holds the code that they refer to.

import { ShaderError, type Stage, wordAt } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import { programAt } from "../containers/stages.ts";
import type { MaxwellShader } from "../shader.ts";
import { CacheContents, type CachedShader, type CacheOptions, wordKey } from "./pipeline.ts";
import { readSpecialization } from "./ryujinx-state.ts";

export interface RyujinxFiles {
  readonly sharedToc: Uint8Array;
  readonly sharedData: Uint8Array;
  readonly guestToc: Uint8Array;
  readonly guestData: Uint8Array;
  /** Unpacks the stream that the bytes start with, and throws if it is damaged or longer than `maxBytes`. */
  decompress(method: "deflate" | "brotli", bytes: Uint8Array, maxBytes: number): Uint8Array;
}

const TOC_HEADER_BYTES = 32;
const SHARED_VERSION = 0x1_0002;
const GUEST_VERSION = 0x1_0001;
const MAX_RECORD_BYTES = 2 ** 22;
const MAX_UNPACKED_BYTES = 2 ** 30;
const MAX_LITERAL_BYTES = 2 ** 16;

enum GuestEntry {
  Offset = 0,
  CodeBytes = 4,
  LiteralBytes = 8,
  Size = 16,
}

/** By the bits of a pipeline's mask. The first is the first half of a dual vertex program. */
const STAGES: readonly Stage[] = ["vertex", "vertex", "tessControl", "tessEval", "geometry", "fragment"];

/** Shaders are named `INDEX.STAGE`, by their place in `guest.toc`. */
export function readRyujinxCache(files: RyujinxFiles, options: CacheOptions = {}): CachedShader[] {
  const pipelines = tableOf(files.sharedToc, "shared.toc", "TOCS", SHARED_VERSION);
  const cache = new Cache(files);
  const contents = new CacheContents(options);
  for (let at = 0; at < pipelines.length; at += 8) {
    contents.attempt(() => cache.readPipeline(pipelines.u64(at), contents));
    if (cache.unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new ShaderError("limit", "the shader cache unpacks to more than 1 GiB");
    }
  }
  return contents.shaders;
}

function tableOf(bytes: Uint8Array, name: string, magic: string, version: number): ByteReader {
  const file = new ByteReader(bytes, `cache's ${name}`);
  if (!hasSignature(bytes, magic)) throw file.malformed("is not one of Ryujinx's");
  if (file.u32(4) !== version) {
    throw new ShaderError("unsupported", `version ${file.u16(6)}.${file.u16(4)} of the ${file.what} is not read`);
  }
  return file.part(TOC_HEADER_BYTES);
}

interface StoredCode {
  readonly program: ByteReader;
  /** The start of bank 1, as far as the emulator read it for jump tables. */
  readonly words: Readonly<Record<string, number>>;
}

class Cache {
  unpackedBytes = 0;
  private readonly entries: ByteReader;
  private readonly programs = new Map<number, StoredCode>();

  constructor(private readonly files: RyujinxFiles) {
    this.entries = tableOf(files.guestToc, "guest.toc", "TOCG", GUEST_VERSION);
  }

  readPipeline(offset: number, contents: CacheContents): void {
    const record = this.unpack(new ByteReader(this.files.sharedData, "cache's shared.data").part(offset));
    const mask = record.u32(0);
    if (mask >>> STAGES.length) throw record.malformed("has a pipeline with an unknown stage");
    const present = mask === 0 ? [1] : [...STAGES.keys()].filter((bit) => mask & (1 << bit));
    const { draw, launch, textures } = readSpecialization(record.part(4 + 4 * present.length));
    const stages: CachedShader[] = [];
    let first: { index: number; shader: MaxwellShader } | undefined;
    present.forEach((bit, at) => {
      const index = record.u32(4 + 4 * at);
      const stage = mask === 0 ? "compute" : STAGES[bit];
      const { program, words } = this.codeAt(index);
      const shader: MaxwellShader = { format: "ryujinx", stage, ...programAt(program, stage, 0, program.length) };
      if (bit === 0) {
        first = { index, shader };
        return;
      }
      const half = bit === 1 ? first : undefined;
      const name = `${half ? `${half.index}-` : ""}${index}.${stage}`;
      const bound = textures[bit - 1];
      stages.push({
        shader: { name, prologue: half?.shader, ...shader },
        state: { textures: bound.textures, words: { ...words, ...bound.words }, ...launch },
      });
    });
    contents.add(stages, draw);
  }

  private codeAt(index: number): StoredCode {
    const known = this.programs.get(index);
    if (known) return known;
    const entry = this.entries.part(index * GuestEntry.Size, GuestEntry.Size);
    const data = new ByteReader(this.files.guestData, "cache's guest.data").part(entry.u32(GuestEntry.Offset));
    const literals = data.slice(0, entry.u32(GuestEntry.LiteralBytes));
    if (literals.length > MAX_LITERAL_BYTES) throw data.malformed("has more constants than a bank holds");
    const words: Record<string, number> = {};
    for (let at = 0; at + 4 <= literals.length; at += 4) words[wordKey(1, at)] = wordAt(literals, at);
    const code = { program: this.unpack(data.part(literals.length)).part(0, entry.u32(GuestEntry.CodeBytes)), words };
    this.programs.set(index, code);
    return code;
  }

  /** A byte names the method. The stream's length is stored nowhere. */
  private unpack(stream: ByteReader): ByteReader {
    if (stream.u8(0) === 0) return stream.part(1);
    const method = (["deflate", "brotli"] as const)[stream.u8(0) - 1];
    if (!method) throw stream.malformed("has a record with an unknown compression");
    let bytes: Uint8Array;
    try {
      bytes = this.files.decompress(method, stream.slice(1), MAX_RECORD_BYTES);
    } catch {
      // A stream that fails may have run up to the limit first.
      this.unpackedBytes += MAX_RECORD_BYTES / 4;
      throw stream.malformed("has a record that is damaged, or unpacks to more than 4 MiB");
    }
    this.unpackedBytes += bytes.length;
    return new ByteReader(bytes, stream.what);
  }
}

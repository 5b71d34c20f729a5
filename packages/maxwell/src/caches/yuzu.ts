// The `vulkan.bin` and `opengl.bin` of yuzu and its forks. Each pipeline is a count, that many shaders, then a key.

import { ShaderError, type Stage } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import { programAt } from "../containers/stages.ts";
import { HEADER_BYTES } from "../header.ts";
import type { TextureState } from "../state.ts";
import {
  CacheContents,
  type CachedShader,
  type CacheOptions,
  type RecordedState,
  TEXTURE_BITS,
  wordKey,
} from "./pipeline.ts";
import { COMPUTE_KEY_BYTES, KEY_SIZES, PIXEL_FORMATS, readKey } from "./yuzu-key.ts";

const FIRST_PIPELINE = 12;
const MAX_KEY_BYTES = 4096;
const NVN_HANDLE_BANK = 2;
const LITERAL_BANK = 1;

/** The fields before a shader's code. */
enum Entry {
  CodeBytes = 0,
  TypeCount = 8,
  FormatCount = 16,
  WordCount = 24,
  ReplacementCount = 32,
  LocalBytes = 40,
  HandleBank = 44,
  Start = 48,
  Lowest = 52,
  Highest = 56,
  Stage = 64,
  Code = 68,
}

/** The last is the first half of a dual vertex program. */
const STAGES: readonly Stage[] = ["vertex", "tessControl", "tessEval", "geometry", "fragment", "compute", "vertex"];
const PROLOGUE = 6;
const PASSTHROUGH_MASK_BYTES = 32;

const TEXTURE_TYPES: readonly Omit<TextureState, "format">[] = [
  ...(["1d", "1d-array", "2d", "2d-array", "3d", "cube", "cube-array", "buffer"] as const).map((type) => ({ type })),
  { type: "2d", unnormalized: true },
];

/** Shaders are named `HASH.STAGE`, with the hash that the emulator's logs and dumps give. */
export function readYuzuCache(bytes: Uint8Array, options: CacheOptions = {}): CachedShader[] {
  const file = new ByteReader(bytes, "shader cache");
  if (!hasSignature(bytes, "yuzucach")) throw file.malformed("is not one of yuzu's");
  if (bytes.length >= FIRST_PIPELINE + 4 + Entry.Code && !startsPipeline(file, FIRST_PIPELINE)) {
    throw new ShaderError("unsupported", `the shader cache is damaged, or its version ${file.u32(8)} is not read`);
  }
  const contents = new CacheContents(options);
  let graphicsKeyBytes: number | undefined;
  let at = FIRST_PIPELINE;

  function readPipeline(): void {
    if (!startsPipeline(file, at)) throw file.malformed("has a pipeline that is damaged or cut short");
    const count = file.u32(at);
    const entries: StoredShader[] = [];
    for (let next = at + 4; entries.length < count; next = entries[entries.length - 1].end) {
      entries.push(readShader(file, next));
    }
    const { end } = entries[count - 1];
    const isCompute = entries[0].shader.stage === "compute";
    if (!isCompute) graphicsKeyBytes ??= findKeyBytes(file, end);
    const key = file.part(end, isCompute ? COMPUTE_KEY_BYTES : graphicsKeyBytes);
    contents.add(namedStages(entries, key), isCompute ? undefined : readKey(key));
    at = end + key.length;
  }

  while (at < file.length) {
    if (contents.attempt(readPipeline)) continue;
    do at++;
    while (at < file.length && !startsPipeline(file, at));
  }
  return contents.shaders;
}

/** The size of the code repeats what the bounds of its addresses say, which other data is unlikely to do. */
function startsPipeline(file: ByteReader, at: number): boolean {
  if (at + 4 + Entry.Code > file.length || file.u32(at) < 1 || file.u32(at) > 6) return false;
  const entry = at + 4;
  const span = file.u32(entry + Entry.Highest) - file.u32(entry + Entry.Lowest) + 8;
  return file.u64(entry + Entry.CodeBytes) === span && file.u32(entry + Entry.Stage) < STAGES.length;
}

/** Forks have grown the key, even within one version number. So it is taken to end where the next pipeline starts. */
function findKeyBytes(file: ByteReader, key: number): number {
  const fits = (size: number): boolean => key + size === file.length || startsPipeline(file, key + size);
  const known = KEY_SIZES.find(fits);
  if (known) return known;
  for (let size = KEY_SIZES[0]; size <= MAX_KEY_BYTES; size += 4) if (startsPipeline(file, key + size)) return size;
  throw file.malformed("has a pipeline that is damaged or cut short");
}

interface StoredShader extends CachedShader {
  /** The place of its hash in the key. */
  readonly hashIndex: number;
  readonly end: number;
}

function namedStages(entries: readonly StoredShader[], key: ByteReader): CachedShader[] {
  const hex = (at: number): string => key.u32(at).toString(16).padStart(8, "0");
  const hashOf = ({ hashIndex }: StoredShader): string => hex(8 * hashIndex + 4) + hex(8 * hashIndex);
  const isPrologue = ({ shader, hashIndex }: StoredShader): boolean => shader.stage === "vertex" && hashIndex === 0;
  const first = entries.find(isPrologue);
  return entries
    .filter((entry) => !isPrologue(entry))
    .map((entry) => {
      const { shader, state } = entry;
      const name = `${hashOf(entry)}.${shader.stage}`;
      if (!first || shader.stage !== "vertex") return { shader: { name, ...shader }, state };
      return { shader: { name: `${hashOf(first)}-${name}`, prologue: first.shader, ...shader }, state };
    });
}

function readShader(file: ByteReader, start: number): StoredShader {
  const entry = file.part(start);
  const stageNumber = entry.u32(Entry.Stage);
  const stage = STAGES[stageNumber];
  if (!stage) throw file.malformed("has a shader of an unknown stage");
  let at = Entry.Code;
  const take = (length: number): ByteReader => {
    at += length;
    return entry.part(at - length, length);
  };
  const program = take(entry.u64(Entry.CodeBytes));
  const types = take(8 * entry.u64(Entry.TypeCount));
  const formats = take(8 * entry.u64(Entry.FormatCount));
  const words = take(12 * entry.u64(Entry.WordCount));
  take(12 * entry.u64(Entry.ReplacementCount));
  const isCompute = stage === "compute";
  const launch = take(isCompute ? 16 : HEADER_BYTES + (stage === "geometry" ? PASSTHROUGH_MASK_BYTES : 0));
  const handleBank = entry.u32(Entry.HandleBank);
  const state: RecordedState = {
    driver: handleBank === NVN_HANDLE_BANK ? "nvn" : { handleBank },
    codeAddress: entry.u32(Entry.Start) + (isCompute ? 0 : HEADER_BYTES),
    ...readTextures(types, formats, words, handleBank),
    ...(isCompute && {
      groupSize: [launch.u32(0), launch.u32(4), launch.u32(8)],
      sharedBytes: launch.u32(12),
      localBytes: entry.u32(Entry.LocalBytes),
    }),
  };
  return {
    shader: { format: "yuzu", stage, ...programAt(program, stage, 0, program.length) },
    state,
    hashIndex: isCompute || stageNumber === PROLOGUE ? 0 : stageNumber + 1,
    end: start + at,
  };
}

function readTextures(types: ByteReader, formats: ByteReader, table: ByteReader, handleBank: number): RecordedState {
  // The emulator records only what it asked: mostly a format for a storage image, and a type for a texture.
  const textures = new Map<number, TextureState>(
    pairs(formats).map(([handle, number]) => [handle & TEXTURE_BITS, { format: PIXEL_FORMATS[number] ?? "" }]),
  );
  for (const [handle, number] of pairs(types)) {
    const type = TEXTURE_TYPES[number];
    if (!type) throw types.malformed("has a texture of an unknown type");
    textures.set(handle & TEXTURE_BITS, { ...type, format: textures.get(handle & TEXTURE_BITS)?.format ?? "" });
  }
  const words = Array.from({ length: table.length / 12 }, (_, at) => {
    return { offset: table.u32(12 * at), bank: table.u32(12 * at + 4), value: table.u32(12 * at + 8) };
  }).sort((a, b) => a.bank - b.bank || a.offset - b.offset);

  // Handles differ from draw to draw, and only what they lead to matters. Renumbered, more pipelines are alike.
  const arePlain = words.every(
    ({ bank, value }) => bank === LITERAL_BANK || (bank === handleBank && textures.has(value & TEXTURE_BITS)),
  );
  const state = { words: {} as Record<string, number>, textures: arePlain ? {} : Object.fromEntries(textures) };
  words.forEach(({ bank, offset, value }, index) => {
    const texture = arePlain && bank === handleBank ? textures.get(value & TEXTURE_BITS) : undefined;
    // A word that names no texture may be a separate sampler's, which the shader ors with a texture's.
    const number = value & TEXTURE_BITS && index + 1;
    state.words[wordKey(bank, offset)] = texture ? number : value;
    if (texture) state.textures[number] = texture;
  });
  return state;
}

function pairs(table: ByteReader): [number, number][] {
  return Array.from({ length: table.length / 8 }, (_, at) => [table.u32(8 * at), table.u32(8 * at + 4)]);
}

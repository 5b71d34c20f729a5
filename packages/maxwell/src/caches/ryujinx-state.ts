// The state that Ryujinx stores with a pipeline: plain fields, and structures that each follow a tag and a size.

import type { NumberKind } from "@shaderlift/ir";
import { type ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import { f32Value } from "@shaderlift/ir/numbers";
import { tessellationMode } from "../containers/stages.ts";
import { DRIVERS } from "../drivers.ts";
import type { LaunchSettings } from "../shader.ts";
import type { TextureState, TextureType } from "../state.ts";
import { type Capture, type Draw, wordKey } from "./pipeline.ts";

const HAS_FEEDBACK = 1 << 3;
const STAGE_COUNT = 5;

enum Graphics {
  EarlyTests = 0,
  Topology = 4,
  Tessellation = 8,
  AlphaTest = 24,
  AlphaCompare = 28,
  AlphaReference = 32,
  AttributeKinds = 36,
  TargetKinds = 70,
  NegateY = 79,
}

/** How an instruction makes its handle. */
enum HandleKind {
  Combined = 0,
  SamplerHandle = 1,
  SamplerIndex = 2,
  ConstantSampler = 3,
}

/** Type 7 is 2D without levels. */
const TYPES: readonly TextureType[] = ["1d", "2d", "3d", "cube", "1d-array", "2d-array", "buffer", "2d", "cube-array"];

/** A texture descriptor's format is a layout, then the number type of each channel. */
// biome-ignore format: a table
const LAYOUTS: Readonly<Record<number, string | undefined>> = {
  1: "rgba32", 3: "rgba16", 4: "rg32", 8: "rgba8", 9: "rgb10a2", 12: "rg16", 15: "r32", 24: "rg8", 27: "r16", 29: "r8",
  33: "rg11b10u",
};
const NUMBER_TYPES = [undefined, "snorm", "unorm", "sint", "uint", "snorm", "unorm", "float"];

interface StageTextures {
  readonly words: Record<string, number>;
  readonly textures: Record<number, TextureState>;
}

export interface Specialization {
  readonly draw?: Draw;
  readonly launch?: LaunchSettings;
  /** By stage, from vertex or compute. */
  readonly textures: readonly StageTextures[];
}

class Fields {
  private at = 0;

  constructor(private readonly record: ByteReader) {}

  take(length: number): ByteReader {
    this.at += length;
    return this.record.part(this.at - length, length);
  }

  /** Structures grow at their ends, so an older one may be short. */
  tagged(tag: string): ByteReader {
    const head = this.take(8);
    if (!hasSignature(head.bytes, tag)) throw head.malformed("has a pipeline whose state is damaged");
    return this.take(head.u32(4));
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.take(2).u16(0) }, read);
  }
}

export function readSpecialization(record: ByteReader): Specialization {
  const fields = new Fields(record);
  const queried = fields.take(4).u32(0);
  const isCompute = fields.take(1).u8(0) !== 0;
  const state = fields.tagged(isCompute ? "COMS" : "GFXS");
  // A word for each stage that uses constant buffers, and the host's pipeline.
  for (let stages = fields.take(1).u8(0); stages !== 0; stages &= stages - 1) fields.take(4);
  if (fields.take(1).u8(0)) fields.tagged("PGPS");
  const captures = queried & HAS_FEEDBACK ? fields.list(() => fields.tagged("TFBD")).map(readCapture) : undefined;
  const textures = bindTextures(fields.list(() => [fields.tagged("TEXK"), fields.tagged("TEXS")] as const));
  if (!isCompute) return { draw: { captures, ...readDraw(state) }, textures };
  const groupSize = [state.u32(0), state.u32(4), state.u32(8)] as const;
  return { launch: { groupSize, localBytes: state.u32(12), sharedBytes: state.u32(16) }, textures };
}

function readDraw(state: ByteReader): Draw {
  const kinds = (at: number, count: number): NumberKind[] | undefined =>
    at + count > state.length
      ? undefined
      : Array.from(state.slice(at, count), (type) => (["sint", "uint"] as const)[(type & 0x3f) - 1] ?? "float");
  const mode = state.u32(Graphics.Tessellation);
  // Comparisons count from 1, or from 0x200 as in OpenGL.
  const compare = state.u32(Graphics.AlphaCompare);
  const reference = f32Value(state.u32(Graphics.AlphaReference));
  return {
    earlyFragmentTests: state.u8(Graphics.EarlyTests) !== 0,
    topology: state.u32(Graphics.Topology),
    tessellation: (mode & 3) === 3 || (mode & 0x30) === 0x30 ? undefined : tessellationMode(state, mode),
    alphaTest: state.u8(Graphics.AlphaTest)
      ? { compare: compare - (compare >= 0x200 ? 0x200 : 1), reference }
      : undefined,
    attributeKinds: kinds(Graphics.AttributeKinds, 32),
    targetKinds: kinds(Graphics.TargetKinds, 8),
    negateY: state.length > Graphics.NegateY ? state.u8(Graphics.NegateY) !== 0 : undefined,
  };
}

/** Its first field is the register that chooses the stream. */
function readCapture(capture: ByteReader, buffer: number): Capture {
  return { buffer, stream: capture.u32(0) & 3, stride: capture.u32(4), attributes: capture.slice(12, capture.u32(8)) };
}

/** The cache says where each handle was and what it led to, but not its value. So each is given a number. */
function bindTextures(entries: readonly (readonly [key: ByteReader, texture: ByteReader])[]): StageTextures[] {
  const stages = Array.from({ length: STAGE_COUNT }, (): StageTextures => ({ words: {}, textures: {} }));
  const counts = stages.map(() => 0);
  for (const [key, texture] of entries) {
    const stage = key.u32(0);
    const kind: HandleKind = key.u32(4) >>> 28;
    const type = TYPES[texture.u8(9)];
    if (stage >= STAGE_COUNT || !type) throw key.malformed("has a texture of an unknown stage or type");
    if (kind > HandleKind.ConstantSampler) continue;
    const { words, textures } = stages[stage];
    // The bank of bound textures is not recorded.
    const isBound = (key.u32(8) | 0) < 0;
    const bank = isBound ? DRIVERS.nvn.handleBank : key.u16(8);
    const handle = ++counts[stage];
    words[wordKey(bank, 4 * (key.u32(4) & 0x3fff))] = handle;
    if (kind === HandleKind.SamplerHandle || kind === HandleKind.SamplerIndex) {
      const samplerBank = isBound || key.u16(10) === 0 ? bank : key.u16(10) - 1;
      words[wordKey(samplerBank, 4 * ((key.u32(4) >> 14) & 0x3fff))] ??= 0;
    }
    const unnormalized = type === "2d" && texture.u8(10) === 0;
    textures[handle] = { type, format: formatName(texture.u32(4)), ...(unnormalized && { unnormalized }) };
  }
  return stages;
}

function formatName(format: number): string {
  const layout = LAYOUTS[format & 0x7f];
  const number = NUMBER_TYPES[(format >> 7) & 7];
  return layout && number ? layout + number : "";
}

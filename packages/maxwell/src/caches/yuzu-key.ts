// The key that follows a pipeline's shaders in yuzu's cache: six hashes, then the registers that its back end needs.

import type { NumberKind } from "@shaderlift/ir";
import type { ByteReader } from "@shaderlift/ir/frontend";
import { f32Value } from "@shaderlift/ir/numbers";
import { tessellationMode } from "../containers/stages.ts";
import type { Capture, Draw } from "./pipeline.ts";

export const COMPUTE_KEY_BYTES = 24;

enum KeyBytes {
  OpenGl = 624,
  Vulkan = 1032,
  /** Eden added depth bounds and line stipple at the end, and later the driver's identity in the middle. */
  VulkanWithBounds = 1048,
  VulkanWithDriver = 1056,
}

export const KEY_SIZES: readonly number[] = [
  KeyBytes.OpenGl,
  KeyBytes.Vulkan,
  KeyBytes.VulkanWithBounds,
  KeyBytes.VulkanWithDriver,
];

const FLAGS = 48;
const OPENGL_CAPTURES = 64;

/** Offsets in Vulkan's key. From `AlphaReference` on, they move up where it has the driver's identity. */
enum Vulkan {
  MoreFlags = 52,
  TargetFormats = 56,
  AlphaReference = 64,
  AttributeKinds = 104,
  Attributes = 152,
  Captures = 472,
}

/** The formats that a storage image can have, by the emulator's numbers. Every integer colour format is among them. */
// biome-ignore format: a table
export const PIXEL_FORMATS: Readonly<Record<number, string | undefined>> = {
  0: "rgba8unorm", 1: "rgba8snorm", 2: "rgba8sint", 3: "rgba8uint", 7: "rgb10a2unorm", 8: "rgb10a2uint",
  12: "r8unorm", 13: "r8snorm", 14: "r8sint", 15: "r8uint",
  16: "rgba16float", 17: "rgba16unorm", 18: "rgba16snorm", 19: "rgba16sint", 20: "rgba16uint",
  21: "rg11b10ufloat", 22: "rgba32uint", 34: "bgra8unorm", 35: "rgba32float", 36: "rgba32sint",
  37: "rg32float", 38: "rg32sint", 39: "r32float",
  40: "r16float", 41: "r16unorm", 42: "r16snorm", 43: "r16uint", 44: "r16sint",
  45: "rg16unorm", 46: "rg16float", 47: "rg16uint", 48: "rg16sint", 49: "rg16snorm",
  52: "rg8unorm", 53: "rg8snorm", 54: "rg8sint", 55: "rg8uint", 56: "rg32uint", 58: "r32uint", 59: "r32sint",
};

/** The GPU's render target formats that hold integers. */
const SIGNED_TARGETS = [0xc1, 0xc4, 0xc8, 0xcc, 0xd8, 0xdc, 0xe3, 0xec, 0xf0, 0xf5];
const UNSIGNED_TARGETS = [0xc2, 0xc5, 0xc9, 0xcd, 0xd2, 0xd9, 0xdd, 0xe4, 0xed, 0xf1, 0xf6];

const bits = (word: number, first: number, count = 1): number => (word >>> first) & ((1 << count) - 1);

/** A key of an unknown size tells nothing, so its state is assumed like that of a bare shader. */
export function readKey(key: ByteReader): Draw {
  if (!KEY_SIZES.includes(key.length)) return {};
  return key.length === KeyBytes.OpenGl ? readOpenGlKey(key) : readVulkanKey(key);
}

function readOpenGlKey(key: ByteReader): Draw {
  const flags = key.u32(FLAGS);
  return {
    earlyFragmentTests: bits(flags, 1) !== 0,
    topology: bits(flags, 2, 4),
    tessellation: tessellationOf(key, bits(flags, 6, 5)),
    captures: bits(flags, 0) ? readCaptures(key.part(OPENGL_CAPTURES)) : undefined,
  };
}

function readVulkanKey(key: ByteReader): Draw {
  const flags = key.u32(FLAGS);
  const moreFlags = key.u32(Vulkan.MoreFlags);
  const rest = key.part(key.length === KeyBytes.VulkanWithDriver ? 8 : 0);
  // With dynamic vertex input, the key has two bits for each attribute in place of its format.
  const attributeKind = (at: number): NumberKind =>
    bits(flags, 5)
      ? kindOf(bits(rest.u8(Vulkan.AttributeKinds + (at >> 2)), 2 * (at & 3), 2), 2)
      : kindOf(bits(rest.u32(Vulkan.Attributes + 4 * at), 20, 3), 3);
  return {
    topology: bits(flags, 24, 4),
    tessellation: tessellationOf(key, bits(flags, 10, 5)),
    earlyFragmentTests: bits(moreFlags, 4) !== 0,
    negateY: bits(moreFlags, 11) !== 0,
    alphaTest: { compare: bits(moreFlags, 1, 3), reference: f32Value(rest.u32(Vulkan.AlphaReference)) },
    attributeKinds: Array.from({ length: 32 }, (_, at) => attributeKind(at)),
    targetKinds: Array.from(key.slice(Vulkan.TargetFormats, 8), (format) =>
      SIGNED_TARGETS.includes(format) ? "sint" : UNSIGNED_TARGETS.includes(format) ? "uint" : "float",
    ),
    captures: bits(flags, 6) ? readCaptures(rest.part(Vulkan.Captures)) : undefined,
  };
}

/** In both numberings, the unsigned kind follows the signed one. */
function kindOf(type: number, signed: number): NumberKind {
  return type === signed ? "sint" : type === signed + 1 ? "uint" : "float";
}

/** The key has the domain, the spacing, and whether the register's output field is 2. Point mode is not recorded. */
function tessellationOf(key: ByteReader, packed: number): Draw["tessellation"] {
  if (bits(packed, 0, 2) === 3 || bits(packed, 2, 2) === 3) return undefined;
  return tessellationMode(key, bits(packed, 0, 2) | (bits(packed, 2, 2) << 4) | (bits(packed, 4) ? 0x200 : 0x300));
}

function readCaptures(state: ByteReader): Capture[] {
  return [0, 1, 2, 3].map((buffer) => ({
    buffer,
    stream: state.u32(12 * buffer) & 3,
    stride: state.u32(12 * buffer + 8),
    attributes: state.part(48 + 128 * buffer, 128).slice(0, state.u32(12 * buffer + 4)),
  }));
}

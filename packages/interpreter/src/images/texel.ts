// Conversions between stored bits and channel values, as the Vulkan specification defines them.

import type { NumberKind } from "@shaderlift/ir";
import { FloatFormat, f16Value, f32Bits, f32Value } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";

/** Red, green, blue and alpha as numbers. */
export type Texel = Float64Array;

/** How a channel's bits stand for a number. */
export type Encoding = "unorm" | "snorm" | "srgb" | "uint" | "sint" | "float" | "ufloat";

/** How the texels of one format are laid out and read. */
export interface TexelFormat {
  /** Of one texel, or of one block if the format is compressed. */
  readonly bytes: number;
  /** Texels along each side of a block: 1 unless the format is compressed. */
  readonly blockSize: number;
  /** How many of red, green, blue and alpha it stores. */
  readonly channels: number;
  readonly encoding: Encoding;
  /** What a shader reads it as. */
  readonly kind: NumberKind;
  /** Sets the channels that it stores. `index` picks a texel of the block, row by row. */
  decode(view: DataView, offset: number, texel: Texel, index: number): void;
  /** Formats that shaders cannot write lack this. */
  encode?(view: DataView, offset: number, texel: Texel): void;
}

interface Codec {
  /** Takes the unsigned bits of a channel. */
  decode(bits: number): number;
  encode(value: number): number;
}

/** NaN gives 0. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value || 0, low), high);
}

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

function codecOf(encoding: Encoding, width: number): Codec {
  const largest = 2 ** width - 1;
  const positive = 2 ** (width - 1) - 1;
  const signed = (bits: number): number => (bits << (32 - width)) >> (32 - width);
  const unorm = (value: number): number => Math.round(clamp(value, 0, 1) * largest);
  switch (encoding) {
    case "unorm":
      return { decode: (bits) => bits / largest, encode: unorm };
    case "srgb":
      return { decode: (bits) => srgbToLinear(bits / largest), encode: (value) => unorm(linearToSrgb(value)) };
    case "snorm":
      return {
        decode: (bits) => Math.max(signed(bits) / positive, -1),
        encode: (value) => Math.round(clamp(value, -1, 1) * positive),
      };
    case "uint":
      return { decode: (bits) => bits, encode: (value) => Math.min(value, largest) };
    case "sint":
      return { decode: signed, encode: (value) => clamp(value, -positive - 1, positive) };
    case "float": {
      if (width === 32) return { decode: f32Value, encode: f32Bits };
      const half = new FloatFormat(Type.F16, 0);
      return { decode: f16Value, encode: (value) => half.write(value) as number };
    }
    case "ufloat":
      // A half with no sign and a shorter fraction.
      return {
        decode: (bits) => f16Value(bits << (15 - width)),
        encode: (value) => encodeSmallFloat(value, width - 5),
      };
  }
}

function encodeSmallFloat(value: number, fraction: number): number {
  const infinity = 31 << fraction;
  if (Number.isNaN(value)) return infinity | 1;
  if (value <= 0) return 0;
  if (value === Number.POSITIVE_INFINITY) return infinity;
  const exponent = Math.max((f32Bits(value) >> 23) - 127, -14);
  return Math.min(((exponent + 14) << fraction) + Math.round(value * 2 ** (fraction - exponent)), infinity - 1);
}

/** Channels in `order` from the lowest bits up. None may straddle two words. */
export function packedFormat(order: string, widths: readonly number[], encoding: Encoding): TexelFormat {
  let bits = 0;
  const fields = widths.map((width, index) => {
    const channel = "rgba".indexOf(order[index]);
    const codec = codecOf(encoding === "srgb" && channel === 3 ? "unorm" : encoding, width);
    const start = bits;
    bits += width;
    return { channel, codec, word: 4 * (start >> 5), shift: start & 31, mask: -1 >>> (32 - width) };
  });
  const bytes = bits / 8;
  const load = (view: DataView, at: number): number =>
    bytes === 1 ? view.getUint8(at) : bytes === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  return {
    bytes,
    blockSize: 1,
    channels: widths.length,
    encoding,
    kind: encoding === "uint" || encoding === "sint" ? encoding : "float",
    decode(view, offset, texel) {
      for (const { channel, codec, word, shift, mask } of fields) {
        texel[channel] = codec.decode(((load(view, offset + word) >>> shift) & mask) >>> 0);
      }
    },
    encode(view, offset, texel) {
      const words = [0, 0, 0, 0];
      for (const { channel, codec, word, shift, mask } of fields) {
        words[word / 4] |= (codec.encode(texel[channel]) & mask) << shift;
      }
      for (let byte = 0; byte < bytes; byte++) view.setUint8(offset + byte, words[byte >> 2] >> (8 * (byte & 3)));
    },
  };
}

export const SHARED_EXPONENT: TexelFormat = {
  bytes: 4,
  blockSize: 1,
  channels: 3,
  encoding: "ufloat",
  kind: "float",
  decode(view, offset, texel) {
    const bits = view.getUint32(offset, true);
    const scale = 2 ** ((bits >>> 27) - 24);
    for (let channel = 0; channel < 3; channel++) texel[channel] = ((bits >>> (9 * channel)) & 511) * scale;
  },
};

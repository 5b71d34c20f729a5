// BC1 to BC5, from the Khronos Data Format Specification, with no rounding of the interpolated values.
import { clamp, type Encoding, packedFormat, srgbToLinear, type Texel, type TexelFormat } from "./texel.ts";

type Decode = TexelFormat["decode"];

const ENDPOINT = packedFormat("bgr", [5, 6, 5], "unorm");
const FOUR_COLORS = [0, 1, 1 / 3, 2 / 3];
const THREE_COLORS = [0, 1, 1 / 2];
const secondEndpoint = new Float64Array(4);

/** Only BC1 has the mode with three colours and transparent black. */
function decodeColor(view: DataView, offset: number, texel: Texel, index: number, bc1: boolean): void {
  const code = (view.getUint32(offset + 4, true) >>> (2 * index)) & 3;
  const threeColors = bc1 && view.getUint16(offset, true) <= view.getUint16(offset + 2, true);
  if (threeColors && code === 3) {
    texel.fill(0);
    return;
  }
  const weight = (threeColors ? THREE_COLORS : FOUR_COLORS)[code];
  ENDPOINT.decode(view, offset, texel, 0);
  ENDPOINT.decode(view, offset + 2, secondEndpoint, 0);
  for (let channel = 0; channel < 3; channel++) texel[channel] += weight * (secondEndpoint[channel] - texel[channel]);
  texel[3] = 1;
}

function decodeChannel(view: DataView, offset: number, index: number, signed: boolean): number {
  const first = signed ? view.getInt8(offset) : view.getUint8(offset);
  const second = signed ? view.getInt8(offset + 1) : view.getUint8(offset + 1);
  const code = (view.getUint32(offset + (index < 8 ? 1 : 4), true) >>> (8 + 3 * (index & 7))) & 7;
  const steps = first > second ? 7 : 5;
  if (code > steps) return code === 7 ? 1 : signed ? -1 : 0;
  const weight = code < 2 ? code : (code - 1) / steps;
  const value = (bits: number): number => clamp(bits / (signed ? 127 : 255), -1, 1);
  return value(first) * (1 - weight) + value(second) * weight;
}

const COLOR_BLOCKS: readonly Decode[] = [
  (view, offset, texel, index) => decodeColor(view, offset, texel, index, true),
  (view, offset, texel, index) => {
    decodeColor(view, offset + 8, texel, index, false);
    texel[3] = ((view.getUint8(offset + (index >> 1)) >> (4 * (index & 1))) & 15) / 15;
  },
  (view, offset, texel, index) => {
    decodeColor(view, offset + 8, texel, index, false);
    texel[3] = decodeChannel(view, offset, index, false);
  },
];

function blockFormat(bytes: number, channels: number, encoding: Encoding, decode: Decode): TexelFormat {
  return { bytes, blockSize: 4, channels, encoding, kind: "float", decode };
}

function colorFormats(decode: Decode, position: number): [string, TexelFormat][] {
  const name = `bc${position + 1}-rgba-unorm`;
  const bytes = position === 0 ? 8 : 16;
  const decodeSrgb: Decode = (view, offset, texel, index) => {
    decode(view, offset, texel, index);
    for (let channel = 0; channel < 3; channel++) texel[channel] = srgbToLinear(texel[channel]);
  };
  return [
    [name, blockFormat(bytes, 4, "unorm", decode)],
    [`${name}-srgb`, blockFormat(bytes, 4, "srgb", decodeSrgb)],
  ];
}

function channelFormat(channels: number, encoding: Encoding): TexelFormat {
  return blockFormat(8 * channels, channels, encoding, (view, offset, texel, index) => {
    for (let channel = 0; channel < channels; channel++) {
      texel[channel] = decodeChannel(view, offset + 8 * channel, index, encoding === "snorm");
    }
  });
}

export const COMPRESSED_FORMATS: readonly [string, TexelFormat][] = [
  ...COLOR_BLOCKS.flatMap(colorFormats),
  ["bc4-r-unorm", channelFormat(1, "unorm")],
  ["bc4-r-snorm", channelFormat(1, "snorm")],
  ["bc5-rg-unorm", channelFormat(2, "unorm")],
  ["bc5-rg-snorm", channelFormat(2, "snorm")],
];

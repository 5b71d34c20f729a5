// D3DX effects, bare or as XNA's content files.

import { ShaderError } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import type { XenosFormat, XenosShader } from "../shader.ts";
import { containerBytes, HEADER_BYTES, hasContainerMagic, readContainer } from "./container.ts";
import { decompressLzx, type LzxFrame } from "./lzx.ts";

const COMPRESSED = 0x80;
const FRAME_BYTES = 0x8000;
const MAX_UNPACKED_BYTES = 2 ** 26;

export function isEffect(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "\xfe\xff\x09\x01") || hasSignature(bytes, "\xbc\xf0\x0b\xcf");
}

export function isXnb(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "XNB") && bytes[4] <= 5;
}

/** Each container follows its own length, which tells it from data that merely looks like its magic. */
export function readEffect(bytes: Uint8Array, format: XenosFormat): XenosShader[] {
  const file = new ByteReader(bytes, "effect", true);
  const shaders: XenosShader[] = [];
  const counts = { vertex: 0, fragment: 0 };
  for (let at = 4; at + HEADER_BYTES <= bytes.length; at++) {
    if (!hasContainerMagic(bytes, at)) continue;
    const size = containerBytes(file, at);
    if (size < HEADER_BYTES || size !== file.u32(at - 4)) continue;
    const shader = readContainer(file.slice(at, size), format);
    shaders.push({ ...shader, name: `${shader.stage === "vertex" ? "vs" : "ps"}${counts[shader.stage]++}` });
    at += size - 1;
  }
  if (shaders.length === 0) throw new ShaderError("malformed", "the file holds no Xbox 360 shader");
  return shaders;
}

export function readXnb(bytes: Uint8Array): XenosShader[] {
  if (!hasSignature(bytes, "x", 3)) throw new ShaderError("unsupported", "the XNB file is not for the Xbox 360");
  const whole = new ByteReader(bytes, "XNB file");
  const file = whole.part(0, whole.u32(6));
  return readEffect(file.u8(5) & COMPRESSED ? unpack(file) : file.slice(10), "xnb");
}

function unpack(file: ByteReader): Uint8Array {
  const size = file.u32(10);
  if (size > MAX_UNPACKED_BYTES) throw new ShaderError("limit", "the XNB file unpacks to more than 64 MiB");
  const stream = new ByteReader(file.slice(14), file.what, true);
  const frames: LzxFrame[] = [];
  for (let at = 0, left = size; left > 0; ) {
    // A frame that is not full says its size.
    const isShort = stream.u8(at) === 0xff;
    const bytes = Math.min(isShort ? stream.u16(at + 1) : FRAME_BYTES, left);
    at += isShort ? 5 : 2;
    const packed = stream.slice(at, stream.u16(at - 2));
    if (bytes === 0 || packed.length === 0) throw file.malformed("has an empty frame");
    frames.push({ packed, bytes });
    at += packed.length;
    left -= bytes;
  }
  return decompressLzx(frames);
}

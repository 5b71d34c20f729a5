import type { Texture } from "@shaderlift/interpreter";

const TEXEL_BYTES: Record<string, number> = {
  rgba8unorm: 4,
  rgba16float: 8,
  rgba32float: 16,
  rgba32uint: 16,
  rgba32sint: 16,
  r32float: 4,
  r32uint: 4,
  r32sint: 4,
  depth32float: 4,
};

export const FORMAT_NAMES = Object.keys(TEXEL_BYTES);

export function levelBytes(
  { dimension, format, width, height, depth }: Omit<Texture, "levels">,
  level: number,
): number {
  const at = (size: number): number => Math.max(size >> level, 1);
  return at(width) * at(height) * (dimension === "3d" ? at(depth) : depth) * TEXEL_BYTES[format];
}

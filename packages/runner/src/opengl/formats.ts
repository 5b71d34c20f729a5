import { ShaderError } from "@shaderlift/ir";
import { GL } from "./constants.ts";
import type { FormatPlan } from "./plan.ts";

type Name = keyof typeof GL;

const SUFFIXES = { unorm: "", snorm: "_SNORM", uint: "UI", sint: "I", float: "F" };
const CHANNELS = { r: "RED", rg: "RG", rgba: "RGBA" };
const SIZES: Record<string, string> = { 8: "BYTE", 16: "SHORT", 32: "INT" };

/** The formats whose names in OpenGL follow no rule: the internal format, then how texels are transferred. */
const IRREGULAR: Record<string, readonly [Name] | readonly [Name, Name, Name]> = {
  "rgba8unorm-srgb": ["SRGB8_ALPHA8", "RGBA", "UNSIGNED_BYTE"],
  bgra8unorm: ["RGBA8", "BGRA", "UNSIGNED_BYTE"],
  "bgra8unorm-srgb": ["SRGB8_ALPHA8", "BGRA", "UNSIGNED_BYTE"],
  rgb10a2unorm: ["RGB10_A2", "RGBA", "UNSIGNED_INT_2_10_10_10_REV"],
  rgb10a2uint: ["RGB10_A2UI", "RGBA_INTEGER", "UNSIGNED_INT_2_10_10_10_REV"],
  rg11b10ufloat: ["R11F_G11F_B10F", "RGB", "UNSIGNED_INT_10F_11F_11F_REV"],
  rgb9e5ufloat: ["RGB9_E5", "RGB", "UNSIGNED_INT_5_9_9_9_REV"],
  b5g6r5unorm: ["RGB565", "RGB", "UNSIGNED_SHORT_5_6_5"],
  bgr5a1unorm: ["RGB5_A1", "BGRA", "UNSIGNED_SHORT_1_5_5_5_REV"],
  bgra4unorm: ["RGBA4", "BGRA", "UNSIGNED_SHORT_4_4_4_4_REV"],
  depth16unorm: ["DEPTH_COMPONENT16", "DEPTH_COMPONENT", "UNSIGNED_SHORT"],
  depth32float: ["DEPTH_COMPONENT32F", "DEPTH_COMPONENT", "FLOAT"],
  "bc1-rgba-unorm": ["COMPRESSED_RGBA_S3TC_DXT1_EXT"],
  "bc2-rgba-unorm": ["COMPRESSED_RGBA_S3TC_DXT3_EXT"],
  "bc3-rgba-unorm": ["COMPRESSED_RGBA_S3TC_DXT5_EXT"],
  "bc1-rgba-unorm-srgb": ["COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT"],
  "bc2-rgba-unorm-srgb": ["COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT"],
  "bc3-rgba-unorm-srgb": ["COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT"],
  "bc4-r-unorm": ["COMPRESSED_RED_RGTC1"],
  "bc4-r-snorm": ["COMPRESSED_SIGNED_RED_RGTC1"],
  "bc5-rg-unorm": ["COMPRESSED_RG_RGTC2"],
  "bc5-rg-snorm": ["COMPRESSED_SIGNED_RG_RGTC2"],
  "bc6h-rgb-ufloat": ["COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT"],
  "bc6h-rgb-float": ["COMPRESSED_RGB_BPTC_SIGNED_FLOAT"],
  "bc7-rgba-unorm": ["COMPRESSED_RGBA_BPTC_UNORM"],
  "bc7-rgba-unorm-srgb": ["COMPRESSED_SRGB_ALPHA_BPTC_UNORM"],
};

/** OpenGL's numbers for a format, by the name that textures and reflection use. */
export function openGlFormat(name: string): FormatPlan {
  const [internal, format, type] = (IRREGULAR[name] ?? regular(name)).map((part) => GL[part as Name]);
  if (internal === undefined) throw new ShaderError("missing-feature", `OpenGL has no format ${name}`);
  return { internal, transfer: format === undefined ? undefined : [format, type] };
}

function regular(name: string): string[] {
  const parts = /^(r|rg|rgba)(8|16|32)([su]norm|[su]int|float)$/.exec(name);
  if (!parts) return [];
  const [, channels, bits, encoding] = parts;
  const integer = `${encoding.startsWith("u") ? "UNSIGNED_" : ""}${SIZES[bits]}`;
  const float = bits === "16" ? "HALF_FLOAT" : "FLOAT";
  return [
    channels.toUpperCase() + bits + SUFFIXES[encoding as keyof typeof SUFFIXES],
    CHANNELS[channels as keyof typeof CHANNELS] + (encoding.endsWith("int") ? "_INTEGER" : ""),
    encoding === "float" ? float : integer,
  ];
}

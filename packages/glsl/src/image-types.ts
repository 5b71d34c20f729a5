import { type ImageResource, ShaderError } from "@shaderlift/ir";

const DIMENSIONS = { "1d": "1D", "2d": "2D", "3d": "3D", cube: "Cube", buffer: "Buffer" };
const KINDS = { float: "", uint: "u", sint: "i" };
const SUFFIXES: Readonly<Record<string, string>> = { unorm: "", snorm: "_snorm", float: "f", uint: "ui", sint: "i" };
const PACKED: ReadonlyMap<string, string> = new Map([
  ["rgb10a2unorm", "rgb10_a2"],
  ["rgb10a2uint", "rgb10_a2ui"],
  ["rg11b10ufloat", "r11f_g11f_b10f"],
  // GLSL has no name for it, so the image's own format decides.
  ["bgra8unorm", ""],
]);

/** Such as `usampler2DArray`. */
export function imageType({ kind, binding, dimension, multisampled, arrayed, compare }: ImageResource): string {
  const shape = `${DIMENSIONS[dimension]}${multisampled ? "MS" : ""}${arrayed ? "Array" : ""}`;
  return `${KINDS[kind]}${binding === "sampled" ? "sampler" : "image"}${shape}${compare ? "Shadow" : ""}`;
}

/** The layout qualifier for the format that WebGPU calls `name`. */
export function imageFormat(name: string): string {
  const [, channels, kind] = /^((?:r|rg|rgba)(?:8|16|32))(unorm|snorm|float|uint|sint)$/.exec(name) ?? [];
  const format = channels === undefined ? PACKED.get(name) : channels + SUFFIXES[kind];
  if (format === undefined) throw new ShaderError("unsupported", `GLSL has no storage image format ${name}`);
  return format;
}

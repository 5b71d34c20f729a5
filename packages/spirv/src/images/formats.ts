import { ShaderError } from "@shaderlift/ir";
import { ImageFormat } from "../spec/image-operands.ts";

const SUFFIXES: Readonly<Record<string, string>> = { unorm: "", snorm: "Snorm", float: "f", uint: "ui", sint: "i" };
const PACKED: ReadonlyMap<string, ImageFormat> = new Map([
  ["rgb10a2unorm", ImageFormat.Rgb10A2],
  ["rgb10a2uint", ImageFormat.Rgb10a2ui],
  ["rg11b10ufloat", ImageFormat.R11fG11fB10f],
  // SPIR-V has no name for it, so the image's own format decides.
  ["bgra8unorm", ImageFormat.Unknown],
]);

const parsed = new Map<string, ImageFormat>();

/** The format that WebGPU calls `name`. */
export function imageFormat(name: string): ImageFormat {
  const known = parsed.get(name);
  if (known !== undefined) return known;
  const [, channels, suffix] = /^r((?:g|gba)?\d+)([a-z]+)$/.exec(name) ?? [];
  const format: ImageFormat | undefined =
    PACKED.get(name) ?? ImageFormat[`R${channels}${SUFFIXES[suffix]}` as keyof typeof ImageFormat];
  if (format === undefined) throw new ShaderError("unsupported", `SPIR-V has no storage image format ${name}`);
  parsed.set(name, format);
  return format;
}

/** Whether a format needs `StorageImageExtendedFormats`. */
export function isExtended(format: ImageFormat): boolean {
  const within = (first: ImageFormat, last: ImageFormat): boolean => format >= first && format <= last;
  return !(
    within(ImageFormat.Unknown, ImageFormat.Rgba8Snorm) ||
    within(ImageFormat.Rgba32i, ImageFormat.R32i) ||
    within(ImageFormat.Rgba32ui, ImageFormat.R32ui)
  );
}

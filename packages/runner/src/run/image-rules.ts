// What every driver asks of an image and its sampler.
import { type Texture, texelFormat } from "@shaderlift/interpreter";
import { type ImageResource, ShaderError } from "@shaderlift/ir";

const AS_DEPTH: Record<string, string> = { r32float: "depth32float", r16unorm: "depth16unorm" };
const AS_COLOR: Record<string, string> = { depth32float: "r32float", depth16unorm: "r16unorm", stencil8: "r8uint" };

/** Drivers compare only with depth formats, and store only to colour formats. */
export function storedFormat({ compare }: ImageResource, { format }: Texture): string {
  const stored = (compare ? AS_DEPTH : AS_COLOR)[format] ?? format;
  if (!compare || stored.startsWith("depth")) return stored;
  throw new ShaderError("missing-feature", `the host cannot compare with a texture of the format ${stored}`);
}

/** A driver does not check that an image has the shape that its shader takes it for. */
export function checkFit({ dimension, multisampled, format }: ImageResource, texture: Texture): void {
  if (format && texelFormat(format).bytes !== texelFormat(texture.format).bytes) {
    throw new ShaderError("malformed", `the shader takes a ${texture.format} image for ${format}`);
  }
  if (multisampled || (texture.samples ?? 1) > 1) {
    throw new ShaderError("unsupported", "the host cannot fill multisampled images");
  }
  const { width, height, depth } = texture;
  const flat = texture.dimension !== "3d" || depth === 1;
  const fits = {
    buffer: height === 1 && depth === 1,
    "1d": flat && height === 1,
    "2d": flat,
    "3d": texture.dimension === "3d" || depth === 1 || texture.levels.length === 1,
    cube: flat && width === height && depth % 6 === 0,
  };
  if (fits[dimension]) return;
  const given = `${texture.dimension} image of ${width}×${height}×${depth}`;
  throw new ShaderError("malformed", `the shader takes a ${given} for a ${dimension} image`);
}

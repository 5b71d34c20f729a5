import { type ImageResource, ShaderError } from "@shaderlift/ir";
import { texelAxesOf } from "@shaderlift/ir/backend";
import { viewOf } from "../ops/address-space.ts";
import { levelBytes, levelSize, texelFormat } from "./formats.ts";
import type { Texel, TexelFormat } from "./texel.ts";
import type { Texture } from "./texture.ts";

export interface Level {
  readonly view: DataView;
  /** Width, height, and slices or layers. */
  readonly size: readonly [number, number, number];
}

/** The entries that a swizzle picks from: the four channels, then the constants. */
const SWIZZLES = "rgba01";

/** A texture as one resource of a shader sees it. */
export class ImageView {
  readonly format: TexelFormat;
  readonly levels: readonly Level[];
  readonly samples: number;
  /** Those that have a size: two in a cube. */
  readonly axes: number;
  /** For each channel of the result, an index into `SWIZZLES`. */
  readonly swizzle: readonly number[];

  constructor(
    readonly resource: ImageResource,
    texture: Texture,
  ) {
    const stored = texelFormat(texture.format);
    this.format = resource.format ? texelFormat(resource.format) : stored;
    this.samples = texture.samples ?? 1;
    this.axes = texelAxesOf(resource);
    const swizzle = resource.binding === "sampled" ? texture.swizzle : undefined;
    this.swizzle = swizzle?.map((source) => SWIZZLES.indexOf(source)) ?? [0, 1, 2, 3];
    if (texture.levels.length === 0) throw new ShaderError("malformed", "a texture has no levels");
    if (resource.dimension === "cube" && (texture.depth < 6 || texture.width !== texture.height)) {
      throw new ShaderError("malformed", "a cube map needs six square faces");
    }
    if (this.format !== stored && this.format.blockSize + stored.blockSize > 2) {
      throw new ShaderError("unsupported", `${texture.format} cannot be viewed as ${resource.format}`);
    }
    this.levels = texture.levels.map((bytes, level) => {
      const needed = levelBytes(texture, level);
      if (bytes.length < needed) {
        throw new ShaderError("malformed", `level ${level} of a texture has ${bytes.length} bytes and needs ${needed}`);
      }
      const [width, height, depth] = levelSize(texture, level);
      // A view in a format of another size sees the same rows of bytes.
      return { view: viewOf(bytes), size: [Math.floor((width * stored.bytes) / this.format.bytes), height, depth] };
    });
  }

  /** How many layers, or cubes, it has. */
  get layers(): number {
    return Math.floor(this.levels[0].size[2] / (this.resource.dimension === "cube" ? 6 : 1));
  }

  /** Where the block that holds a texel starts, or -1 out of bounds. */
  offsetOf({ size }: Level, x: number, y: number, z: number, sample = 0): number {
    const inside = x >= 0 && x < size[0] && y >= 0 && y < size[1] && z >= 0 && z < size[2];
    if (!inside || sample < 0 || sample >= this.samples) return -1;
    const { bytes, blockSize } = this.format;
    if (blockSize === 1) return (((z * size[1] + y) * size[0] + x) * this.samples + sample) * bytes;
    const row = z * Math.ceil(size[1] / blockSize) + Math.floor(y / blockSize);
    return (row * Math.ceil(size[0] / blockSize) + Math.floor(x / blockSize)) * bytes;
  }

  /** Reads a texel, and tells whether it is in bounds. Channels that the format lacks are 0, and alpha is 1. */
  read(level: Level, x: number, y: number, z: number, texel: Texel, sample = 0): boolean {
    const offset = this.offsetOf(level, x, y, z, sample);
    texel[0] = texel[1] = texel[2] = 0;
    texel[3] = 1;
    if (offset >= 0) this.format.decode(level.view, offset, texel, 4 * (y & 3) + (x & 3));
    return offset >= 0;
  }

  /** One channel of a texel, after the swizzle. */
  channel(texel: Texel, channel: number): number {
    const source = this.swizzle[channel];
    return source < 4 ? texel[source] : source - 4;
  }
}

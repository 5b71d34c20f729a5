import type { ImageResource } from "@shaderlift/ir";
import { pick, type Random, range } from "@shaderlift/testing";
import { floats, words } from "../../../../packages/runner/test/support.ts";

const TYPES = ["1d", "1d-array", "2d", "2d", "2d-array", "3d", "cube", "cube-array", "buffer"] as const;

type ImageType = (typeof TYPES)[number];

/** Images as a program declares them, and as its job holds them. */
export class Album {
  readonly resources: ImageResource[] = [];
  readonly textures: Record<number, object> = {};
  readonly images: Record<number, object> = {};
  private handles = 0;

  constructor(
    private readonly random: Random,
    /** Storage images have about so many texels in a row. */
    private readonly columns: number,
  ) {
    this.addSampled();
    this.addSampled();
    this.addStorage();
  }

  private addSampled(): void {
    const { random } = this;
    const type = pick(random, TYPES);
    const compare = /^(2d|cube)/.test(type) && random(4) === 0;
    const kind = compare || type.startsWith("cube") || random(3) > 0 ? "float" : "uint";
    this.declare(type, { binding: "sampled", kind, compare }, this.textures, () => {
      const size = this.sizeOf(type, 2 << random(3));
      const levels = range(type === "buffer" ? 1 : 2).map((level) => {
        const values = range(texelsOf(type, size, level) * (compare ? 1 : 4)).map(() => random(256));
        return kind === "float" ? floats(values.map((value) => value / 256)) : words(values);
      });
      const sampler = { wrap: pick(random, ["repeat", "mirror", "clamp"]), ...(compare && { compare: "less" }) };
      return { ...size, format: compare ? "depth32float" : `rgba32${kind}`, levels, sampler };
    });
  }

  private addStorage(): void {
    const { random } = this;
    const type = pick(random, TYPES);
    this.declare(type, { binding: "storage", kind: "uint", format: "r32uint" }, this.images, () => {
      const size = this.sizeOf(type, this.columns - random(3));
      return { ...size, format: "r32uint", levels: [words(range(texelsOf(type, size, 0)).map(() => random(4)))] };
    });
  }

  private sizeOf(type: ImageType, width: number): Size {
    if (type.startsWith("cube")) return { width, height: width, depth: type === "cube" ? 6 : 12 };
    const height = /^(1d|buffer)/.test(type) ? 1 : 2 << this.random(2);
    return { width, height, depth: type === "3d" || type.endsWith("array") ? 2 << this.random(2) : 1 };
  }

  private declare(
    type: ImageType,
    resource: Omit<ImageResource, "dimension" | "elements">,
    held: Record<number, object>,
    make: () => object,
  ): void {
    const elements = range(1 + this.random(3)).map(() => {
      held[++this.handles] = { type, ...make() };
      return { image: [this.handles] };
    });
    const dimension = type.replace("-array", "") as ImageResource["dimension"];
    this.resources.push({ ...resource, dimension, arrayed: type.endsWith("array"), elements });
  }
}

interface Size {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

function texelsOf(type: ImageType, { width, height, depth }: Size, level: number): number {
  return (width >> level) * Math.max(height >> level, 1) * (type === "3d" ? depth >> level : depth);
}

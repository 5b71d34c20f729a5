// Compute and fragment shaders that are built as IR, with arrays of images in every shape but cubes.
import { type ImageResource, type Program, printIr } from "@shaderlift/ir";
import { runJob } from "@shaderlift/runner";
import { base64, pick, type Random, range, seeded } from "@shaderlift/testing";
import { kernel } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import { floats, jobOf, PASS_THROUGH, storage, words } from "../../../../packages/runner/test/support.ts";
import { edgeBytes } from "../edges.ts";
import type { Generator } from "./generator.ts";
import { imageSteps } from "./image-steps.ts";
import { STATE_WORDS, Steps, stepSeeds } from "./steps.ts";

/** As pixels, they leave a row of helpers in each of the last two quads. */
const INVOCATIONS = 12;
const TYPES = ["1d", "1d-array", "2d", "2d", "2d-array", "3d"] as const;
const COVERING = { attributes: { 0: floats([-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1]) } };

type ImageType = (typeof TYPES)[number];

/** Images as a program declares them, and as its job holds them. */
class Album {
  readonly resources: ImageResource[] = [];
  readonly textures: Record<number, object> = {};
  readonly images: Record<number, object> = {};
  private handles = 0;

  constructor(private readonly random: Random) {
    this.addSampled();
    this.addSampled();
    this.addStorage();
  }

  private addSampled(): void {
    const { random } = this;
    const type = pick(random, TYPES);
    const compare = type.startsWith("2d") && random(4) === 0;
    const kind = compare || random(3) > 0 ? "float" : "uint";
    this.declare(type, { binding: "sampled", kind, compare }, this.textures, () => {
      const size = this.sizeOf(type, 2 << random(3));
      const levels = range(2).map((level) => {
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
      const size = this.sizeOf(type, INVOCATIONS - random(3));
      return { ...size, format: "r32uint", levels: [words(range(texelsOf(type, size, 0)).map(() => random(4)))] };
    });
  }

  private sizeOf(type: ImageType, width: number): Size {
    const height = type.startsWith("1d") ? 1 : 2 << this.random(2);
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
    const dimension = type.slice(0, 2) as ImageResource["dimension"];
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

export const images: Generator = {
  pieces: stepSeeds,
  async sample(pieces, seed) {
    const { resources, textures, images: written } = new Album(seeded(~seed));
    const draws = seed % 3 === 0;
    const data = edgeBytes(seeded(~seed), STATE_WORDS * INVOCATIONS);
    const lift = (optimize: boolean): Program => {
      const b = kernel(draws ? { stage: "fragment" } : { groupSize: [INVOCATIONS, 1, 1] }, { optimize });
      return new Steps(b, storage(b, 0, data.length), imageSteps(b, resources)).build(pieces);
    };
    const launch = draws
      ? { draw: { topology: "triangles", vertexCount: 3, width: 4, height: INVOCATIONS / 4 } }
      : { dispatch: { groups: [1, 1, 1] } };
    const fields = { ...launch, memory: [{ address: "0x0", data: base64(data) }] };
    const own = { textures, images: written };
    return {
      text: () => printIr(lift(false)),
      lift,
      async run(program, host) {
        const programs = draws ? [PASS_THROUGH, program] : [program];
        const job = await jobOf(programs, fields, { vertex: COVERING, fragment: own, compute: own });
        const { memory, images: after } = await runJob(job, host);
        return Uint8Array.from(Buffer.concat([memory.regions[0].bytes, ...after.values()]));
      },
    };
  },
};

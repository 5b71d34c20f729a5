// Texture filtering by the equations of the Vulkan specification's chapter on image operations, with unrounded weights.
import type { CompareFunction } from "@shaderlift/ir";
import { roundToEven } from "@shaderlift/ir/numbers";
import { acrossEdge, faceOf, projectOntoFace } from "./cube.ts";
import { clamp, type Texel } from "./texel.ts";
import type { Sampler, Wrap } from "./texture.ts";
import type { ImageView, Level } from "./view.ts";

/** The operands of one lane's lookup. Filtering changes them. */
export class Lookup {
  readonly position = new Float64Array(3);
  /** The position's change along x, and along y. */
  readonly gradients = [new Float64Array(3), new Float64Array(3)];
  readonly offset = new Int32Array(3);
  layer = 0;
  /** Without it, the gradients give the level. */
  lod: number | undefined;
  bias = 0;
  minLod = 0;
  reference: number | undefined;
}

const mod = (value: number, size: number): number => ((value % size) + size) % size;
const mirror = (value: number): number => (value >= 0 ? value : -1 - value);

const WRAPS: Readonly<Record<Wrap, (index: number, size: number) => number>> = {
  repeat: mod,
  mirror: (index, size) => size - 1 - mirror(mod(index, 2 * size) - size),
  clamp: (index, size) => clamp(index, 0, size - 1),
  border: (index) => index,
  "mirror-clamp": (index, size) => Math.min(mirror(index), size - 1),
};

const COMPARISONS: Readonly<Record<CompareFunction, (reference: number, depth: number) => boolean>> = {
  never: () => false,
  less: (reference, depth) => reference < depth,
  equal: (reference, depth) => reference === depth,
  "less-equal": (reference, depth) => reference <= depth,
  greater: (reference, depth) => reference > depth,
  "not-equal": (reference, depth) => reference !== depth,
  "greater-equal": (reference, depth) => reference >= depth,
  always: () => true,
};

/** The corners that a gather reads, in order: bit 0 steps along x, and bit 1 along y. */
const GATHERED = [2, 3, 1, 0];
const FARTHEST = 2 ** 31;

/** An image with its sampler. */
export class Filterer {
  private readonly cube: boolean;
  private readonly tapped: Texel = new Float64Array(4);
  /** The first texel that a filter reads, and the weight of the next along each axis. */
  private readonly corner = new Float64Array(3);
  private readonly fraction = new Float64Array(3);
  /** The layer being read, and in a cube its face. */
  private slice = 0;
  private reference: number | undefined;

  constructor(
    private readonly view: ImageView,
    private readonly sampler: Sampler,
  ) {
    this.cube = view.resource.dimension === "cube";
  }

  /** Gives the filtered texel before its swizzle, or the filtered comparison in red. */
  sample(lookup: Lookup, result: Texel): void {
    this.prepare(lookup);
    const lod = this.clampLod(this.unclampedLod(lookup), lookup);
    const level = this.levelOf(lod);
    const whole = Math.floor(level);
    const linear = (lod <= 0 ? this.sampler.magFilter : this.sampler.minFilter) === "linear";
    // Adding to -0 changes no value, not even a zero's sign.
    result.fill(-0);
    this.accumulate(lookup, this.view.levels[whole], linear, 1 - (level - whole), result);
    if (level > whole) this.accumulate(lookup, this.view.levels[whole + 1], linear, level - whole, result);
  }

  gather(lookup: Lookup, channel: number, result: Texel): void {
    const { view, tapped } = this;
    this.prepare(lookup);
    this.locate(lookup, view.levels[0], true);
    GATHERED.forEach((corner, index) => {
      this.tap(view.levels[0], corner);
      result[index] = this.reference === undefined ? view.channel(tapped, channel) : tapped[0];
    });
  }

  /** The level that sampling would read, then the level before clamping. */
  queryLod(lookup: Lookup, result: Texel): void {
    this.prepare(lookup);
    result[1] = this.unclampedLod(lookup);
    result[0] = this.levelOf(this.clampLod(result[1], lookup));
  }

  private prepare({ position, gradients, layer, reference }: Lookup): void {
    const { view } = this;
    const bounded = reference !== undefined && view.format.encoding === "unorm";
    this.reference = bounded ? clamp(reference, 0, 1) : reference;
    this.slice = view.resource.arrayed ? clamp(roundToEven(layer), 0, view.layers - 1) : 0;
    if (!this.cube) return;
    const face = faceOf(position);
    projectOntoFace(face, position, gradients);
    this.slice = 6 * this.slice + face;
  }

  private unclampedLod({ lod, bias, gradients }: Lookup): number {
    const { view, sampler } = this;
    if (sampler.unnormalized) return 0;
    let longest = 0;
    for (let side = 0; side < 2 && lod === undefined; side++) {
      let squared = 0;
      for (let axis = 0; axis < view.axes; axis++) squared += (gradients[side][axis] * view.levels[0].size[axis]) ** 2;
      if (squared > longest) longest = squared;
    }
    return (lod ?? Math.log2(longest) / 2) + bias + (sampler.lodBias ?? 0);
  }

  private clampLod(lod: number, { minLod }: Lookup): number {
    return clamp(lod, Math.max(minLod, this.sampler.minLod ?? 0), this.sampler.maxLod ?? FARTHEST);
  }

  private levelOf(lod: number): number {
    const level = clamp(lod, 0, this.view.levels.length - 1);
    return this.sampler.mipFilter === "linear" ? level : Math.ceil(level + 0.5) - 1;
  }

  private locate({ position, offset }: Lookup, { size }: Level, linear: boolean): void {
    for (let axis = 0; axis < this.view.axes; axis++) {
      const scaled = this.sampler.unnormalized ? position[axis] : Math.fround(position[axis] * size[axis]);
      const texels = clamp(scaled, -FARTHEST, FARTHEST) + (this.cube ? 0 : offset[axis]) - (linear ? 0.5 : 0);
      this.corner[axis] = this.cube && !linear ? clamp(Math.floor(texels), 0, size[axis] - 1) : Math.floor(texels);
      this.fraction[axis] = linear ? texels - this.corner[axis] : 0;
    }
  }

  private accumulate(lookup: Lookup, level: Level, linear: boolean, share: number, result: Texel): void {
    const { view, fraction, tapped } = this;
    const blends = linear && view.format.kind === "float";
    this.locate(lookup, level, blends);
    for (let corner = 0; corner < (blends ? 1 << view.axes : 1); corner++) {
      let weight = share;
      for (let axis = 0; axis < view.axes; axis++) weight *= (corner >> axis) & 1 ? fraction[axis] : 1 - fraction[axis];
      if (weight === 0) continue;
      this.tap(level, corner);
      for (let channel = 0; channel < 4; channel++) result[channel] += weight * tapped[channel];
    }
  }

  /** Reads one corner of the footprint into `tapped`. */
  private tap(level: Level, corner: number): void {
    const { axes } = this.view;
    const { wrap } = this.sampler;
    const { size } = level;
    const x = this.corner[0] + (corner & 1);
    const y = this.corner[1] + ((corner >> 1) & 1);
    if (this.cube) {
      this.tapCube(level, x, y);
      return;
    }
    const z = axes === 3 ? WRAPS[wrap[2]](this.corner[2] + (corner >> 2), size[2]) : this.slice;
    this.read(level, WRAPS[wrap[0]](x, size[0]), axes > 1 ? WRAPS[wrap[1]](y, size[1]) : 0, z);
  }

  /** Beyond a corner of the cube there is no texel, so the three that meet there are averaged. */
  private tapCube(level: Level, x: number, y: number): void {
    const [size] = level.size;
    const face = this.slice % 6;
    const insideX = clamp(x, 0, size - 1);
    const insideY = clamp(y, 0, size - 1);
    if (x === insideX && y === insideY) this.read(level, x, y, this.slice);
    else if (x === insideX || y === insideY) {
      const [nextX, nextY, nextFace] = acrossEdge(x, y, face, size);
      this.read(level, nextX, nextY, this.slice - face + nextFace);
    } else {
      const mean = new Float64Array(4);
      for (let texel = 0; texel < 3; texel++) {
        this.tapCube(level, texel === 1 ? x : insideX, texel === 2 ? y : insideY);
        for (let channel = 0; channel < 4; channel++) mean[channel] += this.tapped[channel] / 3;
      }
      this.tapped.set(mean);
    }
  }

  private read(level: Level, x: number, y: number, z: number): void {
    const { view, sampler, tapped, reference } = this;
    if (!view.read(level, x, y, z, tapped)) {
      for (let channel = 0; channel < view.format.channels; channel++) {
        tapped[channel] = sampler.borderColor?.[channel] ?? 0;
      }
    }
    if (reference === undefined) return;
    tapped[0] = COMPARISONS[sampler.compare ?? "never"](reference, Math.fround(tapped[0])) ? 1 : 0;
  }
}

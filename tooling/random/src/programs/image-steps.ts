// Image ops whose results are the same on every host: no lookup is near a texel's edge, and none blends.
import type { Builder, ImageResource, Value } from "@shaderlift/ir";
import { axesOf, texelAxesOf } from "@shaderlift/ir/backend";
import { AtomicOp, Channel, ImageOperand, Op } from "@shaderlift/ir/opcodes";
import { pick, type Random, range } from "@shaderlift/testing";
import { invocation } from "../../../../packages/interpreter/test/lowering/kernel.ts";
import type { OtherStep } from "./steps.ts";

const { Element, X, Layer, Lod, Reference, OffsetX, Data } = ImageOperand;
const ATOMICS = [AtomicOp.Add, AtomicOp.Xor, AtomicOp.Max, AtomicOp.Exchange, AtomicOp.CompareSwap];

/** Each sampled image but a buffer has two levels, and a width, height and depth that divide 16. */
export function imageSteps(b: Builder, resources: readonly ImageResource[]): OtherStep {
  return (random, word) => new ImageStep(b, pick(random, resources), random, word).build();
}

class ImageStep {
  private readonly operands: Value[];
  private readonly axes: number[];

  constructor(
    private readonly b: Builder,
    private readonly image: ImageResource,
    private readonly random: Random,
    private readonly word: () => Value,
  ) {
    this.operands = b.imageOperands();
    this.axes = range(axesOf(image));
    const last = image.elements.length - 1;
    if (last > 0) this.operands[Element] = b.imin(this.bits(3), b.int(last));
  }

  build(): Value[] {
    const { image, random } = this;
    if (random(8) === 0) return this.size();
    if (image.binding === "storage") return this.ownTexel();
    if (image.dimension === "cube") return this.sample();
    const filters = image.compare || (image.kind === "float" && image.dimension !== "buffer" && random(3) > 0);
    if (!filters) return this.fetch();
    return image.dimension === "2d" && random(2) ? this.gather() : this.sample();
  }

  private bits(mask: number): Value {
    const { b } = this;
    return b.and(b.shr(this.word(), b.int(this.random(24))), b.int(mask));
  }

  private either(first: number, second: number): Value {
    const { b } = this;
    return b.select(b.equal(this.bits(1), b.zero), b.float(first), b.float(second));
  }

  /** Some of the first `count` results. */
  private results(op: Op, count: number, mode = 0): Value[] {
    const { b, random } = this;
    const tuple = b.image(op, b.resources.image(this.image), this.operands, mode);
    return range(1 + random(2)).map(() => b.extract(tuple, random(count)));
  }

  private size(): Value[] {
    return this.results(Op.ImageSize, texelAxesOf(this.image) + (this.image.arrayed ? 1 : 0));
  }

  private addOffsets(reach: number): void {
    const { b, random } = this;
    const kind = random(4);
    for (const axis of kind < 2 ? this.axes : []) {
      const offset = kind === 0 ? b.int(random(2 * reach)) : this.bits(2 * reach - 1);
      this.operands[OffsetX + axis] = b.isub(offset, b.int(reach));
    }
  }

  private fetch(): Value[] {
    const { operands, random } = this;
    for (const axis of this.axes) operands[X + axis] = this.bits(random(4) ? 1 : 7);
    if (this.image.arrayed) operands[Layer] = this.bits(random(4) ? 1 : 3);
    if (this.image.dimension === "buffer") return this.results(Op.Fetch, 4);
    operands[Lod] = this.bits(random(4) ? 1 : 3);
    this.addOffsets(2);
    return this.results(Op.Fetch, 4);
  }

  /** Each coordinate is an odd multiple of 1/32 or 1/64, from a half to two either side of zero, or to one on a cube. */
  private placeLookup(): void {
    const { b, operands, image } = this;
    for (const axis of this.axes) {
      operands[X + axis] = b.or(
        b.and(b.shl(this.word(), b.int(this.random(20))), b.int(0x80f8_0000)),
        b.int(0x3f04_0000),
      );
    }
    if (image.dimension === "cube") {
      for (const axis of this.axes) operands[X + axis] = b.and(operands[X + axis], b.int(~0x80_0000));
      operands[X + this.random(3)] = this.either(-1, 1);
    }
    if (image.arrayed) operands[Layer] = this.either(this.random(3) - 1, 1 + this.random(3));
    if (image.compare) operands[Reference] = this.either(0.3, 0.7);
  }

  private sample(): Value[] {
    const { compare } = this.image;
    this.placeLookup();
    this.operands[Lod] = compare ? this.b.zero : this.either(0, 1 + this.random(2));
    if (this.image.dimension !== "cube") this.addOffsets(8);
    return this.results(Op.Sample, compare ? 1 : 4);
  }

  private gather(): Value[] {
    this.placeLookup();
    this.addOffsets(pick(this.random, [8, 32]));
    return this.results(Op.Gather, 4, this.image.compare ? 0 : this.random(4) * Channel.G);
  }

  /** An invocation keeps to its own column. */
  private ownTexel(): Value[] {
    const { b, operands, random, image } = this;
    for (const axis of this.axes) operands[X + axis] = axis === 0 ? invocation(b) : this.bits(random(4) ? 1 : 3);
    if (image.dimension === "cube") operands[X + 2] = b.imin(this.bits(7), b.int(image.arrayed ? 5 : 7));
    if (image.arrayed) operands[Layer] = this.bits(random(4) ? 1 : 3);
    // WebGPU has no such atomics, so most programs have none.
    const kind = random(9);
    if (kind < 4) return this.results(Op.ImageLoad, 1);
    const mode = kind < 8 ? 0 : pick(random, ATOMICS);
    const count = kind < 8 ? 4 : mode === AtomicOp.CompareSwap ? 2 : 1;
    for (const at of range(count)) operands[Data + at] = this.word();
    const old = b.image(kind < 8 ? Op.ImageStore : Op.ImageAtomic, b.resources.image(image), operands, mode);
    return kind < 8 || random(2) ? [] : [old];
  }
}

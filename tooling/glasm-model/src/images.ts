import type { ImageResource, Value } from "@shaderlift/ir";
import { Channel, ImageOperand, Op, Type } from "@shaderlift/ir/opcodes";
import { GARBAGE, type Machine } from "./machine.ts";
import { atomic } from "./memory.ts";
import { componentsOf, demand, parseIndexed, parseOperand, type Statement } from "./syntax.ts";

const { X, Y, Z, Layer, Lod, Bias, Reference, MinLod, Sample, OffsetX, GradientX, GradientY, Data } = ImageOperand;

/** What each component of the coordinate vector, and then of a second one, means for each target. */
const LAYOUTS: Record<string, readonly (ImageOperand | undefined)[]> = {
  BUFFER: [X],
  "1D": [X],
  "2D": [X, Y],
  "3D": [X, Y, Z],
  CUBE: [X, Y, Z],
  ARRAY1D: [X, Layer],
  ARRAY2D: [X, Y, Layer],
  ARRAYCUBE: [X, Y, Z, Layer],
  "2DMS": [X, Y, undefined, Sample],
  ARRAY2DMS: [X, Y, Layer, Sample],
  SHADOW1D: [X, undefined, Reference],
  SHADOW2D: [X, Y, Reference],
  SHADOWCUBE: [X, Y, Z, Reference],
  SHADOWARRAY1D: [X, Layer, Reference],
  SHADOWARRAY2D: [X, Y, Layer, Reference],
  SHADOWARRAYCUBE: [X, Y, Z, Layer, Reference],
};

const KINDS: Record<string, string> = { F: "float", U: "uint", S: "sint" };

export function useImage(m: Machine, statement: Statement): void {
  new ImageInstruction(m, statement).run();
}

class ImageInstruction {
  private readonly image: number;
  private readonly resource: ImageResource;
  private readonly layout: (ImageOperand | undefined)[];
  /** The vector operands, in order. */
  private readonly vectors: readonly string[];
  private readonly channel: number;
  private readonly offset?: string;
  private readonly operands: Value[];

  constructor(
    private readonly m: Machine,
    private readonly statement: Statement,
  ) {
    const { operands, suffixes } = statement;
    const unitAt = operands.findIndex((text) => /^(texture|image)\[/.test(text));
    const targetAt = operands.findIndex((text) => text in LAYOUTS);
    const { base, swizzle } = parseOperand(operands[unitAt]);
    const [space, unit] = parseIndexed(base) ?? [];
    const elementIn = (index: number): number => Number(unit) - index;
    this.image = m.reflection.images.findIndex(
      ({ index, resource: { binding, elements } }) =>
        (binding === "sampled") === (space === "texture") && elementIn(index) in elements,
    );
    demand(this.image >= 0 && targetAt >= 0, `reflection has nothing to bind to ${base}`);
    const { resource, index } = m.reflection.images[this.image];
    demand(targetOf(resource) === operands[targetAt], `a ${targetOf(resource)} image is bound to ${base}`);
    const kind = suffixes.find((suffix) => suffix in KINDS);
    demand(!kind || statement.name === "LOD" || KINDS[kind] === resource.kind, `${base} has ${resource.kind} texels`);
    this.resource = resource;
    this.layout = [...LAYOUTS[operands[targetAt]]];
    this.vectors = operands.slice(1, targetAt).filter((_, at) => at + 1 !== unitAt);
    this.channel = componentsOf(swizzle)[0];
    this.offset = operands[targetAt + 1];
    this.operands = m.b.imageOperands();
    if (resource.elements.length > 1) this.operands[ImageOperand.Element] = m.b.int(elementIn(index));
  }

  run(): void {
    const { m, statement, vectors, layout, operands } = this;
    const { b } = m;
    switch (statement.name) {
      case "TEX":
      case "TXB":
      case "TXL":
      case "TXD":
        this.sample();
        break;
      case "TXG":
        this.take(layout, vectors);
        this.give(Op.Gather, 4, this.channel * Channel.G);
        break;
      case "TXF":
      case "TXFMS":
        demand(!/SHADOW|CUBE/.test(targetOf(this.resource)), "TXF has no such target");
        if (statement.name === "TXF" && this.resource.dimension !== "buffer") layout[3] = Lod;
        this.take(layout, vectors);
        this.give(Op.Fetch, 4);
        break;
      case "LOD":
        this.take(
          layout.filter((position) => position !== undefined && position <= Z),
          vectors,
        );
        this.give(Op.ImageLod, 2);
        break;
      case "LOADIM":
        this.texel(vectors[0]);
        this.give(Op.ImageLoad, 4);
        break;
      case "STOREIM":
        this.texel(vectors[1]);
        this.take([Data, Data + 1, Data + 2, Data + 3], [vectors[0]]);
        b.image(Op.ImageStore, this.image, operands);
        break;
      case "ATOMIM":
        this.texel(vectors[1]);
        atomic(m, statement, ({ mode, element, value, comparand }) => {
          operands.splice(Data, 2, value, comparand);
          return b.image(Op.ImageAtomic, this.image, operands, mode, element);
        });
        break;
      default:
        this.query();
    }
  }

  private sample(): void {
    const { m, layout, vectors, operands } = this;
    const { name, suffixes } = this.statement;
    const clamps = suffixes.includes("LODCLAMP");
    const axes = layout.filter((position) => position !== undefined && position <= Z) as ImageOperand[];
    if (name === "TXD") {
      demand(layout.length <= 4, "TXD has no such target");
      this.take(layout, [vectors[0]]);
      this.take(
        axes.map((axis) => axis - X + GradientX),
        [vectors[1]],
      );
      this.take(
        axes.map((axis) => axis - X + GradientY),
        [vectors[2]],
      );
      if (clamps) operands[MinLod] = m.read(vectors[2], Type.F32, 3);
    } else {
      demand(!clamps || name === "TEX" || layout.length < 5, "the target has no room for a clamp");
      const clamp = layout.length < 4 ? 4 : 5;
      if (name !== "TEX") layout[Math.max(layout.length, 3)] = name === "TXL" ? Lod : Bias;
      if (clamps) layout[clamp] = MinLod;
      this.take(layout, vectors);
    }
    this.give(Op.Sample, this.resource.compare ? 1 : 4);
  }

  private query(): void {
    const { m, statement, operands, image } = this;
    const { b } = m;
    const { binding, dimension, multisampled } = this.resource;
    if (statement.name.endsWith("QS")) {
      m.write(statement, () => b.image(Op.ImageSamples, image, operands));
      return;
    }
    const hasLevels = binding === "sampled" && dimension !== "buffer" && !multisampled;
    const levels = hasLevels ? b.image(Op.ImageLevels, image, operands) : b.int(GARBAGE);
    if (hasLevels && m.read(this.vectors[0], Type.I32) !== b.zero)
      throw new Error("TXQ of a later level is not modelled");
    const size = b.image(Op.ImageSize, image, operands);
    const count =
      this.layout.filter((position) => position !== undefined && position <= Layer).length -
      Number(dimension === "cube");
    m.write(statement, (at) => (at === 3 ? levels : at < count ? b.extract(size, at) : b.int(GARBAGE)));
  }

  /** In a cube, the third coordinate counts faces. It is also the layer of a 1D array. */
  private texel(vector: string): void {
    const { b } = this.m;
    const { operands } = this;
    const isCube = this.resource.dimension === "cube";
    const isRows = this.resource.dimension === "1d" && this.resource.arrayed;
    this.take(isCube ? [X, Y, Z] : isRows ? [X, undefined, Layer] : this.layout, [vector]);
    if (!isCube || !this.resource.arrayed) return;
    operands[Layer] = b.udiv(operands[Z], 6);
    operands[Z] = b.isub(operands[Z], b.imul(operands[Layer], b.int(6)));
  }

  private take(layout: readonly (ImageOperand | undefined)[], vectors: readonly string[]): void {
    demand(vectors.length === Math.ceil(layout.length / 4), "the target takes another number of vectors");
    layout.forEach((position, at) => {
      if (position !== undefined) this.operands[position] = this.m.read(vectors[at >> 2], Type.I32, at & 3);
    });
  }

  private give(op: Op, count: number, mode = 0): void {
    const { m, offset, operands } = this;
    const vector = offset?.match(/^offset\((.*)\)$/)?.[1];
    if (vector) this.take([OffsetX, OffsetX + 1], [vector]);
    for (const [axis, literal] of (vector ? [] : (offset?.slice(1, -1).split(",") ?? [])).entries()) {
      demand(Number(literal) >= -8 && Number(literal) <= 7, `${literal} cannot be an offset`);
      operands[OffsetX + axis] = m.b.int(Number(literal));
    }
    const tuple = m.b.image(op, this.image, operands, mode);
    m.write(this.statement, (at) => (at < count ? m.b.extract(tuple, at) : m.b.int(GARBAGE)));
  }
}

function targetOf({ dimension, arrayed, multisampled, compare }: ImageResource): string {
  return [compare && "SHADOW", arrayed && "ARRAY", dimension.toUpperCase(), multisampled && "MS"]
    .filter(Boolean)
    .join("");
}

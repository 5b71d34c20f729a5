import type { Varying } from "@shaderlift/ir";
import { f32Bits } from "@shaderlift/ir/numbers";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Target } from "../stages/draw-call.ts";
import { type Primitive, withoutAdjacency } from "../stages/primitives.ts";
import type { Records } from "../stages/records.ts";
import { line, type Position, point, type Shape, triangle } from "./shapes.ts";

/** Four pixels whose top left one is at even coordinates. */
export interface Quad {
  readonly primitive: RasterPrimitive;
  readonly x: number;
  readonly y: number;
  /** Bit 0 is the top left pixel, 1 the top right, 2 the bottom left and 3 the bottom right. */
  readonly coverage: number;
}

const DISTANCES = 8;
const weights = new Float64Array(3);

/** A primitive that is ready to be drawn. */
export class RasterPrimitive {
  private readonly clipSlots: readonly number[];
  /** By slot: the value at each vertex, once it has been asked for. */
  private readonly values: (readonly number[] | undefined)[] = [];

  private constructor(
    private readonly shape: Shape,
    private readonly records: Records,
    private readonly vertices: readonly number[],
    private readonly id: number,
  ) {
    this.clipSlots = distanceSlots(records, Slot.ClipDistance);
  }

  /** Gives nothing for a primitive that is culled or has no area. */
  static of(primitive: Primitive, records: Records, target: Target): RasterPrimitive | undefined {
    const vertices = withoutAdjacency(primitive.vertices);
    const outside = (slot: number): boolean => vertices.every((vertex) => records.float(vertex, slot) < 0);
    if (distanceSlots(records, Slot.CullDistance).some(outside)) return undefined;
    const positions = vertices.map((vertex): Position => [0, 1, 2, 3].map((axis) => records.float(vertex, axis)));
    if (!positions.flat().every(Number.isFinite)) return undefined;
    const size = records.has(Slot.PointSize) ? Math.max(records.float(vertices[0], Slot.PointSize), 1) : 1;
    const shape =
      vertices.length === 1
        ? point(positions[0], size, target)
        : (vertices.length === 2 ? line : triangle)(positions, target);
    return shape && new RasterPrimitive(shape, records, vertices, primitive.id);
  }

  *quads({ width, height }: Target): Generator<Quad> {
    const { left, top, right, bottom } = this.shape.bounds;
    for (let y = Math.max(top, 0) & ~1; y < Math.min(bottom, height) && top < height; y += 2) {
      for (let x = Math.max(left, 0) & ~1; x < Math.min(right, width) && left < width; x += 2) {
        let coverage = 0;
        for (let pixel = 0; pixel < 4; pixel++) {
          const [atX, atY] = [x + (pixel & 1) + 0.5, y + (pixel >> 1) + 0.5];
          if (atX < width && atY < height && this.shape.covers(atX, atY) && this.isUnclipped(atX, atY)) {
            coverage |= 1 << pixel;
          }
        }
        if (coverage) yield { primitive: this, x, y, coverage };
      }
    }
  }

  /** The word that a fragment input has at a point of the target. */
  input(slot: number, x: number, y: number, declared: Varying | undefined): number {
    const { shape } = this;
    switch (slot) {
      case Slot.FragCoord:
        return f32Bits(x);
      case Slot.FragCoord + 1:
        return f32Bits(y);
      case Slot.FragCoord + 2:
        shape.weigh(x, y, weights);
        return f32Bits(this.weighted(Slot.Position + 2));
      case Slot.FragCoord + 3:
        shape.weigh(x, y, weights);
        return f32Bits(this.totalWeight());
      case Slot.FrontFacing:
        return shape.frontFacing ? 1 : 0;
      case Slot.PrimitiveId:
        return this.id;
      case Slot.PointCoord:
        return f32Bits((x - shape.bounds.left) / (shape.bounds.right - shape.bounds.left));
      case Slot.PointCoord + 1:
        return f32Bits((y - shape.bounds.top) / (shape.bounds.bottom - shape.bounds.top));
      case Slot.SamplePosition:
      case Slot.SamplePosition + 1:
        return f32Bits(0.5);
    }
    const integer = slot === Slot.Layer || slot === Slot.ViewportIndex || (declared?.kind ?? "float") !== "float";
    if (integer || declared?.interpolation === "flat") return this.records.get(this.vertices[0], slot);
    shape.weigh(x, y, weights);
    if (declared?.interpolation === "linear") {
      const ws = this.valuesOf(Slot.Position + 3);
      for (let corner = 0; corner < ws.length; corner++) weights[corner] *= ws[corner];
    }
    return f32Bits(this.weighted(slot) / this.totalWeight());
  }

  /** Clipping by depth and by distance is a test of each sample, which leaves the same pixels as cutting would. */
  private isUnclipped(x: number, y: number): boolean {
    this.shape.weigh(x, y, weights);
    const z = this.weighted(Slot.Position + 2);
    return z >= 0 && z <= this.weighted(Slot.Position + 3) && this.clipSlots.every((slot) => this.weighted(slot) >= 0);
  }

  private valuesOf(slot: number): readonly number[] {
    this.values[slot] ??= this.vertices.map((vertex) => this.records.float(vertex, slot));
    return this.values[slot];
  }

  private weighted(slot: number): number {
    const values = this.valuesOf(slot);
    let sum = 0;
    for (let corner = 0; corner < values.length; corner++) sum += weights[corner] * values[corner];
    return sum;
  }

  private totalWeight(): number {
    let sum = 0;
    for (let corner = 0; corner < this.vertices.length; corner++) sum += weights[corner];
    return sum;
  }
}

function distanceSlots({ slots }: Records, first: Slot): number[] {
  return slots.filter((slot) => slot >= first && slot < first + DISTANCES);
}

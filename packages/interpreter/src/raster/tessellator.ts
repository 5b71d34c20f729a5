// The tessellator of the Vulkan specification. Where that leaves a choice (how rings are joined, and where the two short
// segments of fractional spacing lie), hosts differ from one another and from this.
import type { TessellationState } from "@shaderlift/ir";
import { clamp } from "../images/texel.ts";

/** u, v and w. */
export type DomainPoint = readonly number[];

export interface Tessellation {
  readonly points: readonly DomainPoint[];
  /** Indices of points. Winding is as seen with u to the right and v downward, as in Vulkan. */
  readonly primitives: readonly (readonly number[])[];
}

type Spacing = TessellationState["spacing"];
type Piece = DomainPoint[];

const MAX_LEVEL = 64;
/** Stands in for an inner level of 1 when the patch is divided after all. */
const ABOVE_ONE = 1 + 2 ** -16;

/** Where an edge is cut, from 0 to 1. */
function cuts(level: number, spacing: Spacing): number[] {
  const odd = spacing === "fractional-odd";
  const clamped = clamp(level, spacing === "fractional-even" ? 2 : 1, odd ? MAX_LEVEL - 1 : MAX_LEVEL);
  const whole = Math.ceil(clamped);
  const segments = spacing === "equal" || whole % 2 === (odd ? 1 : 0) ? whole : whole + 1;
  const even = spacing === "equal" || segments <= 2;
  // The short segments lie beside the middle, or at the ends if there are only three.
  const fromStart = (index: number): number => {
    if (even) return index / segments;
    return (index < segments >> 1 ? index : index - (segments - clamped) / 2) / clamped;
  };
  return Array.from({ length: segments + 1 }, (_, index) =>
    2 * index <= segments ? fromStart(index) : 1 - fromStart(segments - index),
  );
}

function mix(from: DomainPoint, to: DomainPoint, share: number): DomainPoint {
  return from.map((start, axis) => start + share * (to[axis] - start));
}

/** Fills the space between two runs of points that go the same way. */
function stitch(outer: readonly DomainPoint[], inner: readonly DomainPoint[]): Piece[] {
  const triangles: Piece[] = [];
  for (let a = 0, b = 0; a < outer.length - 1 || b < inner.length - 1; ) {
    const outerLags = (a + 1) * (inner.length + 1) <= (b + 2) * (outer.length - 1);
    if (b === inner.length - 1 || (a < outer.length - 1 && outerLags)) triangles.push([outer[a], outer[++a], inner[b]]);
    else triangles.push([outer[a], inner[b + 1], inner[b++]]);
  }
  return triangles;
}

/** The sides of a ring, given its corners and each side's cuts. */
function ring(corners: readonly DomainPoint[], sides: readonly number[][]): DomainPoint[][] {
  return sides.map((side, at) => side.map((share) => mix(corners[at], corners[(at + 1) % corners.length], share)));
}

const TRIANGLE: Piece = [
  [0, 0, 1],
  [1, 0, 0],
  [0, 1, 0],
];
const SQUARE: Piece = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];

function divideTriangle(outer: number[][], inner: number[]): Piece[] {
  const triangles: Piece[] = [];
  let around = ring(TRIANGLE, [outer[1], outer[2], outer[0]]);
  for (let depth = 1; 2 * depth < inner.length; depth++) {
    const inset = inner[depth];
    const corners = TRIANGLE.map((corner) => mix(corner, [1 / 3, 1 / 3, 1 / 3], 2 * inset));
    const side = inner.slice(depth, -depth).map((share) => (share - inset) / (1 - 2 * inset) || 0);
    const within = ring(corners, [side, side, side]);
    for (const [at, points] of around.entries()) triangles.push(...stitch(points, within[at]));
    around = within;
  }
  return around[0].length === 2 ? [...triangles, around.map(([corner]) => corner)] : triangles;
}

function divideSquare(outer: number[][], us: number[], vs: number[]): Piece[] {
  const rows = vs.slice(1, -1).map((v) => us.slice(1, -1).map((u): DomainPoint => [u, v, 0]));
  const within = [
    rows[0],
    rows.map((row) => row[row.length - 1]),
    rows[rows.length - 1].toReversed(),
    rows.map((row) => row[0]).toReversed(),
  ];
  const around = ring(SQUARE, [outer[1], outer[2], outer[3], outer[0]]);
  return [
    ...around.flatMap((side, at) => stitch(side, within[at])),
    ...rows.slice(1).flatMap((row, at) => stitch(rows[at], row)),
  ];
}

function divide({ domain, spacing }: TessellationState, outerLevels: number[], innerLevels: number[]): Piece[] {
  const used = outerLevels.slice(0, domain === "isolines" ? 2 : domain === "triangles" ? 3 : 4);
  if (!used.every((level) => level > 0)) return [];
  const outer = used.map((level) => cuts(level, spacing));
  if (domain === "isolines") {
    const lines = cuts(used[0], "equal").slice(0, -1);
    return lines.flatMap((v) => outer[1].slice(1).map((_, at) => outer[1].slice(at, at + 2).map((u) => [u, v, 0])));
  }
  const inner = innerLevels.slice(0, domain === "triangles" ? 1 : 2).map((level) => cuts(level, spacing));
  if ([...outer, ...inner].every((edge) => edge.length === 2)) {
    return domain === "triangles" ? [TRIANGLE] : stitch(SQUARE.slice(0, 2), SQUARE.slice(2).toReversed());
  }
  const [us, vs] = inner.map((edge) => (edge.length === 2 ? cuts(ABOVE_ONE, spacing) : edge));
  return domain === "triangles" ? divideTriangle(outer, us) : divideSquare(outer, us, vs);
}

export function tessellate(state: TessellationState, outerLevels: number[], innerLevels: number[]): Tessellation {
  const points: DomainPoint[] = [];
  const indices = new Map<string, number>();
  const indexOf = (point: DomainPoint): number => {
    const key = point.map(Math.fround).join();
    const index = indices.get(key) ?? points.push(point) - 1;
    indices.set(key, index);
    return index;
  };
  const pieces = divide(state, outerLevels, innerLevels).map((piece) => piece.map(indexOf));
  if (state.output === "points") return { points, primitives: points.map((_, index) => [index]) };
  const reverse = state.output === "counterclockwise" && state.domain !== "isolines";
  return { points, primitives: reverse ? pieces.map((piece) => piece.toReversed()) : pieces };
}

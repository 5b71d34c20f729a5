// Which pixels a primitive covers, and how its vertices are weighted there. Triangles are rasterised in homogeneous
// coordinates (Olano and Greer, 1997), so that none has to be cut where it passes behind the eye.
import type { Target } from "../stages/draw-call.ts";

/** A clip-space x, y, z and w. */
export type Position = readonly number[];

export interface Shape {
  /** In pixels: every covered sample lies within. */
  readonly bounds: { readonly left: number; readonly top: number; readonly right: number; readonly bottom: number };
  readonly frontFacing: boolean;
  covers(x: number, y: number): boolean;
  /** Each vertex's weight at a point of the target, divided by that vertex's w. Their sum is the reciprocal of w. */
  weigh(x: number, y: number, weights: Float64Array): void;
}

/** Pixels times w, and w. */
type Projected = readonly [number, number, number];

/** Vertices snap to this grid, as on nearly every GPU. */
const SUBPIXELS = 256;
/** Within this many pixels of the origin, the edge functions of snapped vertices are exact in doubles. */
const GUARD_BAND = 2 ** 16;

function project([x, y, , w]: Position, { width, height }: Target): Projected {
  return [((x + w) * width) / 2, ((y + w) * height) / 2, w];
}

function snap(vertex: Projected): Projected {
  const [x, y, w] = vertex;
  if (!(Math.abs(x) < GUARD_BAND * w && Math.abs(y) < GUARD_BAND * w)) return vertex;
  return [Math.round((x / w) * SUBPIXELS) / SUBPIXELS, Math.round((y / w) * SUBPIXELS) / SUBPIXELS, 1];
}

function boundsOf(corners: readonly Projected[], margin: number, { width, height }: Target): Shape["bounds"] {
  if (corners.some(([, , w]) => w <= 0)) return { left: 0, top: 0, right: width, bottom: height };
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis] / corner[2]));
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

/** For each corner, the function of x and y that is 0 on the opposite edge. At its corner each is `determinant`. */
function edgeFunctions(corners: readonly Projected[]): { edges: Projected[]; determinant: number } {
  const edges = corners.map((_, index): Projected => {
    const [ax, ay, aw] = corners[(index + 1) % 3];
    const [bx, by, bw] = corners[(index + 2) % 3];
    return [ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx];
  });
  return { edges, determinant: edges[0].reduce((sum, factor, axis) => sum + factor * corners[0][axis], 0) };
}

export function triangle(positions: readonly Position[], target: Target): Shape | undefined {
  const projected = positions.map((position) => project(position, target));
  const snapped = projected.map(snap);
  const { edges, determinant } = edgeFunctions(snapped);
  if (!determinant || projected.every(([, , w]) => w <= 0)) return undefined;
  const unsnapped = edgeFunctions(projected);
  // Snapping can give area to a triangle that has none.
  const exact = unsnapped.determinant
    ? unsnapped
    : edgeFunctions(snapped.map(([x, y, w], at) => (w === 1 ? scaled(x, y, projected[at][2]) : projected[at])));
  const inward = Math.sign(determinant);
  return {
    bounds: boundsOf(snapped, 0, target),
    frontFacing: determinant > 0 === (target.frontFace !== "counterclockwise"),
    covers(x, y) {
      for (const edge of edges) {
        // A sample on an edge is inside if that is a left edge, or else a top one.
        const side = edge[0] * x + edge[1] * y + edge[2] || edge[0] || edge[1];
        if (!(side * inward > 0)) return false;
      }
      return true;
    },
    weigh(x, y, weights) {
      for (let corner = 0; corner < 3; corner++) {
        const edge = exact.edges[corner];
        weights[corner] = (edge[0] * x + edge[1] * y + edge[2]) / exact.determinant;
      }
    },
  };
}

function scaled(x: number, y: number, w: number): Projected {
  return [x * w, y * w, w];
}

/** The part of a line, from 0 to 1, that lies in front of the eye and not far outside the target. */
function visibleRange([from, to]: readonly Position[]): [number, number] {
  const range: [number, number] = [0, 1];
  for (let plane = 0; plane < 4; plane++) {
    const [start, end] = [from, to].map((vertex) => 4 * vertex[3] + (plane & 1 ? -1 : 1) * vertex[plane >> 1]);
    if (start < 0) range[0] = Math.max(range[0], end < 0 ? 1 : start / (start - end));
    else if (end < 0) range[1] = Math.min(range[1], start / (start - end));
  }
  return range;
}

/** A parallelogram one pixel wide along the minor axis, as Vulkan draws lines that are not strict. */
export function line(positions: readonly Position[], target: Target): Shape | undefined {
  const range = visibleRange(positions);
  const [from, to] = positions;
  const ends = range.map((share) =>
    project(
      from.map((start, axis) => (1 - share) * start + share * to[axis]),
      target,
    ),
  );
  if (!(range[0] < range[1] && ends.every(([, , w]) => w > 0))) return undefined;
  const [[startX, startY], [endX, endY]] = ends.map(snap);
  const [alongX, alongY] = [endX - startX, endY - startY];
  const flat = Math.abs(alongX) >= Math.abs(alongY);
  return {
    bounds: boundsOf(ends, 1, target),
    frontFacing: true,
    covers(x, y) {
      const share = flat ? (x - startX) / alongX : (y - startY) / alongY;
      const beside = flat ? y - startY - share * alongY : x - startX - share * alongX;
      return share >= 0 && share < 1 && beside >= -0.5 && beside < 0.5;
    },
    weigh(x, y, weights) {
      const share = ((x - startX) * alongX + (y - startY) * alongY) / (alongX ** 2 + alongY ** 2);
      const [first, second] = [(1 - share) / ends[0][2], share / ends[1][2]];
      weights[0] = first * (1 - range[0]) + second * (1 - range[1]);
      weights[1] = first * range[0] + second * range[1];
    },
  };
}

/** A point is drawn whole if its centre is in the clip volume, and otherwise not at all. */
export function point(position: Position, size: number, target: Target): Shape | undefined {
  const [x, y, , w] = position;
  if (!(w > 0 && Math.abs(x) <= w && Math.abs(y) <= w)) return undefined;
  const bounds = boundsOf([snap(project(position, target))], size / 2, target);
  return {
    bounds,
    frontFacing: true,
    covers: (atX, atY) => atX >= bounds.left && atX < bounds.right && atY >= bounds.top && atY < bounds.bottom,
    weigh(_x, _y, weights) {
      weights[0] = 1 / w;
    },
  };
}

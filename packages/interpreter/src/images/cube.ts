/** For each face: the axis and sign that its s, its t and its outward normal follow. */
const FACES = [
  { s: 2, sSign: -1, t: 1, tSign: -1, major: 0, majorSign: 1 },
  { s: 2, sSign: 1, t: 1, tSign: -1, major: 0, majorSign: -1 },
  { s: 0, sSign: 1, t: 2, tSign: 1, major: 1, majorSign: 1 },
  { s: 0, sSign: 1, t: 2, tSign: -1, major: 1, majorSign: -1 },
  { s: 0, sSign: 1, t: 1, tSign: -1, major: 2, majorSign: 1 },
  { s: 0, sSign: -1, t: 1, tSign: -1, major: 2, majorSign: -1 },
];

type Vector = Float64Array | number[];

/** The face that a direction points at. A tie goes to z, then y. */
export function faceOf(direction: Vector): number {
  const [x, y, z] = [Math.abs(direction[0]), Math.abs(direction[1]), Math.abs(direction[2])];
  const axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

/** Turns a direction, and its changes along x and y, into coordinates on a face from 0 to 1, in place. */
export function projectOntoFace(face: number, direction: Vector, changes: readonly Vector[]): void {
  const { s, sSign, t, tSign, major, majorSign } = FACES[face];
  const distance = majorSign * direction[major];
  const across = (sSign * direction[s]) / distance;
  const down = (tSign * direction[t]) / distance;
  for (const change of changes) {
    const outward = majorSign * change[major];
    const changeAcross = (sSign * change[s] - across * outward) / (2 * distance);
    change[1] = (tSign * change[t] - down * outward) / (2 * distance);
    change[0] = changeAcross;
  }
  direction[0] = (across + 1) / 2;
  direction[1] = (down + 1) / 2;
}

/** The x, y and face of the texel that lies just beyond one edge of a face. */
export function acrossEdge(x: number, y: number, face: number, size: number): [number, number, number] {
  const { s, sSign, t, tSign, major, majorSign } = FACES[face];
  const direction = [0, 0, 0];
  direction[s] = sSign * (2 * x + 1 - size);
  direction[t] = tSign * (2 * y + 1 - size);
  direction[major] = majorSign * size;
  const neighbour = faceOf(direction);
  projectOntoFace(neighbour, direction, []);
  return [Math.floor(direction[0] * size), Math.floor(direction[1] * size), neighbour];
}

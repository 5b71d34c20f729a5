// Some guests pick a cube's face in the shader and sample by face. Hosts sample by direction.
// Faces are numbered +x, -x, +y, -y, +z, -z.
import type { Builder } from "../build/builder.ts";
import { Compare, Denormals } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";

/** Where a direction meets the cube, as floats. `s / |major| + 1.5` and its like for `t` run from 1 to 2. */
export interface CubeProjection {
  readonly s: Value;
  readonly t: Value;
  /** Twice the coordinate that is largest in size. A tie goes to z, then y. */
  readonly major: Value;
  readonly face: Value;
}

/** Finds the face of a cube that a direction meets, and where on it. */
export function cubeProjection(b: Builder, x: Value, y: Value, z: Value, mode: number): CubeProjection {
  const atLeast = (first: Value, second: Value): Value => b.fcompare(Compare.Ge, b.fabs(first), b.fabs(second), mode);
  const isZ = b.and(atLeast(z, x), atLeast(z, y));
  const isY = atLeast(y, x);
  const byAxis = (onX: Value, onY: Value, onZ: Value): Value => b.select(isZ, onZ, b.select(isY, onY, onX));
  const major = byAxis(x, y, z);
  const negative = b.fcompare(Compare.Lt, major, b.zero, mode);
  const outward = (value: Value): Value => b.select(negative, b.fneg(value), value);
  return {
    s: byAxis(b.fneg(outward(z)), x, outward(x)),
    t: byAxis(b.fneg(y), outward(z), b.fneg(y)),
    major: b.fadd(major, major, mode),
    face: b.fadd(byAxis(b.zero, b.float(2), b.float(4)), b.select(negative, b.float(1), b.zero), mode),
  };
}

/** The direction through a point of a face. `s` and `t` are floats from 1 to 2, and `face` is an integer from 0 to 5. */
export function cubeDirection(b: Builder, s: Value, t: Value, face: Value): [Value, Value, Value] {
  const centred = (value: Value): Value => b.fsub(b.fadd(value, value, Denormals.Any), b.float(3), Denormals.Any);
  return fromFace(b, centred(s), centred(t), b.float(1), face);
}

/** The change in `cubeDirection` for a change in `s` and `t`. */
export function cubeGradient(b: Builder, ds: Value, dt: Value, face: Value): [Value, Value, Value] {
  return fromFace(b, b.fadd(ds, ds, Denormals.Any), b.fadd(dt, dt, Denormals.Any), b.zero, face);
}

function fromFace(b: Builder, across: Value, down: Value, out: Value, face: Value): [Value, Value, Value] {
  const isX = b.icompare(Compare.Lt, face, b.int(2));
  const isZ = b.icompare(Compare.Ge, face, b.int(4));
  const negative = b.notEqual(b.and(face, b.int(1)), b.zero);
  const byAxis = (onX: Value, onY: Value, onZ: Value): Value => b.select(isZ, onZ, b.select(isX, onX, onY));
  const outward = (value: Value): Value => b.select(negative, b.fneg(value), value);
  return [
    byAxis(outward(out), across, outward(across)),
    byAxis(b.fneg(down), outward(out), b.fneg(down)),
    byAxis(b.fneg(outward(across)), outward(down), outward(out)),
  ];
}

// A host divides a cube map's direction by its largest coordinate. The guest only picks the face by it, and takes the
// other two as they are, so compilers write the division out.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Compare, Denormals, ImageOperand, Op } from "@shaderlift/ir/opcodes";
import { ONE_F32 } from "./common.ts";

/** Makes the largest coordinate 1 or -1, unless the code has. A tie goes to z, then y. */
export function placeOnCube(b: Builder, operands: Value[]): void {
  const x = operands[ImageOperand.X];
  const y = operands[ImageOperand.Y];
  const z = operands[ImageOperand.Z];
  if (isDivided(b, x, y, z)) return;
  const onZ = b.and(isAtLeast(b, z, x), isAtLeast(b, z, y));
  const onY = isAtLeast(b, y, x);
  operands[ImageOperand.X] = b.select(b.or(onZ, onY), x, unit(b, x));
  operands[ImageOperand.Y] = b.select(b.and(b.not(onZ), onY), unit(b, y), y);
  operands[ImageOperand.Z] = b.select(onZ, unit(b, z), z);
}

function isAtLeast(b: Builder, first: Value, second: Value): Value {
  return b.fcompare(Compare.Ge, b.fabs(first), b.fabs(second), Denormals.Any);
}

function unit(b: Builder, coordinate: Value): Value {
  return b.select(b.fcompare(Compare.Lt, coordinate, b.zero, Denormals.Any), b.float(-1), b.int(ONE_F32));
}

/** Whether these are three values times the reciprocal of the largest of their magnitudes. */
function isDivided(b: Builder, x: Value, y: Value, z: Value): boolean {
  if (b.op(x) !== Op.FMul) return false;
  const factor = dividendOf(b, y, b.b(x)) === NONE ? b.a(x) : b.b(x);
  if (b.op(factor) !== Op.FDiv || b.a(factor) !== b.int(ONE_F32)) return false;
  const magnitudes = candidatesOf(b, b.b(factor), 2);
  const dividends = [x, y, z].map((product) => dividendOf(b, product, factor));
  if (magnitudes.length !== 3 || dividends.includes(NONE)) return false;
  const wanted = dividends.map((dividend) => b.fabs(dividend));
  return wanted.every((value) => magnitudes.includes(value)) && magnitudes.every((value) => wanted.includes(value));
}

function dividendOf(b: Builder, product: Value, factor: Value): Value {
  if (b.op(product) !== Op.FMul) return NONE;
  return b.b(product) === factor ? b.a(product) : b.a(product) === factor ? b.b(product) : NONE;
}

/** The values that a nest of maxima chooses among. */
function candidatesOf(b: Builder, value: Value, depth: number): Value[] {
  if (depth === 0 || b.op(value) !== Op.FMax) return [value];
  return candidatesOf(b, b.a(value), depth - 1).concat(candidatesOf(b, b.b(value), depth - 1));
}

// On constants the builder folds everything, so the result can be read straight back.
import { describe, expect, it } from "vitest";
import {
  type ChannelKind,
  cubeDirection,
  cubeProjection,
  packChannel,
  unpackChannel,
  zeroProduct,
  zeroProductSum,
} from "../src/frontend.ts";
import { Builder, shaderInfo, type Value } from "../src/index.ts";
import { f32Value } from "../src/numbers.ts";
import { Denormals, Op, Slot } from "../src/opcodes.ts";

const b = new Builder(shaderInfo({ stage: "vertex" }));
const number = (value: Value): number => f32Value(b.word(value));

describe("channels", () => {
  it.each<[ChannelKind, number, number, number]>([
    ["unorm", 8, 51, 0.2],
    ["unorm", 10, 1023, 1],
    ["snorm", 8, 0x81, -1],
    ["snorm-nozero", 2, 0, 1 / 3],
    ["uscaled", 16, 65535, 65535],
    ["sscaled", 10, 0x200, -512],
    ["float", 16, 0xc100, -2.5],
    ["float", 11, 0x3e0, 1.5],
    ["float", 10, 0x1f0, 1.5],
  ])("%s of %i bits: code %i is %f", (kind, bits, code, value) => {
    expect(number(unpackChannel(b, b.int((code << 3) | 7), 3, bits, kind))).toBe(Math.fround(value));
    expect(b.word(packChannel(b, b.float(value), bits, kind))).toBe(code);
  });

  it("saturate", () => {
    expect(number(unpackChannel(b, b.int(0x80), 0, 8, "snorm"))).toBe(-1);
    expect(b.word(packChannel(b, b.float(Number.NaN), 8, "snorm"))).toBe(0);
    expect(b.word(packChannel(b, b.int(-300), 8, "sint"))).toBe(0x80);
    expect(b.word(packChannel(b, b.float(-4), 11, "float"))).toBe(0);
  });
});

it("gives +0 for a zero factor, and tests only where it must", () => {
  expect(b.word(zeroProduct(b, b.float(-0), b.float(Number.POSITIVE_INFINITY), Denormals.Flush))).toBe(0);
  expect(b.word(zeroProduct(b, b.float(Number.NaN), b.int(1), Denormals.Flush))).toBe(0);
  const x = b.input(Slot.Generic);
  expect(b.op(zeroProduct(b, x, b.float(2), Denormals.Flush))).toBe(Op.Mul0);
  expect(b.op(zeroProductSum(b, x, b.float(2), b.float(1), Denormals.Flush))).toBe(Op.FAdd);
  // -0 × 2 + -0 must be +0.
  expect(b.op(zeroProductSum(b, x, b.float(2), b.float(-0), Denormals.Flush))).toBe(Op.Mad0);
});

it.each([
  [1, 0.5, -0.25, 0],
  [-1, 0.5, -0.25, 1],
  [0.5, 1, -0.25, 2],
  [0.5, -1, -0.25, 3],
  [0.5, -0.25, 1, 4],
  [0.5, -0.25, -1, 5],
])("finds (%f, %f, %f) on face %i and back", (x, y, z, expected) => {
  const { s, t, major, face } = cubeProjection(b, b.float(x), b.float(y), b.float(z), Denormals.Flush);
  const onFace = (value: Value): Value => b.float(number(value) / Math.abs(number(major)) + 1.5);
  expect(number(face)).toBe(expected);
  expect(cubeDirection(b, onFace(s), onFace(t), b.int(expected)).map(number)).toEqual([x, y, z]);
});

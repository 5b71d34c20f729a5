// TEXS, TLDS and TLD4S. They have at most four operands: one from each run if there are two, else two from A.
import { ImageOperand, Op, Type } from "@shaderlift/ir/opcodes";
import { Field, LodMode, RZ, ShortFetchMode, ShortSampleMode } from "../../isa/index.ts";
import type { TextureType } from "../../state.ts";
import { SHAPES, type Shape } from "../binding.ts";
import type { Machine } from "../machine.ts";
import { packHalves } from "./half.ts";
import { Request } from "./sampling.ts";

const { X, Y, Z, Layer, Lod, Reference, Sample, OffsetX } = ImageOperand;

interface Layout {
  readonly shape: Shape;
  /** Where the level comes from if it is no operand. */
  readonly lod: LodMode.Implicit | LodMode.Zero | undefined;
  readonly operands: readonly ImageOperand[];
}

const implicit = (type: TextureType, ...operands: ImageOperand[]): Layout => ({
  shape: SHAPES[type],
  lod: LodMode.Implicit,
  operands,
});
const levelZero = (type: TextureType, ...operands: ImageOperand[]): Layout => ({
  shape: SHAPES[type],
  lod: LodMode.Zero,
  operands,
});
const plain = (type: TextureType, ...operands: ImageOperand[]): Layout => ({
  shape: SHAPES[type],
  lod: undefined,
  operands,
});

const SAMPLES: Readonly<Record<ShortSampleMode, Layout>> = {
  [ShortSampleMode.D1LodZero]: levelZero("1d", X),
  [ShortSampleMode.D2]: implicit("2d", X, Y),
  [ShortSampleMode.D2LodZero]: levelZero("2d", X, Y),
  [ShortSampleMode.D2Lod]: plain("2d", X, Y, Lod),
  [ShortSampleMode.D2Compare]: implicit("2d", X, Y, Reference),
  [ShortSampleMode.D2LodCompare]: plain("2d", X, Y, Lod, Reference),
  [ShortSampleMode.D2LodZeroCompare]: levelZero("2d", X, Y, Reference),
  [ShortSampleMode.D2Array]: implicit("2d-array", Layer, X, Y),
  [ShortSampleMode.D2ArrayLodZero]: levelZero("2d-array", Layer, X, Y),
  [ShortSampleMode.D2ArrayLodZeroCompare]: levelZero("2d-array", Layer, X, Y, Reference),
  [ShortSampleMode.D3]: implicit("3d", X, Y, Z),
  [ShortSampleMode.D3LodZero]: levelZero("3d", X, Y, Z),
  [ShortSampleMode.Cube]: implicit("cube", X, Y, Z),
  [ShortSampleMode.CubeLod]: plain("cube", X, Y, Z, Lod),
};

const FETCHES: Readonly<Record<ShortFetchMode, Layout>> = {
  [ShortFetchMode.D1LodZero]: levelZero("1d", X),
  [ShortFetchMode.D1Lod]: plain("1d", X, Lod),
  [ShortFetchMode.D2LodZero]: levelZero("2d", X, Y),
  [ShortFetchMode.D2LodZeroOffset]: levelZero("2d", X, Y, OffsetX),
  [ShortFetchMode.D2Lod]: plain("2d", X, Y, Lod),
  [ShortFetchMode.D2Multisample]: plain("2d-multisample", X, Y, Sample),
  [ShortFetchMode.D3LodZero]: levelZero("3d", X, Y, Z),
  [ShortFetchMode.D2ArrayLodZero]: levelZero("2d-array", Layer, X, Y),
  [ShortFetchMode.D2LodOffset]: plain("2d", X, Y, Lod, OffsetX),
};

/** By whether there are offsets, plus two if there is a comparison. */
const GATHERS = [
  plain("2d", X, Y),
  plain("2d", X, Y, OffsetX),
  plain("2d", X, Y, Reference),
  plain("2d", X, Y, OffsetX, Reference),
];

/** The components that each value of the mask stands for, without and with a second destination. */
const FEW_COMPONENTS = [0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b1001, 0b1010, 0b1100];
const MANY_COMPONENTS = [0b0111, 0b1011, 0b1101, 0b1110, 0b1111];
const ALL_COMPONENTS = 0b1111;

function componentsOf({ i }: Machine): number {
  return (i.get(Field.Rd2) === RZ ? FEW_COMPONENTS : MANY_COMPONENTS)[i.get(Field.Mask)];
}

function translate(t: Machine, op: Op, { shape, lod, operands }: Layout, components: number): void {
  const { b, i } = t;
  const request = new Request(t, shape);
  // A fetch from an array has its layer alone in the A run.
  const inA = operands.length <= 2 || (op === Op.Fetch && operands[0] === Layer) ? 1 : 2;
  for (let index = 0; index < operands.length; index++) {
    const value = index < inA ? request.takeA() : request.takeB();
    if (operands[index] === Layer) request.setLayer(value, op);
    else if (operands[index] !== OffsetX) request.operands[operands[index]] = value;
    else if (op === Op.Gather) request.setOffsets(value, 0, 8, 6);
    else request.setOffsets(value, 0, 4, 4);
  }
  if (lod !== undefined) request.takeLod(lod);
  const texel = request.issue(op, request.prepare(op, request.binding(false)));
  const halves = i.has(Field.HalfResults);
  for (let index = 0, count = 0; index < 4; index++) {
    if (!(components & (1 << index))) continue;
    // Each destination takes two results: in a pair of registers, or in the halves of one.
    const register = count < 2 ? i.rd : i.get(Field.Rd2);
    const second = count++ & 1;
    const value = request.component(op, texel, index);
    if (!halves) t.setRegister(register + second, value);
    else {
      const narrowed = b.fconvert(Type.F16, Type.F32, value);
      t.setRegister(register, second ? packHalves(t, t.register(register), narrowed) : narrowed);
    }
  }
}

export function texs(t: Machine): void {
  translate(t, Op.Sample, SAMPLES[t.i.get(Field.Mode) as ShortSampleMode], componentsOf(t));
}

export function tlds(t: Machine): void {
  translate(t, Op.Fetch, FETCHES[t.i.get(Field.Mode) as ShortFetchMode], componentsOf(t));
}

export function tld4s(t: Machine): void {
  translate(t, Op.Gather, GATHERS[t.i.get(Field.TexelOffsets) + 2 * t.i.get(Field.DepthCompare)], ALL_COMPONENTS);
}

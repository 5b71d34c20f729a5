import { ShaderError } from "@shaderlift/ir";
import { Axis, Detail } from "@shaderlift/ir/opcodes";
import { TextureField } from "../isa/fields.ts";
import { Dimension, FetchOp } from "../isa/opcodes.ts";
import { Hidden, type Machine } from "./machine.ts";
import { convertTexel, sample } from "./sample.ts";
import {
  type Shape,
  sourceCoordinate,
  Texture,
  TextureState,
  textureState,
  usesGradients,
  usesSetGradients,
} from "./texture.ts";
import { borderFraction, computedLod, filterWeights } from "./texture-queries.ts";

/** Whether the fetch at hand takes differences between neighbouring pixels. */
export function readsQuad(t: Machine, op: FetchOp): boolean {
  if (op === FetchOp.Vertex || op >= FetchOp.SetLod) return false;
  return op === FetchOp.Gradients || op === FetchOp.ComputedLod || (usesGradients(t) && !usesSetGradients(t));
}

export function setTextureState(t: Machine, op: FetchOp): void {
  if (op > FetchOp.SetGradientV) throw undefinedOpcode(op);
  if (op === FetchOp.SetLod) t.set(Hidden.Lod, sourceCoordinate(t, 0));
  else {
    const first = Hidden.Gradients + 3 * (op - FetchOp.SetGradientH);
    for (let axis = 0; axis < 3; axis++) t.set(first + axis, sourceCoordinate(t, axis));
  }
}

/** Leaves the lanes in `t.result`. */
export function fetchTexture(t: Machine, op: FetchOp): void {
  const { b, result } = t;
  if (op !== FetchOp.Texture && (op < FetchOp.BorderFraction || op > FetchOp.Weights)) throw undefinedOpcode(op);
  if (!t.isPixelShader && readsQuad(t, op)) throw new ShaderError("unsupported", "only pixels have gradients");
  if (t.neededComponents() === 0) return;
  if (op === FetchOp.Gradients) {
    for (let lane = 0; lane < 4; lane++) {
      result[lane] = b.derivative(sourceCoordinate(t, lane >> 1), lane & 1 ? Axis.Y : Axis.X, Detail.Coarse);
    }
    return;
  }
  const dimension: Dimension = t.i.get(TextureField.Dimension);
  if (dimension === Dimension.Three) fetchVolume(t, op);
  else fetchShape(t, op, dimension === Dimension.Cube ? "cube" : "2d");
  if (op === FetchOp.Texture) convertTexel(t);
}

/** A 3D fetch may meet a stack of 2D layers. If the constant is not known, both are bound and one is read. */
function fetchVolume(t: Machine, op: FetchOp): void {
  const { b, result } = t;
  const isStack = b.equal(textureState(t, TextureState.Dimension), b.int(Dimension.Two));
  if (b.isConstant(isStack)) {
    fetchShape(t, op, isStack === b.true ? "stack" : "3d");
    return;
  }
  const lanes = result.map(() => b.variable(b.zero));
  const arm = (shape: Shape): void => {
    fetchShape(t, op, shape);
    for (let lane = 0; lane < 4; lane++) b.write(lanes[lane], result[lane]);
  };
  b.beginIf(isStack);
  arm("stack");
  b.beginElse();
  arm("3d");
  b.endIf();
  for (let lane = 0; lane < 4; lane++) result[lane] = b.read(lanes[lane]);
}

function fetchShape(t: Machine, op: FetchOp, shape: Shape): void {
  const texture = new Texture(t, shape);
  t.result.fill(t.b.zero);
  if (op === FetchOp.Texture) sample(t, texture);
  else if (op === FetchOp.Weights) filterWeights(t, texture);
  else t.result[0] = op === FetchOp.ComputedLod ? computedLod(t, texture) : borderFraction(t, texture);
}

function undefinedOpcode(op: number): ShaderError {
  return new ShaderError("malformed", `fetch opcode ${op} is not defined`);
}

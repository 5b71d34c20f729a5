import { Builder, type BuilderOptions, type ShaderInfo, shaderInfo, type Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";

export function kernel(info: Partial<ShaderInfo> = {}, options?: BuilderOptions): Builder {
  return new Builder(shaderInfo({ stage: "compute", groupSize: [32, 1, 1], ...info }), options);
}

export function storage(b: Builder, block: string): number {
  return b.resources.buffer({ binding: "storage", source: { kind: "state", block } });
}

/** The invocation's number in a dispatch, or in a draw to a target that is four pixels wide. */
export function invocation(b: Builder): Value {
  if (b.info.stage === "vertex") return b.input(Slot.VertexIndex);
  if (b.info.stage === "fragment") {
    const [column, row] = [0, 1].map((axis) => b.floatToInt(b.input(Slot.FragCoord + axis)));
    return b.iadd(column, b.shl(row, b.int(2)));
  }
  const [x, y, z] = b.info.groupSize;
  return b.iadd(b.imul(b.input(Slot.GroupId), b.int(x * y * z)), b.input(Slot.LocalIndex));
}

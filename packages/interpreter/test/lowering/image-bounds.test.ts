import { type ImageResource, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { ImageOperand, Op, Space } from "@shaderlift/ir/opcodes";
import { asWords, bytesOf, range } from "@shaderlift/testing";
import { expect, it } from "vitest";
import type { Texture } from "../../src/index.ts";
import { invocation, kernel, lowerChecked, profileWith, run, storage } from "./harness.ts";

const { X, Y, Layer, Lod, Data } = ImageOperand;

/** Imitates a host that wraps coordinates, as it may without robust access. The image is 2 × 2 × 2, with two levels. */
class Wrapping extends Rewriter {
  protected override visit(value: Value): Value {
    const { b, source } = this;
    if (source.op(value) < Op.Fetch || source.op(value) > Op.ImageAtomic) return this.copy(value);
    const operands = this.imageOperands(value).map((operand, at) =>
      operand && at <= Lod ? b.and(operand, b.int(1)) : operand,
    );
    return b.emitList(source.form(value), operands, source.immediate(value));
  }
}

/** Each invocation takes x, y, layer and level from -1 to 2. */
function program(op: Op): Program {
  const b = kernel({ groupSize: [256, 1, 1] });
  const binding: ImageResource["binding"] = op === Op.Fetch ? "sampled" : "storage";
  const image = b.resources.image({
    binding,
    dimension: "2d",
    arrayed: true,
    kind: "uint",
    elements: [{ image: [0] }],
  });
  const operands = b.imageOperands();
  (op === Op.Fetch ? [X, Y, Layer, Lod] : [X, Y, Layer]).forEach((position, at) => {
    operands[position] = b.isub(b.bitField(invocation(b), 2 * at, 2), b.int(1));
  });
  if (op >= Op.ImageStore) operands[Data] = invocation(b);
  const result = b.image(op, image, operands);
  const word = op === Op.ImageStore ? b.zero : op === Op.ImageAtomic ? result : b.extract(result, 0);
  b.store(Space.Buffer, b.shl(invocation(b), b.int(2)), word, storage(b, "out"));
  return b.finish();
}

function outcome(given: Program): number[][] {
  const levels = [bytesOf(range(8, (at) => at + 1)), bytesOf([50, 60])];
  const texture: Texture = { dimension: "2d", format: "r32uint", width: 2, height: 2, depth: 2, levels };
  const { out } = run(given, { out: new Uint8Array(1024) }, 1, undefined, { images: [[{ texture }]] });
  return [asWords(out), asWords(levels[0])];
}

it.each([Op.Fetch, Op.ImageLoad, Op.ImageStore, Op.ImageAtomic])("image op %i stays in bounds", (op) => {
  const lowered = lowerChecked(program(op), profileWith({ robustAccess: false }));
  expect(outcome(new Wrapping(lowered).run())).toEqual(outcome(program(op)));
  expect(outcome(new Wrapping(program(op)).run())).not.toEqual(outcome(program(op)));
});

// What Vulkan lacks and the IR replaces, run on drivers.
import { type Builder, DESKTOP, type Value } from "@shaderlift/ir";
import { AtomicOp, Axis, Compare, Detail, ImageOperand, Op, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asFloats, asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import type { JobResult } from "../src/index.ts";
import { onDrivers, type Run } from "./hosts.ts";
import { build, COVERING, floats, jobOf, PASS_THROUGH, storage } from "./support.ts";

const { X, Y, Lod, Bias, OffsetX, OffsetY, GradientX, GradientY, Element } = ImageOperand;

/** A texel of level n holds 1000 × n + its index. */
const texture = (first = 0): object => ({
  type: "2d",
  format: "r32float",
  width: 32,
  height: 32,
  levels: range(3).map((level) => floats(range(1024 >> (2 * level)).map((at) => first + 1000 * level + at))),
});

/** Draws one quad. `x` and `y` are 0 or 1. */
function quad(run: Run, color: (b: Builder, x: Value, y: Value) => Value): Promise<JobResult> {
  const fragment = build("fragment", (b) => {
    const [x, y] = range(2).map((axis) => b.floatToInt(b.input(Slot.FragCoord + axis)));
    b.output(Slot.Generic, color(b, x, y));
  });
  const fields = {
    draw: { topology: "triangles", vertexCount: 3, width: 2, height: 2 },
    memory: [{ address: "0x0", size: 20 }],
  };
  const textures = { 1: texture(), 2: texture(5000) };
  return run(jobOf([PASS_THROUGH, fragment], fields, { vertex: COVERING, fragment: { textures } }));
}

const reds = ({ outputs }: JobResult): number[] => asFloats(outputs.color0).filter((_, at) => at % 4 === 0);

function read(b: Builder, op: Op, given: Record<number, Value>, handles = [1]): Value {
  const elements = handles.map((handle) => ({ image: [handle] }));
  const image = b.resources.image({ binding: "sampled", dimension: "2d", kind: "float", elements });
  return b.extract(b.image(op, image, Object.assign(b.imageOperands(), given)), 0);
}

/** A coordinate in texel 4 of level 1 that moves by `step` of its texels with each pixel. */
const coordinate = (b: Builder, pixel: Value, step: number): Value =>
  b.fadd(b.fmul(b.intToFloat(pixel), b.float(step / 16)), b.float(4.25 / 16));

onDrivers((run) => {
  test.each<[string, number, (b: Builder) => Record<number, Value>]>([
    ["an explicit level", 0, (b) => ({ [Lod]: b.float(1) })],
    [
      "gradients",
      0,
      (b) => ({
        [GradientX]: b.float(1 / 16),
        [GradientX + 1]: b.zero,
        [GradientY]: b.zero,
        [GradientY + 1]: b.float(1 / 16),
      }),
    ],
    ["the quad's level", 1, () => ({})],
    ["a bias", 0.5, (b) => ({ [Bias]: b.float(1) })],
  ])("a sample with %s takes an offset that differs in each lane", async (_, step, level) => {
    const result = await quad(run, (b, x, y) =>
      read(b, Op.Sample, {
        [X]: coordinate(b, x, step),
        [Y]: coordinate(b, y, step),
        [OffsetX]: b.imul(x, b.int(7)),
        [OffsetY]: b.imul(y, b.int(-3)),
        ...level(b),
      }),
    );
    const moved = Math.floor(step);
    expect(reds(result)).toEqual(
      [0, 1].flatMap((y) => [0, 1].map((x) => 1000 + 16 * (4 + y * (moved - 3)) + 4 + x * (moved + 7))),
    );
  });

  test("a fetch takes a computed offset and a large one", async () => {
    const result = await quad(run, (b, x, y) =>
      read(b, Op.Fetch, { [X]: b.int(5), [Y]: y, [Lod]: b.zero, [OffsetX]: b.ineg(x), [OffsetY]: b.int(20) }),
    );
    expect(reds(result)).toEqual([645, 644, 677, 676]);
  });

  test("each lane reads its own element of an image array", async () => {
    const result = await quad(run, (b, x, y) =>
      read(b, Op.Fetch, { [Element]: x, [X]: y, [Y]: b.zero, [Lod]: b.zero }, [1, 2]),
    );
    expect(reds(result)).toEqual([0, 5000, 1, 5001]);
  });
});

onDrivers(
  (run) => {
    test("without demotion, a discarded fragment writes nothing and still serves its quad", async () => {
      const result = await quad(run, (b, x, y) => {
        const buffer = storage(b, 0, 20);
        const pixel = b.iadd(b.shl(y, b.int(1)), x);
        b.beginIf(b.icompare(Compare.Eq, x, b.zero));
        b.demote();
        b.endIf();
        b.store(Space.Buffer, b.shl(pixel, b.int(2)), b.int(9), buffer);
        b.atomicUpdate(Space.Buffer, Type.I32, b.int(16), buffer, (old) => b.iadd(old, b.int(1)));
        b.atomic(Space.Buffer | AtomicOp.Add, Type.I32, b.int(16), b.int(10), undefined, buffer);
        return b.derivative(b.intToFloat(b.imul(pixel, pixel)), Axis.X, Detail.Fine);
      });
      expect(reds(result)).toEqual([0, 1, 0, 5]);
      expect(asWords(result.memory.regions[0].bytes)).toEqual([0, 9, 0, 9, 22]);
    });

    test("it serves its quad in a shader that writes no memory too, and is gone however that ends", async () => {
      const result = await quad(run, (b, x, y) => {
        const pixel = b.iadd(b.shl(y, b.int(1)), x);
        b.beginIf(b.icompare(Compare.Eq, x, b.zero));
        b.demote();
        b.endIf();
        const slope = b.derivative(b.intToFloat(b.imul(pixel, pixel)), Axis.X, Detail.Fine);
        b.beginIf(b.icompare(Compare.Eq, y, b.zero));
        b.output(Slot.Generic, b.fadd(slope, slope));
        b.return();
        b.endIf();
        return slope;
      });
      expect(reds(result)).toEqual([0, 2, 0, 5]);
    });
  },
  { profile: { ...DESKTOP, demote: false } },
);

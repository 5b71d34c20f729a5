// Each lane chooses its own element of an image array, on hosts that have no such choice.
import { type Builder, DESKTOP, type ImageResource, type Value } from "@shaderlift/ir";
import { AtomicOp, ImageOperand, Op, Slot, Space } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import type { JobResult } from "../src/index.ts";
import { onDrivers, type Run } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

const { X, Y, Lod, Element, Data } = ImageOperand;
const LANES = range(3);
const ARRAY = { dimension: "2d", kind: "uint", elements: LANES.map((lane) => ({ image: [lane + 1] })) } as const;
const SAMPLED: ImageResource = { ...ARRAY, binding: "sampled" };
const STORED: ImageResource = { ...ARRAY, binding: "storage", format: "r32uint" };

/** Element n is n + 2 texels wide, and they count from 10 n. */
const texels = (element: number): number[] => range(element + 2).map((x) => 10 * element + x);
const IMAGES = Object.fromEntries(
  LANES.map((at) => [at + 1, { type: "2d", format: "r32uint", width: at + 2, levels: [words(texels(at))] }]),
);

/** Lane n uses element 2 - n. */
function access(b: Builder, op: Op, image: ImageResource, given: Record<number, Value>, mode = 0): Value {
  const element = b.isub(b.int(2), b.input(Slot.LocalIndex));
  const operands = Object.assign(b.imageOperands(), given, { [Element]: element });
  return b.image(op, b.resources.image(image), operands, mode);
}

function eachLane(run: Run, state: object, body: (b: Builder, lane: Value) => Value): Promise<JobResult> {
  const store = (b: Builder): void => {
    const lane = b.input(Slot.LocalIndex);
    b.store(Space.Buffer, b.shl(lane, b.int(2)), body(b, lane), storage(b, 0, 12));
  };
  const fields = { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", size: 12 }] };
  return run(jobOf([build("compute", store, { groupSize: [3, 1, 1] })], fields, { compute: state }));
}

const fetch = (b: Builder, x: Value): Value =>
  b.extract(access(b, Op.Fetch, SAMPLED, { [X]: x, [Y]: b.zero, [Lod]: b.zero }), 0);
const results = ({ memory }: JobResult): number[] => asWords(memory.regions[0].bytes);
const contents = ({ images }: JobResult): number[][] =>
  LANES.map((at) => asWords(images.get(at + 1) ?? new Uint8Array()));

onDrivers(
  (run) => {
    test("a fetch is checked against its own element's size", async () => {
      const result = await eachLane(run, { textures: IMAGES }, (b) => fetch(b, b.int(2)));
      expect(results(result)).toEqual([22, 12, 0]);
    });

    test("a query", async () => {
      const size = (b: Builder): Value => b.extract(access(b, Op.ImageSize, SAMPLED, {}), 0);
      expect(results(await eachLane(run, { textures: IMAGES }, size))).toEqual([4, 3, 2]);
    });

    test("a fetch before a vote", async () => {
      const result = await eachLane(run, { textures: IMAGES }, (b) => {
        const texel = fetch(b, b.int(1));
        return b.select(b.any(b.equal(texel, b.int(11))), texel, b.zero);
      });
      expect(results(result)).toEqual([21, 11, 1]);
    });

    test("a store", async () => {
      const result = await eachLane(run, { images: IMAGES }, (b, lane) => {
        access(b, Op.ImageStore, STORED, { [X]: b.int(1), [Y]: b.zero, [Data]: b.iadd(lane, b.int(7)) });
        return lane;
      });
      expect(contents(result)).toEqual([
        [0, 9],
        [10, 8, 12],
        [20, 7, 22, 23],
      ]);
    });

    test("atomics, of which one's result is unused and the other's goes round a loop", async () => {
      const result = await eachLane(run, { images: IMAGES }, (b) => {
        const add = (x: number, data: Value): Value =>
          access(b, Op.ImageAtomic, STORED, { [X]: b.int(x), [Y]: b.zero, [Data]: data }, AtomicOp.Add);
        add(0, b.int(5));
        const old = b.variable(b.int(1));
        const turn = b.variable(b.zero);
        b.beginLoop([old, turn]);
        b.breakIf(b.equal(b.read(turn), b.int(2)));
        b.write(old, add(1, b.read(old)));
        b.write(turn, b.iadd(b.read(turn), b.int(1)));
        b.endLoop();
        return b.read(old);
      });
      expect(results(result)).toEqual([22, 12, 2]);
      expect(contents(result)).toEqual([
        [5, 3],
        [15, 23, 12],
        [25, 43, 22, 23],
      ]);
    });
  },
  { profile: { ...DESKTOP, robustAccess: false, nonUniformImages: false } },
);

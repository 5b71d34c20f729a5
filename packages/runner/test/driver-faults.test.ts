// Programs that lavapipe gets wrong unless its profile says what to avoid.
import type { Builder, Value } from "@shaderlift/ir";
import { AtomicOp, Compare, Denormals, Scope, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asFloats, asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onEveryHost } from "./hosts.ts";
import { build, floats, jobOf, storage, words } from "./support.ts";

onEveryHost((run) => {
  /** Each invocation replaces its own word of `data`. */
  async function map(
    count: number,
    data: string,
    body: (b: Builder, own: Value, lane: Value) => Value,
  ): Promise<Uint8Array> {
    const program = build(
      "compute",
      (b) => {
        const buffer = storage(b, 0, 4 * count);
        const lane = b.input(Slot.LocalIndex);
        const at = b.shl(lane, b.int(2));
        b.store(Space.Buffer, at, body(b, b.load(Space.Buffer, at, buffer), lane), buffer);
      },
      { groupSize: [count, 1, 1], sharedBytes: 8 * count },
    );
    const { memory } = await run(
      jobOf([program], { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", data }] }),
    );
    return memory.regions[0].bytes;
  }

  test.each<[string, (b: Builder, x: Value) => Value, number[]]>([
    ["x + 0", (b, x) => b.fadd(x, b.zero), [0, 0, -1, Infinity]],
    ["0 - x", (b, x) => b.fsub(b.zero, x), [0, 0, 1, -Infinity]],
    ["x * 0", (b, x) => b.fmul(x, b.zero), [0, -0, -0, NaN]],
    ["x - x", (b, x) => b.fsub(x, x), [0, 0, 0, NaN]],
    ["max(x, -0)", (b, x) => b.fmax(x, b.float(-0)), [0, -0, -0, Infinity]],
    ["max(x, x)", (b, x) => b.fmax(x, x), [0, -0, -1, Infinity]],
    ["x * 0 + x", (b, x) => b.fma(x, b.zero, x), [0, -0, -1, NaN]],
  ])("keeps the signs and NaNs of %s", async (_, body, expected) => {
    expect(asFloats(await map(4, floats([0, -0, -1, Infinity]), body))).toEqual(expected);
  });

  test("clamps a choice of constants with a negative denormal to +0", async () => {
    const result = await map(3, words([0xffff, 0x3f80_0000, 0]), (b, own) => {
      const small = b.select(b.fcompare(Compare.Ge, b.float(0.5), b.fabs(own)), b.int(0x8000_000e), b.float(0.5));
      const clamped = b.fsaturate(b.select(b.equal(own, b.zero), b.int(14), small));
      return b.select(b.fcompare(Compare.Unordered, clamped, clamped, Denormals.Any), b.int(0x7fc0_0000), clamped);
    });
    expect(asWords(result)).toEqual([0, 0x3f00_0000, 14]);
  });

  test("keeps a lane's values as they were when it left a loop, also inside another", async () => {
    const result = await map(4, words([1, 1, 1, 1]), (b, own, lane) => {
      const [rounds, total] = [b.variable(own), b.variable(b.zero)];
      b.beginLoop([rounds, total]);
      const [left, odd, even] = [lane, own, b.zero].map((value) => b.variable(value));
      b.beginLoop([left, odd, even]);
      b.write(even, b.shl(b.read(odd), b.int(1)));
      b.write(odd, b.iadd(b.read(even), b.int(1)));
      b.write(left, b.isub(b.read(left), b.int(1)));
      b.breakIf(b.equal(b.read(left), b.int(-1)));
      b.endLoop();
      b.write(total, b.iadd(b.read(total), b.read(even)));
      b.breakIf(b.equal(b.read(rounds), b.zero));
      b.write(rounds, b.isub(b.read(rounds), b.int(1)));
      b.endLoop();
      return b.read(total);
    });
    expect(asWords(result)).toEqual([2, 6, 14, 30].map((value) => 2 * value));
  });

  test("finishes subgroups that wait for a lock after the first has ended", async () => {
    const result = await map(24, words(range(24)), (b, own, lane) => {
      const at = b.shl(lane, b.int(3));
      b.store(Space.Shared, at, b.iadd(own, b.int(1)));
      b.barrier(Scope.Workgroup);
      return b.low(b.atomic(Space.Shared | AtomicOp.Exchange, Type.I64, at, b.constant(Type.I64, 0)));
    });
    expect(asWords(result)).toEqual(range(24).map((lane) => lane + 1));
  });
});

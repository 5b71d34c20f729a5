// Compound ops reach the emitter whole on most hosts, so their edge cases take a path of their own.

import { makeForm, NONE, OPS } from "@shaderlift/ir";
import { evaluatorOf } from "@shaderlift/ir/backend";
import { f32Bits, f32Value } from "@shaderlift/ir/numbers";
import { Denormals, Op, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onEveryHost } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

/** Sums and products of the small ones are denormal. */
const EDGES = [0, -0, 1e-40, -1e-40, 1.5e-38, -2e-38, 0.3, -1.25, 0.8, Number.POSITIVE_INFINITY, Number.NaN].map(
  f32Bits,
);
const TRIPLES = EDGES.flatMap((x) => EDGES.flatMap((y) => EDGES.map((z) => [x, y, z])));
const BYTES = 12 * TRIPLES.length;

const shown = (bits: number): string => (Number.isNaN(f32Value(bits)) ? "NaN" : (bits >>> 0).toString(16));

onEveryHost((run) => {
  test("swapbytes moves bytes by a known or a computed distance", async () => {
    const program = build("compute", (b) => {
      const buffer = storage(b, 0, 32);
      const [word, zero] = [0, 4].map((at) => b.load(Space.Buffer, b.int(at), buffer));
      for (const at of range(8)) {
        const distance = b.int(8 * (at & 3));
        b.store(Space.Buffer, b.int(4 * at), b.swapBytes(word, at < 4 ? distance : b.or(zero, distance)), buffer);
      }
    });
    const memory = [{ address: "0x0", data: words([0x9122_33c4, 0, 0, 0, 0, 0, 0, 0]) }];
    const result = await run(jobOf([program], { dispatch: { groups: [1, 1, 1] }, memory }));
    const swapped = [0x9122_33c4, 0x2291_c433, 0x33c4_9122, 0xc433_2291];
    expect(asWords(result.memory.read(0n, 32))).toEqual([...swapped, ...swapped]);
  });

  test.each([Op.Mul0, Op.Mad0, Op.Fract, Op.Degamma].map((op) => [OPS[op].name, op] as const))(
    "%s flushes its operands and every step",
    async (_, op) => {
      const form = makeForm(op, Type.F32, Denormals.Flush);
      const program = build("compute", (b) => {
        const buffer = storage(b, 0, BYTES);
        const start = b.imul(b.input(Slot.GroupId), b.int(12));
        const [x, y = NONE, z = NONE] = OPS[op].operands.map((_, at) =>
          b.load(Space.Buffer, b.iadd(start, b.int(4 * at)), buffer),
        );
        b.store(Space.Buffer, start, b.pure(form, x, y, z), buffer);
      });
      const memory = [{ address: "0x0", data: words(TRIPLES.flat()) }];
      const result = await run(jobOf([program], { dispatch: { groups: [TRIPLES.length, 1, 1] }, memory }));
      const stored = asWords(result.memory.read(0n, BYTES));
      const expected = TRIPLES.map(([x, y, z]) => shown(Number(evaluatorOf(form)?.(x, y, z))));
      expect(range(TRIPLES.length).map((at) => shown(stored[3 * at]))).toEqual(expected);
    },
  );
});

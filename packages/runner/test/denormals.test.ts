// A run of ops so long that a host which flushes repeats it from a script.
import type { Value } from "@shaderlift/ir";
import { Slot, Space } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onEveryHost } from "./hosts.ts";
import { build, jobOf, words } from "./support.ts";

const TERMS = 300;
const ONE = 0x3f80_0000;

onEveryHost((run) => {
  test("a long sum keeps denormals, with branches and loads through pointers in it", async () => {
    const program = build(
      "compute",
      (b) => {
        const lane = b.input(Slot.LocalIndex);
        const word = (index: number): Value => b.pack(b.iadd(b.shl(lane, b.int(2)), b.int(16 * index)), b.int(1));
        const sum = b.variable(b.zero);
        for (const index of range(2)) {
          b.beginIf(b.notEqual(lane, b.int(index)));
          const term = b.load(Space.Global, word(index));
          for (let count = 0; count < TERMS; count++) b.write(sum, b.fadd(b.read(sum), term));
          b.endIf();
        }
        b.store(Space.Global, word(0), b.read(sum));
      },
      { groupSize: [4, 1, 1] },
    );
    const data = words([1, 2, 3, ONE, 5, 6, 7, ONE]);
    const fields = { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x100000000", data }] };
    const { memory } = await run(jobOf([program], fields));
    // Denormals add as their bits do. The last is 600.
    expect(asWords(memory.regions[0].bytes).slice(0, 4)).toEqual([5 * TERMS, 2 * TERMS, 10 * TERMS, 0x4416_0000]);
  });
});

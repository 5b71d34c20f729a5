import { Denormals, Space } from "@shaderlift/ir/opcodes";
import { asWords } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onSourceCode } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

/** Both zeros, the ends of the normal range, both infinities, and numbers with many digits. */
const BITS = [0, 0x8000_0000, 0x80_0000, 0x7f7f_ffff, 0x7f80_0000, 0xff80_0000, 0x3eaa_aaab, 0x4b7f_ffff, 0xe0ad_78ec];

onSourceCode((run) => {
  test("float constants keep their bits", async () => {
    const program = build("compute", (b) => {
      const buffer = storage(b, 0, 4 * BITS.length);
      const one = b.load(Space.Buffer, b.zero, buffer);
      for (const [at, bits] of BITS.entries()) {
        b.store(Space.Buffer, b.int(4 * at), b.fmul(one, b.int(bits | 0), Denormals.Any), buffer);
      }
    });
    const memory = [{ address: "0x0", data: words(BITS.map(() => 0x3f80_0000)) }];
    const result = await run(jobOf([program], { dispatch: { groups: [1, 1, 1] }, memory }));
    expect(asWords(result.memory.regions[0].bytes)).toEqual(BITS);
  });
});

import { levelBytes, TEXEL_FORMATS } from "@shaderlift/interpreter";
import { ImageOperand, Op, Slot, Space } from "@shaderlift/ir/opcodes";
import { asFloats, asWords, base64, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { interpreterHost, runJob } from "../src/index.ts";
import { onDrivers } from "./hosts.ts";
import { build, jobOf, storage } from "./support.ts";

const SIDE = 8;

onDrivers((run) => {
  test.for([...TEXEL_FORMATS.keys()])("reads %s as the interpreter does", async (format) => {
    const kind = format.endsWith("sint") ? "sint" : /uint|stencil/.test(format) ? "uint" : "float";
    const size = levelBytes({ dimension: "2d", format, width: SIDE, height: SIDE, depth: 1 }, 0);
    // Without bit 6 or 7, no float is infinite or NaN, and every depth is in range.
    const texels = Uint8Array.from(
      range(size),
      (at) => (Math.imul(at + 1, 0x9e37_79b1) >>> 13) & (/float/.test(format) ? 0x3b : 0xff),
    );
    const program = build(
      "compute",
      (b) => {
        const image = b.resources.image({ binding: "sampled", dimension: "2d", kind, elements: [{ image: [1] }] });
        const operands = b.imageOperands();
        operands[ImageOperand.X] = b.input(Slot.LocalId);
        operands[ImageOperand.Y] = b.input(Slot.LocalId + 1);
        operands[ImageOperand.Lod] = b.zero;
        const texel = b.image(Op.Fetch, image, operands);
        for (const channel of range(4)) {
          const at = b.iadd(b.shl(b.input(Slot.LocalIndex), b.int(4)), b.int(4 * channel));
          b.store(Space.Buffer, at, b.extract(texel, channel), storage(b, 0, -1));
        }
      },
      { groupSize: [SIDE, SIDE, 1] },
    );
    const fields = { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", size: SIDE * SIDE * 16 }] };
    const textures = { 1: { type: "2d", format, width: SIDE, height: SIDE, levels: [base64(texels)] } };
    const job = await jobOf([program], fields, { compute: { textures } });
    const [expected, actual] = await Promise.all([runJob(job, interpreterHost()), run(job)]).then((results) =>
      results.map(({ memory }) => memory.regions[0].bytes),
    );
    if (kind !== "float") return expect(asWords(actual)).toEqual(asWords(expected));
    const wanted = asFloats(expected);
    const error = Math.max(...asFloats(actual).map((value, at) => Math.abs(value - wanted[at])));
    // Vulkan leaves the precision of block decoding and of the sRGB curve to the device.
    expect(error).toBeLessThan(/^bc|srgb/.test(format) ? 0.02 : 1e-6);
  });
});

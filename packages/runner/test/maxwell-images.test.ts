import { assembleMaxwell } from "@shaderlift/maxwell";
import { asFloats } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { loadJob } from "../src/index.ts";
import { onEveryHost } from "./hosts.ts";
import { floats, words } from "./support.ts";

/** Samples at (2.5, 0.5) and level 1, with the handle at the start of the texture bank, and stores to address 0x1000. */
const SOURCE = `
  MOV32I R4, 0x40200000
  MOV32I R5, 0x3f000000
  MOV32I R6, 0x3f800000
  MOV32I R2, 0x1000
  MOV R3, RZ
  TEX.LL R0, R4, R6, 0x0, 2D, 0x1
  STG.E [R2], R0
  EXIT`;

onEveryHost((run) => {
  test("an unnormalized sampler counts texels of the first level", async () => {
    const levels = [floats([10, 11, 12, 13]), floats([20, 21])];
    const texture = { type: "2d", format: "r32float", width: 4, levels, sampler: { unnormalized: true } };
    const job = {
      isa: "maxwell",
      shaders: { compute: { file: "a", driver: "nvn", constantBuffers: { 2: words([1]) }, textures: { 1: texture } } },
      dispatch: { groups: [1, 1, 1], groupSize: [1, 1, 1] },
      memory: [{ address: "0x1000", size: 4 }],
    };
    const { memory } = await run(loadJob(JSON.stringify(job), () => assembleMaxwell(SOURCE)));
    expect(asFloats(memory.regions[0].bytes)).toEqual([12]);
  });
});

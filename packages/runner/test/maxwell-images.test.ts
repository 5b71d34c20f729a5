import { emitGlasm } from "@shaderlift/glasm";
import { emitGlsl } from "@shaderlift/glsl";
import { verify } from "@shaderlift/ir";
import { assembleMaxwell } from "@shaderlift/maxwell";
import { emitSpirv } from "@shaderlift/spirv";
import { asFloats, asWords, hasTool, validateSpirv } from "@shaderlift/testing";
import { emitWgsl } from "@shaderlift/wgsl";
import { describe, expect, test } from "vitest";
import { interpreterHost, type Job, loadJob, runJob } from "../src/index.ts";
import { vulkanHost } from "../src/vulkan/index.ts";
import { DRIVERS, onEveryHost } from "./hosts.ts";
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

  test.each([
    ["its size", "TXQ R0, R6, TEX_HEADER_DIMENSION, 0x0, 0x1", [4, 2, 1, 0]],
    ["a texel", "MOV32I R4, 0x1; MOV R5, RZ; TLD.LL R0, R4, R6, 0x0, 2D, 0x1", [11, 21, 0, 0]],
    ["a clamped texel", "MOV32I R4, 0x9; MOV R5, RZ; TLD.LL.CL R0, R4, R6, 0x0, 2D, 0x1", [13, 21, 30, 0]],
  ])("each lane asks a level of its own for %s", async (_, instructions, expected) => {
    const source = `S2R R6, SR_TID.X; ISCADD R2, R6, 0x1000, 0x2; MOV R3, RZ; ${instructions}; STG.E [R2], R0; EXIT`;
    const levels = [words([10, 11, 12, 13]), words([20, 21]), words([30])];
    const texture = { type: "2d", format: "r32uint", width: 4, levels };
    const job = {
      isa: "maxwell",
      shaders: { compute: { file: "a", driver: "nvn", constantBuffers: { 2: words([1]) }, textures: { 1: texture } } },
      dispatch: { groups: [1, 1, 1], groupSize: [4, 1, 1] },
      memory: [{ address: "0x1000", size: 16 }],
    };
    const { memory } = await run(loadJob(JSON.stringify(job), () => assembleMaxwell(source)));
    expect(asWords(memory.regions[0].bytes)).toEqual(expected);
  });
});

describe("a 64-bit atomic on a surface", () => {
  function jobWith(operation: string, high = 0x8000_0001): Promise<Job> {
    const source = `MOV32I R2, 0x1000; MOV R3, RZ; MOV32I R4, 0x1; MOV R5, RZ
      MOV32I R8, 0xfffffffe; MOV32I R9, ${high}; MOV32I R10, 0x5; MOV32I R11, 0x6
      SUATOM.D.2D.${operation}.IGN R0, [R4], R8, 0x0
      STG.E.64 [R2], R0
      EXIT`;
    const images = { 1: { type: "2d", format: "rg32uint", width: 2, levels: [words([7, 7, ...OLD])] } };
    const job = {
      isa: "maxwell",
      shaders: { compute: { file: "a", driver: "nvn", constantBuffers: { 2: words([1]) }, images } },
      dispatch: { groups: [1, 1, 1], groupSize: [1, 1, 1] },
      memory: [{ address: "0x1000", size: 8 }],
    };
    return loadJob(JSON.stringify(job), () => assembleMaxwell(source));
  }

  const OLD = [0xffff_fffe, 1];
  const manifest = DRIVERS.find(({ name }) => name.includes("conda"))?.manifest;

  test.each<[string, number[], number?]>([
    ["ADD.U64", [0xffff_fffc, 0x8000_0003]],
    ["MAX.U64", [0xffff_fffe, 0x8000_0001]],
    ["MAX.S64", OLD],
    ["INC.U64", [0xffff_ffff, 1]],
    ["CAS.U64", OLD],
    ["CAS.U64", [5, 6], 1],
  ])("%s takes both words", async (operation, expected, high) => {
    for (const host of [interpreterHost(), ...(manifest ? [await vulkanHost({ manifest })] : [])]) {
      const job = await jobWith(operation, high);
      const { memory, images } = await runJob(job, host).finally(() => host.close());
      expect(asWords(memory.regions[0].bytes), host.name).toEqual(OLD);
      expect(asWords(images.get(1) ?? new Uint8Array()), host.name).toEqual([7, 7, ...expected]);
    }
  });

  test("is valid SPIR-V, and refused by name in the other languages", async () => {
    const program = (await jobWith("ADD.U64")).shaders[0].lift();
    verify(program);
    if (hasTool("spirv-val")) validateSpirv(emitSpirv(program).words);
    for (const emit of [emitGlasm, emitGlsl, emitWgsl]) expect(() => emit(program)).toThrow("64-bit atomics on images");
  });
});

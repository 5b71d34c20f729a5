import { readFileSync } from "node:fs";
import { ShaderError } from "@shaderlift/ir";
import { expect, test } from "vitest";
import { assembleGcn, gcnDumpStage, isGcn, liftGcn, readGcn } from "../src/index.ts";
import { code, gles, inMemory, sb, words } from "./sample-files.ts";

const fixture = (name: string): Uint8Array =>
  new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
test("a footer gives the stage, the length and the input usage", () => {
  const inputUsage = [
    { kind: "fetchShader", register: 0 },
    { kind: "constantBuffer", slot: 3, register: 8 },
  ];
  expect(readGcn(inMemory)).toMatchObject([{ format: "footer", stage: "vertex", code, inputUsage }]);
  expect(readGcn(inMemory, { stage: "tessEval" })).toMatchObject([{ stage: "tessEval", hardwareStage: "vs" }]);
});

test("a footer is found without the instruction that locates it", () => {
  expect(readGcn(Uint8Array.of(...words(0, 0), ...inMemory.subarray(8)))[0].code).toHaveLength(12);
});

test.each([
  ["sb", sb],
  ["gles", gles],
])("%s gives registers, attributes and names", (format, bytes) => {
  expect(readGcn(bytes)).toMatchObject([
    {
      format,
      code,
      registers: { SPI_SHADER_PGM_RSRC1_VS: 0xc0001, SPI_SHADER_PGM_RSRC2_VS: 24, SPI_SHADER_POS_FORMAT: 4 },
      vertexInputs: [{ semantic: 5, register: 4, components: 3 }],
      semantics: [16, 15],
      inputUsage: [{ name: undefined }, { name: "camera" }],
    },
  ]);
});

test("an HSA kernel has the registers of its descriptor", () => {
  const [kernel] = readGcn(fixture("cl_axpy.elf"));
  expect(kernel).toMatchObject({
    format: "hsa",
    name: "cl_axpy",
    stage: "compute",
    registers: { COMPUTE_PGM_RSRC2: 140 },
  });
  expect(kernel.code).toHaveLength(140);
});

test("each function of a code object has its own stage and registers", () => {
  expect(readGcn(fixture("stages.elf"))).toMatchObject([
    { name: "shade", stage: "fragment", registers: { SPI_PS_INPUT_ENA: 1 } },
    { name: "work", stage: "compute", code: assembleGcn("s_endpgm") },
  ]);
});

test("code for another GPU is refused", () => {
  expect(() => readGcn(fixture("stages.elf").with(48, 0x29))).toThrow("another GPU");
});

test("bare code needs a stage, which a dump has in its name", () => {
  expect(isGcn(code)).toBe(false);
  expect(() => readGcn(code)).toThrow("give its stage");
  expect(readGcn(code, gcnDumpStage("dumps/es_0x00000000deadbeef_0.bin"))).toMatchObject([
    { stage: "vertex", hardwareStage: "es" },
  ]);
  expect(gcnDumpStage("fs_0x00000000deadbeef.bin")?.stage).toBe("fragment");
  expect(gcnDumpStage("gs_0x00000000deadbeef.copy.bin")?.hardwareStage).toBe("vs");
  expect(gcnDumpStage("shader.bin")).toBeUndefined();
});

test("a truncated or damaged file is read or refused, and nothing else", () => {
  for (const file of [inMemory, sb, gles, fixture("stages.elf")]) {
    for (const damaged of Array.from(file, (_, at) => [file.subarray(0, at), file.with(at, 0xff)]).flat()) {
      try {
        expect(readGcn(damaged)).not.toHaveLength(0);
      } catch (error) {
        expect(error).toBeInstanceOf(ShaderError);
      }
    }
  }
});

test("input usage slots are part of the program's description", () => {
  expect(liftGcn(sb).info.boundSlots).toEqual([
    { kind: "fetchShader", slot: 0, origin: ["state", "user", 0] },
    { kind: "constantBuffer", slot: 3, origin: ["state", "user", 32], name: "camera" },
  ]);
});

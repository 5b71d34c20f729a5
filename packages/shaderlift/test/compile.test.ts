import { expect, test } from "vitest";
import { BNSH, DUMP, dkshOf } from "../../maxwell/test/sample-files.ts";
import { assemble, compile, PROFILES, readShaders, ShaderError } from "../src/index.ts";

const BARE = { isa: "maxwell", stage: "compute" } as const;
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

test("bare code compiles to SPIR-V for a profile, under its state", async () => {
  const options = { ...BARE, profile: PROFILES.baseline, state: { groupSize: [8, 4, 2] } } as const;
  const [{ output, reflection }] = await compile(await assemble("EXIT"), options);
  expect(output.slice(0, 8)).toEqual(Uint8Array.of(0x03, 0x02, 0x23, 0x07, 0, 0, 1, 0));
  expect(reflection.shader.groupSize).toEqual([8, 4, 2]);
});

test("only the last vertex stage of a file is flipped", async () => {
  const options = { to: "ir", pipeline: { flipY: true } } as const;
  const heights = async (file: Uint8Array) =>
    (await compile(file, options)).map(({ output }) => /position\.y, (\S+)/.exec(output as string)?.[1]);
  expect(await heights(dkshOf("vertex"))).toEqual(["-1.0"]);
  expect(await heights(dkshOf("vertex", "tessEval"))).toEqual(["1.0", "-1.0"]);
  await expect(heights(dkshOf("vertex", "vertex", "tessEval"))).rejects.toThrow("several pipelines");
});

test("IR text is recognised from its content, whatever its name suggests", async () => {
  const text = encode('; a comment\r\n\r\nSHADERLIFT-IR 1\r\nshader {"stage":"vertex","name":"main"}\r\n');
  expect(await readShaders(text, { fileName: "a.dksh" })).toMatchObject([{ isa: "ir", stage: "vertex" }]);
  expect(await readShaders(text, { entry: "main" })).toHaveLength(1);
  await expect(readShaders(text, { entry: "other" })).rejects.toThrow('no shader is named "other"');
});

test.each(["", "some text that mentions\nshaderlift-ir 1\n", "DKSH"])("%j is a typed refusal", async (text) => {
  const refusal = await compile(encode(text)).catch((error: unknown) => error);
  expect(refusal).toBeInstanceOf(ShaderError);
  expect(refusal).toMatchObject({ code: "malformed" });
});

test("tells the stage of bare Xenos code from the code, before any fallback", async () => {
  const code = await assemble("alloc position\nexece\nmax oPos, c0, c0");
  expect(await readShaders(code, { fallbackStage: "compute" })).toMatchObject([{ isa: "xenos", stage: "vertex" }]);
});

test("a given ISA overrules another guest's guess, but not a signature", async () => {
  const code = await assemble("alloc position\nexece\nmax oPos, c0, c0");
  expect(await readShaders(code, BARE)).toMatchObject([{ isa: "maxwell", format: "code" }]);
  expect(await readShaders(DUMP, { ...BARE, isa: "gcn" })).toMatchObject([{ isa: "gcn", format: "code" }]);
  expect(await readShaders(BNSH, { ...BARE, isa: "gcn" })).toMatchObject([{ isa: "maxwell", format: "bnsh" }]);
});

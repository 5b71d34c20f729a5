import { hasTool, runTool } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { disassembleSpirv, emitSpirv, spirvLines } from "../src/index.ts";
import { CAPABLE, fixture, PORTABLE, RECENT } from "./programs.ts";

function assemble(text: string): Uint32Array {
  return new Uint32Array(runTool("spirv-as", ["--preserve-numeric-ids", "-o", "-", "-"], text).buffer);
}

/** Floats have several spellings, and so do names that came from an extension. */
function comparable(text: string): string[] {
  return text
    .split("\n")
    .filter((line) => /Op(?!Constant )/.test(line))
    .map((line) => line.replace(/EXT\b/g, ""));
}

describe.skipIf(!hasTool("spirv-as") || !hasTool("spirv-dis"))("against SPIRV-Tools", () => {
  test.each([...PORTABLE, ...RECENT])("%s", (_, build) => {
    const { words } = emitSpirv(build(), CAPABLE, { debug: true });
    const text = disassembleSpirv(words);
    expect(text).not.toContain("!0x");
    expect(assemble(text).subarray(5).join()).toBe(words.subarray(5).join());
    const reference = new TextDecoder().decode(runTool("spirv-dis", ["--raw-id", "--no-header", "-"], words));
    expect(comparable(text)).toEqual(comparable(reference));
  });

  test("shows what it has no name for as raw words", () => {
    const words = assemble("OpCapability Shader\nOpCapability Int8\nOpMemoryModel Logical GLSL450\nOpSource GLSL 450");
    expect(spirvLines(words).map(({ word, text }) => [word, text.trim()])).toEqual([
      [5, "OpCapability Shader"],
      [7, "!0x00020011 !0x00000027"],
      [9, "OpMemoryModel Logical GLSL450"],
      [12, "!0x00030003 !0x00000002 !0x000001c2"],
    ]);
  });
});

test("refuses what is no whole module", () => {
  const { words } = emitSpirv(fixture("vertex.ir"));
  expect(() => disassembleSpirv(words.subarray(1))).toThrow("do not start with a SPIR-V header");
  expect(() => disassembleSpirv(words.subarray(0, 6))).toThrow("at word 5 is cut short");
});

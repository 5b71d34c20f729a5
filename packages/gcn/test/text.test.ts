import { readFileSync } from "node:fs";
import { bytesOf, range, seeded } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { assembleGcn, disassembleGcn } from "../src/index.ts";
import { allDefinitions } from "../src/isa/table/index.ts";
import { formsOf } from "../src/isa/text/statement.ts";
import { randomInstructions } from "./random-code.ts";

const fromHex = (words: string): Uint8Array => bytesOf(words.split(" ").map((word) => Number.parseInt(word, 16)));

test("instructions print and assemble as llvm-mc -mcpu=bonaire has them", () => {
  const rows = readFileSync(new URL("fixtures/encodings.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  expect(rows).toHaveLength(1564);
  for (const [, words, text] of rows.map((row) => row.split("\t"))) {
    expect(disassembleGcn(fromHex(words)).lines.map((line) => line.text)).toEqual([text]);
    // LLVM's notation for a swizzle's masks says what they do, not which of the equivalent masks they are.
    const source = text.includes("BITMASK_PERM") ? disassembleGcn(fromHex(words)).text : text;
    expect(assembleGcn(source), text).toEqual(fromHex(words));
  }
});

// From llvm-mc -mcpu=gfx1010, which has the same layouts and numbers for these.
test.each([
  ["v_add_f16_e32 v1, v2, v3", "64020702"],
  [
    "v_pk_fma_f16 v1, v2, s3, v4 op_sel:[1,0,1] op_sel_hi:[0,1,0] neg_lo:[1,0,0] neg_hi:[0,0,1] clamp",
    "cc0eac01 34100702",
  ],
  ["v_pk_add_u16 v1, v2, v3", "cc0a4001 18020702"],
  [
    "v_mul_f32_sdwa v1, -|v2|, s3 clamp mul:2 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_2 src1_sel:DWORD",
    "100206f9 86326502",
  ],
  ["v_mov_b32_sdwa v1, sext(v2) dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:WORD_0", "7e0202f9 000c1602"],
  ["v_cmp_lt_f16_sdwa s[4:5], v2, v3 src0_sel:WORD_1 src1_sel:WORD_0", "7d9206f9 04058402"],
  ["v_cmp_ge_u16_e32 vcc, v2, v3", "7d5c0702"],
])("the PS4 Pro's %s", (text, words) => {
  expect(assembleGcn(text)).toEqual(fromHex(words));
  expect(disassembleGcn(fromHex(words)).lines[0].text).toBe(text);
});

test("every form of every instruction reads its own text", () => {
  const random = seeded(1);
  for (const definition of allDefinitions()) {
    for (const form of formsOf(definition)) {
      if (form.suffix === "_sdwa" && definition.number % 16 !== 3) continue;
      if (form.suffix === "_e64" && !definition.dst) continue;
      const [sample] = randomInstructions(definition, form, random, 1);
      expect(sample, definition.mnemonic + form.suffix).toBeDefined();
      expect(assembleGcn(sample.text), sample.text).toEqual(bytesOf(sample.words));
    }
  }
});

test("the listing of any words assembles back to them", () => {
  const random = seeded(2);
  const code = bytesOf(range(5000, () => random()));
  expect(assembleGcn(disassembleGcn(code).text)).toEqual(code);
});

test("a literal that has an inline form is kept as data", () => {
  const code = fromHex("beeb03ff 00000011");
  expect(disassembleGcn(code).text).toContain(".long 0xbeeb03ff, 0x00000011 ; s_mov_b32 vcc_hi, 0x11");
  expect(assembleGcn("s_mov_b32 vcc_hi, lit(17)")).toEqual(code);
});

describe("the assembler", () => {
  test("resolves labels, whatever the case, spacing and line ends", () => {
    const text =
      "\uFEFFTop:\r\n\tS_CBRANCH_EXECZ done ; out\r\n\r\n v_mov_b32 V0 , 3.0 // three\r\ns_branch TOP\r\ndone: s_endpgm";
    expect(assembleGcn(text)).toEqual(fromHex("bf880003 7e0002ff 40400000 bf82fffc bf810000"));
    expect(disassembleGcn(assembleGcn(text)).lines[0].text).toBe("s_cbranch_execz .L_10");
  });

  test("takes the long encoding only where the short one does not fit", () => {
    expect(assembleGcn("v_add_f32 v0, s1, v2")).toHaveLength(4);
    expect(assembleGcn("v_add_f32 v0, v2, s1")).toEqual(assembleGcn("v_add_f32_e64 v0, v2, s1"));
  });

  test.each([
    ["s_nop 0\n  v_frob v0", "line 2, column 3: there is no instruction v_frob"],
    ["s_mov_b64 s[1:2], 0", "column 11: these registers must start at a multiple of 2"],
    ["v_mov_b32 v256, 0", "column 11: the v registers run from 0 to 255"],
    ["v_mad_f32 v0, v1, 3.0, v2", "column 19: this operand cannot be a literal"],
    ["v_mad_f32 v0, s1, s2, v2", "one scalar register or literal"],
    ["s_add_u32 s0, 100, 200", "column 20: an instruction has room for one literal"],
    ["buffer_load_dword v0, v1, s[0:3], 0 idxen offen", "column 23: expected 2 registers"],
    ["ds_read_b32 v0, v1 offset:65536", "column 27: expected a number from 0 to 65535"],
    ["s_nop 09", "column 7: expected a number"],
    ["s_branch nowhere", "column 10: there is no label nowhere"],
  ])("points at the mistake in %j", (text, message) => {
    expect(() => assembleGcn(text)).toThrow(message);
  });
});

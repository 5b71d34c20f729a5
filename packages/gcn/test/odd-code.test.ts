// Code that no compiler makes.
import { printIr, verify } from "@shaderlift/ir";
import { expect, test } from "vitest";
import { assembleGcn, type GcnState, liftGcn, readGcn } from "../src/index.ts";

function lift(source: string, stage: "compute" | "vertex", state: GcnState = {}) {
  return liftGcn(readGcn(assembleGcn(source), { stage })[0], state);
}

test.each([
  ["starts at the first instruction", "top: buffer_store_dword v0, off, s[0:3], 0\ns_cmp_eq_u32 s4, 0"],
  ["has an atomic with the LDS bit", "s_nop 0\ntop: .long 0xe0c94000, 0x80000600\ns_cmp_eq_u32 s4, 0"],
])("a loop that %s gives valid IR", (_, start) => {
  expect(() => verify(lift(`${start}\ns_cbranch_scc1 top\ns_endpgm`, "compute"))).not.toThrow();
});

test("a callee does not complete an instruction that is cut short", () => {
  const fetchShader = assembleGcn("s_setpc_b64 s[0:1]");
  expect(() => lift("s_swappc_b64 s[0:1], s[0:1]\n.long 0xf80008cf", "vertex", { fetchShader })).toThrow(
    "at 0x4: the code ends in no valid instruction",
  );
});

test("a fetch shader returns without optimisation too", () => {
  const [shader] = readGcn(assembleGcn("s_swappc_b64 s[0:1], s[0:1]\ns_endpgm"), { stage: "vertex" });
  const { dependencies } = liftGcn(shader, { fetchShader: assembleGcn("s_setpc_b64 s[0:1]") }, { optimize: false });
  expect(dependencies.filter(({ query }) => String(query).startsWith("callee"))).toHaveLength(1);
});

test("scalar loads may read a buffer that is also written", () => {
  const descriptor = "s_mov_b64 s[0:1], 0\ns_mov_b64 s[2:3], 0";
  const copy = "s_buffer_load_dword s4, s[0:3], s5\nv_mov_b32 v0, s4\nbuffer_store_dword v0, off, s[0:3], 0";
  const [shader] = readGcn(assembleGcn(`${descriptor}\n${copy}\ns_endpgm`), { stage: "compute" });
  for (const optimize of [true, false]) expect(() => verify(liftGcn(shader, {}, { optimize }))).not.toThrow();
});

test.each([
  ["image_gather4_lz v[0:3]", 8, "hosts gather only"],
  ["image_gather4_lz v[0:3]", 10, "hosts gather only"],
  ["image_sample_c_lz v0", 10, "no host compares"],
])("%s of an image of type %i is refused", (start, type, reason) => {
  const descriptor = Array.from({ length: 12 }, (_, at) => `s_mov_b32 s${at}, ${at === 3 ? type * 2 ** 28 : 0}`);
  const source = `${descriptor.join("\n")}\n${start}, v[0:3], s[0:7], s[8:11] dmask:0x1\ns_endpgm`;
  expect(() => lift(source, "compute")).toThrow(reason);
});

test("a null image may be sampled both as an array and not", () => {
  const descriptor = Array.from({ length: 12 }, (_, at) => `s_mov_b32 s${at}, 0`).join("\n");
  const sample = (register: number) => `image_sample_lz v${register}, v[4:7], s[0:7], s[8:11] dmask:0x1`;
  const source = `${descriptor}\n${sample(0)} da\n${sample(1)}\nexp pos0 v0, v1, v0, v1 done\ns_endpgm`;
  const program = lift(source, "vertex");
  verify(program);
  expect(program.uses.images.map(({ arrayed }) => arrayed === true)).toEqual([true, false]);
});

test("a callee that jumps to its own start is a loop", () => {
  const fetchShader = assembleGcn("s_setpc_b64 s[0:1]");
  const state = { fetchShader, registers: { SPI_SHADER_PGM_RSRC2_VS: 8 } };
  const program = lift("s_swappc_b64 s[2:3], s[0:1]\ns_endpgm", "vertex", state);
  expect(printIr(program)).toMatch(/^loop.*\nendloop/m);
});

import { range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { dispatch } from "../src/index.ts";
import { asInts, kernel, OUT, results, shader, words } from "./support/programs.ts";

function runOn(buffer: Uint8Array, body: string): Uint8Array {
  dispatch(shader({ stage: "compute" }, `${OUT}\n${body}`), { buffers: [buffer] }, [1, 1, 1], { strict: true });
  return buffer;
}

test("past a buffer's end, loads and atomics give zero and nothing is written", () => {
  const bytes = words(1, 2, 3, 4);
  runOn(
    bytes.subarray(0, 12),
    `%loaded = load.i32.buffer buffer0, 12
    %old = atomic.i32.i32.buffer.add buffer0, 12, 5
    %size = buffersize buffer0
    store.buffer buffer0, 12, 9
    store.buffer buffer0, -4, 9
    store.buffer buffer0, 0, %loaded
    store.buffer buffer0, 4, %old
    store.buffer buffer0, 8, %size`,
  );
  expect(asInts(bytes)).toEqual([0, 0, 12, 4]);
});

test("narrow stores leave the rest of their word", () => {
  const body = "store.buffer.byte buffer0, 1, 0x1234\nstore.buffer.short buffer0, 6, 0x56789";
  expect(asInts(runOn(words(-1, 0), body))).toEqual([0xffff_34ff | 0, 0x6789_0000]);
});

test("each lane has its own local memory", () => {
  const program = kernel(40, "store.local 4, %id\n%result = load.i32.local 4", { localBytes: 8 });
  expect(results(program)).toEqual(range(40, (id) => id));
});

describe("the global space", () => {
  const load = (address: string, offset = 0): ReturnType<typeof kernel> =>
    kernel(1, `%result = load.i32.global ${offset}, ${address}`);
  const memory = [
    { address: 0x1_ffff_fffcn, data: words(1, 2) },
    { address: 0xffff_0000_0000_0004n, data: words(3) },
    { address: 0xffff_0000_0000_0008n, data: Uint8Array.of(4, 1) },
  ];

  test.each([
    ["0x1fffffffc", 0, 1],
    ["0x200000000", 0, 2],
    ["0xffff000000000000", 4, 3],
    ["0xffff000000000008", 0, 0x104],
  ])("holds %s + %i", (address, offset, expected) => {
    expect(results(load(address, offset), {}, { memory })).toEqual([expected]);
  });

  test("records a miss, and gives zero", () => {
    const out = words(7);
    const { misses } = dispatch(load("0xffff000100000000", 4), { buffers: [out], memory }, [2, 1, 1]);
    expect([misses, asInts(out)]).toEqual([[0xffff_0001_0000_0004n], [0]]);
  });
});

describe("atomics", () => {
  test.each<[string, bigint, string, bigint]>([
    ["i32.i32.buffer.add", 0xffff_ffffn, "2", 1n],
    ["i32.i32.buffer.min", 5n, "-1", 5n],
    ["i32.i32.buffer.min.signed", 5n, "-1", 0xffff_ffffn],
    ["i32.i32.buffer.max", 5n, "-1", 0xffff_ffffn],
    ["i32.i32.buffer.inc", 4n, "5", 5n],
    ["i32.i32.buffer.inc", 5n, "5", 0n],
    ["i32.i32.buffer.inc", 5n, "-1", 6n],
    ["i32.i32.buffer.dec", 0n, "5", 5n],
    ["i32.i32.buffer.dec", 6n, "5", 5n],
    ["i32.i32.buffer.dec", 5n, "5", 4n],
    ["i32.i32.buffer.and", 6n, "3", 2n],
    ["i32.i32.buffer.or", 6n, "3", 7n],
    ["i32.i32.buffer.xor", 6n, "3", 5n],
    ["i32.i32.buffer.exchange", 6n, "3", 3n],
    ["i32.i32.buffer.compareswap", 6n, "3, 6", 3n],
    ["i32.i32.buffer.compareswap", 6n, "3, 7", 6n],
    ["i64.i64.buffer.add", 0xffff_ffffn, "1", 0x1_0000_0000n],
    ["i64.i64.buffer.max.signed", 0x8000_0000_0000_0000n, "1", 1n],
    ["i64.i64.buffer.dec", 0n, "0x100000000", 0x1_0000_0000n],
    ["i64.i64.buffer.compareswap", 0x1_0000_0006n, "3, 6", 0x1_0000_0006n],
    ["i32.f32.buffer.add", 0x3f80_0000n, "2.0", 0x4040_0000n],
    ["i32.f32.buffer.add", 1n, "1", 2n],
    ["i32.f32.buffer.add.flush", 1n, "1", 0n],
    ["i32.f32.buffer.min", 0x7fc0_0000n, "-2.0", 0xc000_0000n],
    ["i32.f16.buffer.add", 0x3c00_4000n, "0x3c00c400", 0x4000_c000n],
    ["i64.f64.buffer.add", 0x3ff0_0000_0000_0000n, "2.0", 0x4008_0000_0000_0000n],
    ["i64.f32.buffer.max", 0x3f80_0000_bf80_0000n, "0", 0x3f80_0000_0000_0000n],
  ])("%s on %s with %s", (form, old, operands, expected) => {
    const memory = BigUint64Array.of(old, 0n);
    const returned = form.startsWith("i64") ? "low %old" : "or.i32 %old, 0";
    const body = `%old = atomic.${form} buffer0, 0, ${operands}\n%word = ${returned}\nstore.buffer buffer0, 8, %word`;
    runOn(new Uint8Array(memory.buffer), body);
    expect([...memory]).toEqual([expected, BigInt.asUintN(32, old)]);
  });

  test("every lane takes its own turn", () => {
    const program = kernel(70, "%result = atomic.i32.i32.shared.add 0, 1", { sharedBytes: 4 });
    expect(results(program)).toEqual(range(70, (id) => id));
  });
});

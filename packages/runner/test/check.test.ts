import { expect, test } from "vitest";
import { checkResult, formatResult, GuestMemory, type JobResult } from "../src/index.ts";
import { floats, jobOf, PASS_THROUGH, words } from "./support.ts";

const bytesOf = (values: number[]): Uint8Array => new Uint8Array(Float32Array.from(values).buffer);

const RESULT: JobResult = {
  memory: new GuestMemory([{ address: 0x100n, data: Uint8Array.of(1, 0, 0, 0, 2), size: 8 }]),
  outputs: {},
  images: new Map([[7, Uint8Array.of(9, 0, 0, 0)]]),
};

async function check(entry: object, color0: number[] = []): Promise<string[]> {
  const draw = { topology: "points", vertexCount: 1, width: 2, height: 2 };
  const job = await jobOf([PASS_THROUGH], { draw, expect: [entry] });
  return checkResult(job, { ...RESULT, outputs: { color0: bytesOf(color0) } });
}

test.each<[number, number, object, boolean]>([
  [1, 1, {}, true],
  [0, -0, {}, true],
  [0, -0, { exact: true }, false],
  [Number.NaN, Number.NaN, { exact: true }, true],
  [Number.NaN, 1, { abs: 9 }, false],
  [Infinity, Infinity, { rel: 1 }, true],
  [1, Infinity, { rel: 1 }, false],
  [103, 100, { abs: 1, rel: 0.02 }, true],
  [103.5, 100, { abs: 1, rel: 0.02 }, false],
  [2, 1, { components: "yz" }, true],
])("%d against %d with %o", async (got, wanted, rule, passes) => {
  const mismatches = await check({ output: "color0", type: "f32", data: floats([wanted]), ...rule }, [got]);
  expect(mismatches).toHaveLength(passes ? 0 : 1);
});

test("a mismatch names its first wrong value", async () => {
  const wanted = Array.from({ length: 16 }, (_, at) => (at > 8 ? 0.5 : 0));
  expect(await check({ output: "color0", type: "f32", data: floats(wanted) }, Array(16).fill(0))).toEqual([
    "color0 pixel (0, 1) y: got 0, expected 0.5 (7 of 16 values differ)",
  ]);
  expect(await check({ memory: "0x100", type: "u32", data: words([1, 3]) })).toEqual([
    "memory 0x100 word 1: got 0x00000002, expected 0x00000003 (1 of 2 values differ)",
  ]);
});

test("what the run does not have fails", async () => {
  expect(await check({ memory: "0x104", type: "u32", data: words([2]) })).toEqual([]);
  expect(await check({ image: "0x7", type: "u32", data: words([9]) })).toEqual([]);
  expect(await check({ memory: "0x104", type: "u32", data: words([2, 0]) })).toHaveLength(1);
  expect(await check({ output: "color1", type: "u32", data: words([0]) })).toHaveLength(1);
  expect(await check({ output: "color0", type: "u32", data: words([0]) }, [0, 0])).toHaveLength(1);
});

test("a result is written as a job's expectations are", () => {
  expect(JSON.parse(formatResult({ ...RESULT, outputs: { depth: bytesOf([1]) } }))).toEqual({
    memory: [{ address: "0x100", data: words([1, 2]) }],
    outputs: { depth: floats([1]) },
    images: { "0x00000007": words([9]) },
  });
});

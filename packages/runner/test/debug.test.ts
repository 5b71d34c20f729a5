import { assembleGcn } from "@shaderlift/gcn";
import type { Recording } from "@shaderlift/interpreter";
import { assembleMaxwell } from "@shaderlift/maxwell";
import { expect, test } from "vitest";
import { debugJob, loadJob } from "../src/index.ts";

async function recordThread(source: string, thread: number): Promise<Recording | undefined> {
  const job = {
    isa: "maxwell",
    shaders: { compute: { file: "a" } },
    dispatch: { groups: [1, 1, 1], groupSize: [4, 1, 1] },
  };
  const loaded = await loadJob(JSON.stringify(job), () => assembleMaxwell(source));
  return debugJob(loaded, { group: [0, 0, 0], local: [thread, 0, 0] });
}

function history(recording: Recording | undefined, name: string): number[][] | undefined {
  const register = recording?.registers.find((candidate) => candidate.name === name);
  return register?.changes.map(({ words }) => [...words.subarray(0, 4)]);
}

test("records registers that nothing reads, and the lanes of each turn of a loop", async () => {
  const source = `
        S2R R0, SR_TID.X
  top:  IADD32I R1, R1, 0xa
        IADD32I R0, R0, -0x1
        ISETP.GT.AND P0, PT, R0, RZ, PT
    @P0 BRA top
        EXIT`;
  const recording = await recordThread(source, 2);
  expect(recording?.lane).toBe(2);
  expect(history(recording, "R1")).toEqual([
    [10, 10, 10, 10],
    [10, 10, 20, 20],
    [10, 10, 20, 30],
  ]);
  expect(history(recording, "P0")).toEqual([
    [0, 0, 1, 1],
    [0, 0, 0, 1],
    [0, 0, 0, 0],
  ]);
  const turns = recording?.steps.filter(({ address }) => address === 0x10);
  expect(turns?.map(({ active }) => active)).toEqual([0b1111n, 0b1100n, 0b1000n]);
  expect(await recordThread(source, 4)).toBeUndefined();
});

test("tells a computed NaN from an integer with the same bits", async () => {
  const source = "S2R R0, SR_TID.X; IADD32I R0, R0, -0x2; I2F.F32.S32 R1, R0; MUFU.SQRT R2, R1; EXIT";
  expect((await recordThread(source, 0))?.steps.map(({ nan }) => nan)).toEqual([0n, 0n, 0n, 0b11n, 0n]);
});

test("keeps the start of a wave that never ends", async () => {
  const recording = await recordThread("top: IADD32I R0, R0, 0x1; BRA top", 0);
  expect(recording?.steps).toHaveLength(50_000);
  expect(recording?.cutShort).toMatch(/has not ended/);
});

test("shows GCN's EXEC as the active lanes, and leaves the other lanes' registers alone", async () => {
  const source =
    "v_cmp_gt_u32 vcc, 2, v0\ns_and_saveexec_b64 s[4:5], vcc\nv_mov_b32 v0, 9\ns_mov_b64 exec, s[4:5]\ns_endpgm";
  const job = {
    isa: "gcn",
    shaders: { compute: { file: "a" } },
    dispatch: { groups: [1, 1, 1], groupSize: [4, 1, 1] },
  };
  const loaded = await loadJob(JSON.stringify(job), () => assembleGcn(source));
  const recording = await debugJob(loaded, { group: [0, 0, 0], local: [0, 0, 0] });
  expect(recording?.steps.map(({ active }) => active)).toEqual([15n, 15n, 3n, 3n, 15n]);
  expect(history(recording, "v0")?.at(-1)).toEqual([9, 9, 2, 3]);
  expect(history(recording, "vcc_lo")).toEqual([[3, 3, 3, 3]]);
});

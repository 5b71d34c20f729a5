// Waves and shared memory that a driver lacks, against results worked out by hand.
import { type Builder, PROFILES, type Profile, type Value } from "@shaderlift/ir";
import { AtomicOp, Compare, Scope, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { onDrivers, type Run } from "./hosts.ts";
import { build, COVERING, jobOf, PASS_THROUGH, storage } from "./support.ts";

const THREADS = 128;

async function compute(run: Run, sharedBytes: number, body: (b: Builder, index: Value) => Value): Promise<number[]> {
  const groupSize = [THREADS, 1, 1] as const;
  const program = build(
    "compute",
    (b) => {
      const index = b.input(Slot.LocalIndex);
      const own = b.iadd(b.imul(b.input(Slot.GroupId), b.int(THREADS)), index);
      b.store(Space.Buffer, b.shl(own, b.int(2)), body(b, index), storage(b, 0, 8 * THREADS));
    },
    { groupSize, waveSize: 64, sharedBytes },
  );
  const fields = { dispatch: { groups: [2, 1, 1], groupSize }, memory: [{ address: "0x0", size: 8 * THREADS }] };
  return asWords((await run(jobOf([program], fields))).memory.read(0n, 8 * THREADS));
}

const each = (value: (index: number) => number): number[] => range(2 * THREADS).map((at) => value(at % THREADS));

function suite(run: Run): void {
  test("a loop over the distinct values of a wave runs once for each", async () => {
    const turns = await compute(run, 0, (b, index) => {
      const key = b.udiv(index, 20);
      const [turn, peers] = [b.variable(b.zero), b.variable(b.zero)];
      b.beginLoop([turn, peers]);
      b.beginIf(b.equal(b.readFirst(key), key));
      b.write(peers, b.iadd(b.bitCount(b.ballot(b.true, 0)), b.bitCount(b.ballot(b.true, 1))));
      b.break();
      b.endIf();
      b.write(turn, b.iadd(b.read(turn), b.int(100)));
      b.endLoop();
      return b.iadd(b.read(turn), b.read(peers));
    });
    const keyOf = (index: number): number => Math.floor(index / 20);
    const peersOf = (index: number): number =>
      range(64).filter((lane) => keyOf((index & 64) + lane) === keyOf(index)).length;
    expect(turns).toEqual(each((index) => 100 * (keyOf(index) - keyOf(index & 64)) + peersOf(index)));
  });

  test("lanes share memory in lockstep after others have returned", async () => {
    const read = await compute(run, 4 * THREADS, (b, index) => {
      b.beginIf(b.icompare(Compare.Ge, index, b.int(64)));
      b.return();
      b.endIf();
      b.store(Space.Shared, b.shl(index, b.int(2)), index);
      return b.load(Space.Shared, b.shl(b.xor(index, b.int(63)), b.int(2)));
    });
    expect(read).toEqual(each((index) => (index < 64 ? 63 - index : 0)));
  });

  test("a group may have 64 KiB of shared memory", async () => {
    const read = await compute(run, 65536, (b, index) => {
      b.store(Space.Shared, b.shl(index, b.int(9)), index);
      b.barrier(Scope.Workgroup);
      return b.atomic(Space.Shared | AtomicOp.Add, Type.I32, b.shl(b.xor(index, b.int(127)), b.int(9)), index);
    });
    expect(read).toEqual(each((index) => 127 - index));
  });

  test("a quad shuffle moves all 32 bits", async () => {
    const fragment = build(
      "fragment",
      (b) => {
        const [x, y] = range(2).map((axis) => b.floatToInt(b.input(Slot.FragCoord + axis)));
        const pixel = b.iadd(x, b.iadd(y, y));
        b.output(Slot.Generic, b.quadShuffle(b.not(b.imul(pixel, b.int(0x1234_5679))), b.xor(pixel, b.int(3))));
      },
      { outputs: { [Slot.Generic]: { kind: "uint" } } },
    );
    const draw = { topology: "triangles", vertexCount: 3, width: 2, height: 2 };
    const { outputs } = await run(jobOf([PASS_THROUGH, fragment], { draw }, { vertex: COVERING }));
    expect(asWords(outputs.color0).filter((_, at) => at % 4 === 0)).toEqual(
      [3, 2, 1, 0].map((pixel) => ~(pixel * 0x1234_5679) >>> 0),
    );
  });
}

describe.each<[string, Profile | undefined]>([
  ["the device's own profile", undefined],
  ["the baseline profile", PROFILES.baseline],
])("under %s", (_, profile) => onDrivers(suite, { profile }));

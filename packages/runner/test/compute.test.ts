import { type Builder, DESKTOP, type Value } from "@shaderlift/ir";
import { AtomicOp, Coherence, Scope, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { onDrivers, onEveryHost, type Run } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

const ONCE = { groups: [1, 1, 1] };
const SEEN = Space.Buffer | Coherence.Volatile;

async function memoryAfter(run: Run, body: (b: Builder) => void, memory: object[], state = {}): Promise<number[][]> {
  const result = await run(jobOf([build("compute", body)], { dispatch: ONCE, memory }, { compute: state }));
  return result.memory.regions.map(({ bytes }) => asWords(bytes));
}

onEveryHost((run) => {
  test("finds a buffer through its origins, and leaves the job as it was", async () => {
    const program = build(
      "compute",
      (b) => {
        const bank = b.resources.buffer({ binding: "uniform", source: { kind: "state", block: "c0" } });
        const [low, high, size, step] = range(4).map((word) => b.loadConstant(bank, b.int(4 * word)));
        const buffer = b.resources.memoryBuffer("storage", low, high, size) ?? -1;
        const at = b.shl(b.iadd(b.shl(b.input(Slot.GroupId), b.int(1)), b.input(Slot.LocalId)), b.int(2));
        b.store(Space.Buffer, at, b.iadd(b.load(Space.Buffer, at, buffer), step), buffer);
      },
      { groupSize: [2, 1, 1] },
    );
    const job = await jobOf(
      [program],
      { dispatch: { groups: [3, 1, 1] }, memory: [{ address: "0x200000100", data: words(range(6)) }] },
      { compute: { constantBuffers: { 0: words([0x100, 2, 16, 10]) } } },
    );
    for (const _ of range(2)) expect(asWords((await run(job)).memory.regions[0].bytes)).toEqual([10, 11, 12, 13, 4, 5]);
  });

  test("reads zeros past a constant buffer, and from one that is missing", async () => {
    const body = (b: Builder): void => {
      const output = storage(b, 0, 12);
      const read = (block: string, offset: number): Value =>
        b.loadConstant(b.resources.buffer({ binding: "uniform", source: { kind: "state", block } }), b.int(offset));
      for (const [at, value] of [read("c2", 0), read("c2", 64), read("c3", 0)].entries()) {
        b.store(Space.Buffer, b.int(4 * at), value, output);
      }
    };
    const memory = [{ address: "0x0", data: words([9, 9, 9]) }];
    expect(await memoryAfter(run, body, memory, { constantBuffers: { 2: words([5]) } })).toEqual([[5, 0, 0]]);
  });

  test("shares memory between bindings that overlap", async () => {
    const body = (b: Builder): void => {
      const [whole, part] = [storage(b, 0x1000, 264), storage(b, 0x1100, 8)];
      b.store(SEEN, b.int(256), b.int(7), whole);
      b.fence(Scope.Device);
      b.store(SEEN, b.int(4), b.iadd(b.load(SEEN, b.zero, part), b.int(1)), part);
    };
    const [region] = await memoryAfter(run, body, [{ address: "0x1000", size: 264 }]);
    expect(region.slice(64)).toEqual([7, 8]);
  });

  test("binds empty, unmapped, oversized and unaligned ranges", async () => {
    const body = (b: Builder): void => {
      const output = storage(b, 0x1000, -1);
      const inputs = [storage(b, 0x1000, 0), storage(b, 0x9000, 16), storage(b, 0x2004, 4)];
      b.store(Space.Buffer, b.zero, b.int(3), inputs[0]);
      for (const [at, input] of inputs.entries()) {
        b.store(Space.Buffer, b.int(4 * at), b.load(SEEN, b.zero, input), output);
      }
    };
    const memory = [
      { address: "0x1000", data: words([9, 9, 9]) },
      { address: "0x2000", data: words([1, 2]) },
    ];
    expect((await memoryAfter(run, body, memory))[0]).toEqual([0, 0, 2]);
  });

  followsPointers(run);
});

describe.each([true, false])("with no region mapped ahead, and device addresses %s", (wanted) => {
  onDrivers(followsPointers, { residentBytes: 0, profile: { ...DESKTOP, deviceAddresses: wanted } });
});

function followsPointers(run: Run): void {
  const pointer = (b: Builder, at: Value): Value => b.pack(b.load(Space.Global, at), b.load(Space.Global, at, 4));

  test("follows pointers from region to region, and counts once", async () => {
    const body = (b: Builder): void => {
      const counter = storage(b, 0x1000, 16);
      b.atomic(Space.Buffer | AtomicOp.Add, Type.I32, b.int(8), b.int(1), undefined, counter);
      const last = pointer(b, pointer(b, b.constant(Type.I64, 0x1000)));
      b.store(Space.Global, last, b.iadd(b.load(Space.Global, last), b.int(1)));
      b.store(Space.Global, b.constant(Type.I64, 0x100c), b.int(5));
    };
    const memory = [
      { address: "0x1000", data: words([0x2ff8, 7, 0, 0]) },
      { address: "0x700002ff8", data: words([0x10, 0xff]) },
      { address: "0xff00000010", data: words([41]) },
    ];
    expect(await memoryAfter(run, body, memory)).toEqual([[0x2ff8, 7, 1, 5], [0x10, 0xff], [42]]);
  });

  test("reads zero where nothing is mapped, and goes on", async () => {
    const body = (b: Builder): void => {
      const nothing = b.load(Space.Global, b.constant(Type.I64, 0x5000, 5));
      b.store(Space.Global, b.pack(b.iadd(nothing, b.int(0x1000)), b.zero), b.int(1));
    };
    expect(await memoryAfter(run, body, [{ address: "0x1000", size: 4 }])).toEqual([[1]]);
  });
}

import {
  type Builder,
  buildPageTable,
  DESKTOP,
  FAULT_BYTES,
  formName,
  isFloat,
  isWide,
  lower,
  makeForm,
  NONE,
  opOf,
  PAGE_BYTES,
  PROFILES,
  type Profile,
  Rewriter,
  readFaults,
  ShaderError,
  sourceOf,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { AtomicOp, Denormals, Mask, Op, Scope, Sign, Slot, Space, StoreSize, Type } from "@shaderlift/ir/opcodes";
import { asWords, bytesOf, seeded } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";
import { invocation, kernel, lowerChecked, profileWith, run, storage } from "./harness.ts";

const POOR = profileWith({ atomics: ["int64"], narrowStores: false, robustAccess: false, subgroupSize: 8 });
const SPACES = [Space.Buffer, Space.Shared, Space.Local];
const noise = (words: number, seed = 1): Uint8Array =>
  bytesOf(Array.from({ length: words }, seeded(seed).bind(undefined, undefined)));

describe("the page table", () => {
  const POOL = 0x7f00_ffff_f010n;
  // Some differ only above bit 48, or only in the leaf.
  const PAGES = [0x1000n, 0xffff_f000n, 0x1_0000_0000n, 0x40_1000n, 0x1_0000_0000_1000n, 0xffff_ffff_ffff_f000n];
  const ABSENT = [0n, 0x2000n, 0x2_0000_1000n, 0x8000_0000_0000_1000n];

  /** Each invocation follows one pointer: it reads word 1, adds to word 2 and overwrites word 3. */
  function follow(pointers: bigint[], deviceAddresses: boolean, pages = PAGES) {
    const b = kernel({ groupSize: [pointers.length, 1, 1] });
    const own = b.shl(invocation(b), b.int(3));
    const pointer = b.pack(
      b.load(Space.Buffer, own, storage(b, "io")),
      b.load(Space.Buffer, b.iadd(own, b.int(4)), storage(b, "io")),
    );
    b.store(Space.Buffer, own, b.load(Space.Global, pointer, 4), storage(b, "io"));
    b.store(
      Space.Buffer,
      b.iadd(own, b.int(4)),
      b.atomic(Space.Global | AtomicOp.Add, Type.I32, pointer, b.int(100), NONE, 8),
      storage(b, "io"),
    );
    b.store(Space.Global, pointer, b.int(7), 12);
    const base = deviceAddresses ? POOL : 0n;
    const mappings = pages.map((address, at) => ({
      address,
      bytes: PAGE_BYTES,
      host: base + BigInt((at + 1) * PAGE_BYTES),
    }));
    const pool = bytesOf(Array.from({ length: (pages.length + 1) * 1024 }, (_, at) => at));
    const blocks = {
      io: new Uint8Array(BigUint64Array.from(pointers).buffer),
      pageTable: buildPageTable(mappings, base),
      pagePool: pool,
      faults: new Uint8Array(FAULT_BYTES),
    };
    const profile = profileWith({ deviceAddresses, int64: deviceAddresses, float64: false });
    const after = run(b.finish(), blocks, 1, profile, { device: [{ address: POOL, data: pool }] });
    return {
      io: asWords(after.io),
      pool: asWords(deviceAddresses ? pool : after.pagePool),
      faults: readFaults(after.faults),
    };
  }

  it.each([true, false])("leads to each page (device addresses: %s)", (deviceAddresses) => {
    const { io, pool, faults } = follow(
      PAGES.map((page) => page + 0xff0n),
      deviceAddresses,
    );
    const firsts = PAGES.map((_, at) => (at + 2) * 1024 - 4);
    expect(io).toEqual(firsts.flatMap((first) => [first + 1, first + 2]));
    expect(firsts.map((first) => pool.slice(first, first + 4))).toEqual(
      firsts.map((first) => [first, first + 1, first + 102, 7]),
    );
    expect(faults).toEqual([]);
  });

  it.each(
    ABSENT.flatMap(
      (page) =>
        [
          [page, true],
          [page, false],
        ] as const,
    ),
  )("reports a miss at %s, and touches no page", (page, deviceAddresses) => {
    const { io, pool, faults } = follow([page + 16n, page + 32n], deviceAddresses);
    expect(io).toEqual([0, 0, 0, 0]);
    expect(pool.slice(1024).every((word, at) => word === 1024 + at)).toBe(true);
    expect(faults).toEqual([page]);
  });

  it.each([true, false])(
    "leads neighbours to the pages on both sides of a boundary (device addresses: %s)",
    (deviceAddresses) => {
      const distances = [8, -4, 0, 4092];
      const b = kernel({ groupSize: [4, 1, 1] });
      const pointer = b.pack(b.iadd(b.shl(invocation(b), b.int(2)), b.int(-8)), b.zero);
      const at = (distance: number): Value => b.iadd(pointer, b.constant(Type.I64, distance, distance >> 31));
      const words = distances.map((distance) => b.load(Space.Global, at(distance)));
      b.storeWords(Space.Buffer, b.shl(invocation(b), b.int(4)), words, storage(b, "out"));
      const base = deviceAddresses ? POOL : 0n;
      const pool = bytesOf(Array.from({ length: 3 * 1024 }, (_, word) => word));
      // The pages lie in the other order on the host. The pointers of the last two invocations have wrapped to 0 and 4.
      const mappings = [
        { address: 0xffff_f000n, bytes: PAGE_BYTES, host: base + 8192n },
        { address: 0x1_0000_0000n, bytes: PAGE_BYTES, host: base + 4096n },
        { address: 0n, bytes: PAGE_BYTES, host: base + 4096n },
      ];
      const blocks = {
        out: new Uint8Array(64),
        pageTable: buildPageTable(mappings, base),
        pagePool: pool,
        faults: new Uint8Array(FAULT_BYTES),
      };
      const after = run(b.finish(), blocks, 1, profileWith({ deviceAddresses }), {
        device: [{ address: POOL, data: pool }],
      });
      expect(asWords(after.out)).toEqual(
        [
          [1024, 3069, 3070, 2045],
          [1025, 3070, 3071, 2046],
          [1026, 0, 1024, 2047],
          [1027, 1024, 1025, 0],
        ].flat(),
      );
      expect(readFaults(after.faults).sort((a, b) => Number(a - b))).toEqual([0x1000n, 0xffff_ffff_ffff_f000n]);
    },
  );

  it("holds pages scattered over the whole address space", () => {
    const random = seeded(5);
    const pages = Array.from({ length: 200 }, () => (BigInt(random()) << 32n) | BigInt(random(2 ** 20) * PAGE_BYTES));
    expect(follow(pages, false, pages).io).toEqual(
      pages.flatMap((_, at) => [(at + 1) * 1024 + 1, (at + 1) * 1024 + 2]),
    );
  });

  it("refuses a mapping that is not whole pages", () => {
    expect(() => buildPageTable([{ address: 16n, bytes: PAGE_BYTES, host: 0n }], 0n)).toThrow(ShaderError);
  });
});

/** Copies 8 words of `in` to a space, runs `body` there, and copies them to `out`, followed by the results. */
function inSpace(space: Space, threads: number, body: (b: Builder, target: number) => Value) {
  const b = kernel({ groupSize: [threads, 1, 1], sharedBytes: 32, localBytes: 32 });
  const target = space === Space.Buffer ? storage(b, "in") : 0;
  for (let at = 0; at < 32; at += 4)
    b.store(space, b.int(at), b.load(Space.Buffer, b.int(at), storage(b, "in")), target);
  b.barrier(Scope.Workgroup);
  const result = body(b, target);
  b.barrier(Scope.Workgroup);
  for (let at = 0; at < 32; at += 4)
    b.store(Space.Buffer, b.int(at), b.load(space, b.int(at), target), storage(b, "out"));
  const own = b.iadd(b.shl(invocation(b), b.int(3)), b.int(32));
  const wide = isWide(b.type(result));
  b.store(Space.Buffer, own, wide ? b.low(result) : result, storage(b, "out"));
  b.store(Space.Buffer, b.iadd(own, b.int(4)), wide ? b.high(result) : b.zero, storage(b, "out"));
  const program = b.finish();
  return (given: Uint8Array, profile?: Profile) =>
    asWords(run(program, { in: given, out: new Uint8Array(32 + 8 * threads) }, 1, profile).out);
}

describe.each(SPACES)("in space %i", (space) => {
  const INTEGER = [
    AtomicOp.Add,
    AtomicOp.Min,
    AtomicOp.Max | Sign.Signed,
    AtomicOp.Inc,
    AtomicOp.Dec,
    AtomicOp.And,
    AtomicOp.Or,
    AtomicOp.Xor,
    AtomicOp.Exchange,
    AtomicOp.CompareSwap,
  ];
  const PAIRS = [
    [Type.I32, Type.F32],
    [Type.I32, Type.F16],
    [Type.I64, Type.F32],
    [Type.I64, Type.F64],
  ];
  const FORMS = [
    ...[Type.I32, Type.I64].flatMap((type) => INTEGER.map((mode) => makeForm(Op.Atomic, type, space | mode))),
    ...PAIRS.flatMap(([type, element]) =>
      [AtomicOp.Add, AtomicOp.Min, AtomicOp.Max].map((mode) => makeForm(Op.Atomic, type, space | mode, element)),
    ),
  ];

  it.each(FORMS.map((form) => [formName(form), form] as const))("%s updates once for each invocation", (_, form) => {
    const swaps = (form & Mask.AtomicOp) === AtomicOp.CompareSwap;
    const outcome = inSpace(space, space === Space.Local ? 1 : 8, (b, target) => {
      const number = (word: Value): Value => (typeOf(form) === Type.I64 ? b.pack(word, word) : word);
      const index = b.input(Slot.LocalIndex);
      const value = isFloat(sourceOf(form))
        ? b.iadd(b.imul(index, b.int(0x0123_8421)), b.int(0x3c01_3c01))
        : b.iadd(index, b.int(3));
      // Pairs of invocations contend.
      const address = b.shl(b.shr(index, b.int(1)), b.int(3));
      return b.emit(form, address, number(value), swaps ? number(b.int(5)) : NONE, target);
    });
    const given = bytesOf(isFloat(sourceOf(form)) ? Array(8).fill(0x4000_4000) : [5, 5, 0, 0, -1, -1, 9, 0]);
    expect(outcome(given, POOR)).toEqual(outcome(given));
  });

  it.each([StoreSize.Byte, StoreSize.Short])("narrow stores of size %i leave their neighbours alone", (size) => {
    const outcome = inSpace(space, space === Space.Local ? 1 : 9, (b, target) => {
      const index = b.iadd(b.input(Slot.LocalIndex), b.int(3));
      b.store(
        space | size,
        size === StoreSize.Byte ? index : b.iadd(index, index),
        b.imul(index, b.int(0x1234_5678)),
        target,
      );
      return b.zero;
    });
    expect(outcome(noise(8), POOR)).toEqual(outcome(noise(8)));
  });
});

it("a float atomic that the host has is kept, unless it would lose denormals", () => {
  const forms = (denormals: Denormals) => {
    const b = kernel();
    b.atomic(Space.Buffer | AtomicOp.Add | denormals, Type.F32, b.zero, b.float(1), NONE, storage(b, "out"));
    return lower(b.finish(), DESKTOP).uses.forms.map(opOf);
  };
  expect(forms(Denormals.Flush)).toEqual([Op.Atomic]);
  expect(forms(Denormals.Keep)).toContain(Op.Loop);
});

it("bounds checks keep every access inside its buffer", () => {
  const b = kernel({ groupSize: [16, 1, 1] });
  const own = b.shl(invocation(b), b.int(2));
  const constants = b.resources.buffer({
    binding: "uniform",
    source: { kind: "state", block: "constants" },
    maxBytes: 16,
  });
  const sum = b.iadd(b.load(Space.Buffer, own, storage(b, "in")), b.loadConstant(constants, own));
  b.store(
    Space.Buffer,
    own,
    b.iadd(sum, b.atomic(Space.Buffer, Type.I32, own, b.int(1), NONE, storage(b, "in"))),
    storage(b, "out"),
  );
  const program = b.finish();
  // The interpreter is robust by itself, so give the lowered program larger buffers than it is told of.
  const lowered = lowerChecked(program, POOR);
  const told = new (class extends Rewriter {
    protected override visit(value: Value): Value {
      return this.source.op(value) === Op.BufferSize ? this.b.int(32) : this.copy(value);
    }
  })(lowered).run();
  const after = run(told, {
    in: bytesOf(Array(16).fill(10)),
    constants: bytesOf(Array(16).fill(100)),
    out: bytesOf(Array(16).fill(1)),
  });
  expect(asWords(after.out)).toEqual([...Array(4).fill(120), ...Array(4).fill(20), ...Array(8).fill(1)]);
  expect(asWords(after.in)).toEqual([...Array(8).fill(11), ...Array(8).fill(10)]);
});

it.each([0, 64, 128])("shared memory spills to a buffer on a host with %i bytes of it", (maxSharedBytes) => {
  const b = kernel({ groupSize: [64, 1, 1], sharedBytes: 256 });
  const index = b.input(Slot.LocalIndex);
  b.store(Space.Shared, b.shl(index, b.int(2)), invocation(b));
  b.barrier(Scope.Workgroup);
  const found = b.atomic(Space.Shared | AtomicOp.Add, Type.I32, b.shl(b.xor(index, b.int(63)), b.int(2)), b.int(1));
  b.store(Space.Buffer, b.shl(invocation(b), b.int(2)), found, storage(b, "out"));
  const program = b.finish();
  const profile = profileWith({ maxSharedBytes });
  expect(lower(program, profile).info.sharedBytes).toBe(maxSharedBytes);
  const after = run(
    program,
    { out: new Uint8Array(512), groupMemory: new Uint8Array(2 * (256 - maxSharedBytes)) },
    2,
    profile,
  );
  expect(asWords(after.out)).toEqual(Array.from({ length: 128 }, (_, at) => at ^ 63));
});

it("shared memory that is declared and never reached takes no buffer", () => {
  const b = kernel({ groupSize: [64, 1, 1], sharedBytes: 32768 });
  const index = b.input(Slot.LocalIndex);
  const partner = b.isub(b.shl(index, b.int(1)), b.and(index, b.int(7)));
  b.store(Space.Shared, b.shl(partner, b.int(2)), index);
  const { info, uses } = lower(b.finish(), profileWith({ maxSharedBytes: 16384 }));
  expect([info.sharedBytes, uses.buffers]).toEqual([16384, []]);
});

it("what a lowering adds to shared memory stays there, and the lowest addresses spill", () => {
  const b = kernel({ groupSize: [64, 1, 1], sharedBytes: 4096 });
  const index = b.input(Slot.LocalIndex);
  const other = b.xor(index, b.int(63));
  b.store(Space.Shared, b.shl(index, b.int(6)), b.shuffle(index, b.xor(b.input(Slot.LaneIndex), b.int(1))));
  b.barrier(Scope.Workgroup);
  b.store(Space.Buffer, b.shl(index, b.int(2)), b.load(Space.Shared, b.shl(other, b.int(6))), storage(b, "out"));
  const profile = profileWith({ maxSharedBytes: 4096, subgroupSize: 0 });
  const after = run(b.finish(), { out: new Uint8Array(256), groupMemory: new Uint8Array(4096) }, 1, profile);
  expect(asWords(after.out)).toEqual(Array.from({ length: 64 }, (_, at) => at ^ 62));
  // Invocations 0 and 1 store at addresses 0 and 64.
  expect(asWords(after.groupMemory).slice(0, 17)).toEqual([1, ...Array(16).fill(0)]);
});

it.each<[string, (b: Builder) => void]>([
  [
    "64-bit floats",
    (b) => b.store(Space.Buffer, b.zero, b.low(b.intToFloat(invocation(b), 0, Type.F64)), storage(b, "out")),
  ],
  [
    "64-bit atomics on buffers",
    (b) => b.atomic(Space.Buffer, Type.I64, b.zero, b.constant(Type.I64, 1), NONE, storage(b, "out")),
  ],
  ["workgroups of 512 invocations", (b) => Object.assign(b.info, { groupSize: [32, 16, 1] })],
])("%s are refused by name", (feature, body) => {
  const b = kernel();
  body(b);
  const program = b.finish();
  expect(() => lower(program, PROFILES.webgpu)).toThrow(
    `the shader needs ${feature}, which the profile "webgpu" lacks`,
  );
});

// Every atomic on every kind of memory, against the interpreter running the program as it was built.
import { type Builder, isWide, NONE, type Value } from "@shaderlift/ir";
import { f32Bits } from "@shaderlift/ir/numbers";
import { AtomicOp, Denormals, ImageOperand, Op, Scope, Sign, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { interpreterHost, type Job, type JobResult, runJob } from "../src/index.ts";
import { onDrivers } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

const { Add, Min, Max, Inc, Dec, And, Or, Xor, Exchange, CompareSwap } = AtomicOp;
const INTEGER = [Add, Min, Max, Min | Sign.Signed, Max | Sign.Signed, Inc, Dec, And, Or, Xor, Exchange, CompareSwap];
const FLOAT = [Add, Min, Max].map((mode) => mode | Denormals.Any);

const INTEGERS = [0, 1, 5, -1, 0x7fff_ffff, -0x8000_0000, 0x1234_5678];
/** Any sum of these is exact, so the order of the lanes makes no difference. */
const SINGLES = [1, -2, 0.5, 3, -0.25, 8, -5].map(f32Bits);
const HALVES = [0x3c00_c000, 0x3800_4200, 0xb400_4800, 0xc500_3c00, 0x4000_b800, 0x4200_3400, 0xbc00_c400];

interface Kind {
  readonly type: Type;
  readonly element: Type;
  readonly modes: readonly number[];
  readonly samples: readonly number[];
}

const KINDS: Record<string, Kind> = {
  i32: { type: Type.I32, element: Type.I32, modes: INTEGER, samples: INTEGERS },
  i64: { type: Type.I64, element: Type.I64, modes: INTEGER, samples: INTEGERS },
  f32: { type: Type.I32, element: Type.F32, modes: FLOAT, samples: SINGLES },
  f16x2: { type: Type.I32, element: Type.F16, modes: FLOAT, samples: HALVES },
  f32x2: { type: Type.I64, element: Type.F32, modes: FLOAT, samples: SINGLES },
};

const SPACES = {
  "a buffer": Space.Buffer,
  "shared memory": Space.Shared,
  "a pointer": Space.Global,
  "an image": undefined,
};

const LANES = 32;
/** Each mode has a row of cells of two words: one for each lane, and then one that they all update. */
const ROW = 2 * (LANES + 1);
const WORDS = ROW * INTEGER.length;
const [CELLS, OPERANDS, RESULTS] = [0x10_0000, 0x20_0000, 0x30_0000];

function update(b: Builder, { type, element, modes }: Kind, space?: Space): void {
  const [operands, results] = [OPERANDS, RESULTS].map((address) => storage(b, address, 4 * WORDS));
  const cells = storage(b, CELLS, 4 * WORDS);
  const image = b.resources.image({
    binding: "storage",
    dimension: "1d",
    kind: "uint",
    format: "r32uint",
    elements: [{ image: [1] }],
  });
  const own = b.shl(b.input(Slot.LocalIndex), b.int(3));
  const read = (buffer: number, offset: Value): Value => {
    const [low, high] = b.loadWords(Space.Buffer, offset, 2, buffer);
    return isWide(type) ? b.pack(low, high) : low;
  };
  const atomic = (mode: number, offset: Value, value: Value, comparand: Value): Value => {
    if (space === Space.Global)
      return b.atomic(space | mode, element, b.pack(b.iadd(offset, b.int(CELLS)), b.zero), value, comparand);
    if (space !== undefined)
      return b.atomic(space | mode, element, offset, value, comparand, space === Space.Buffer ? cells : 0);
    const given = {
      [ImageOperand.X]: b.shr(offset, b.int(2)),
      [ImageOperand.Data]: value,
      [ImageOperand.Data + 1]: comparand,
    };
    return b.image(Op.ImageAtomic, image, Object.assign(b.imageOperands(), given), mode, element);
  };
  const copy = (from: Space, to: Space): void => {
    b.barrier(Scope.Workgroup);
    for (const first of range(Math.ceil(WORDS / LANES))) {
      const offset = b.shl(b.iadd(b.input(Slot.LocalIndex), b.int(LANES * first)), b.int(2));
      b.store(to, offset, b.load(from, offset, from === Space.Buffer ? cells : 0), to === Space.Buffer ? cells : 0);
    }
    b.barrier(Scope.Workgroup);
  };

  if (space === Space.Shared) copy(Space.Buffer, Space.Shared);
  for (const [row, mode] of modes.entries()) {
    const offset = b.iadd(own, b.int(4 * ROW * row));
    const value = read(operands, offset);
    const old = atomic(mode, offset, value, mode === CompareSwap ? read(operands, own) : NONE);
    b.storeWords(Space.Buffer, offset, isWide(type) ? [b.low(old), b.high(old)] : [old], results);
    // With one limit for all, even a wrapping count ends the same in any order.
    const together = mode === Inc || mode === Dec ? b.constant(type, 10) : value;
    if (mode !== Exchange && mode !== CompareSwap) atomic(mode, b.int(4 * ROW * row + 8 * LANES), together, NONE);
  }
  if (space === Space.Shared) copy(Space.Shared, Space.Buffer);
}

function jobFor(kind: Kind, space?: Space): Promise<Job> {
  const pick = (period: number): string =>
    words(range(WORDS).map((at) => kind.samples[(Math.floor(at / period) + (at & 1)) % kind.samples.length]));
  const program = build("compute", (b) => update(b, kind, space), { groupSize: [LANES, 1, 1], sharedBytes: 4 * WORDS });
  const memory = [
    { address: `0x${CELLS.toString(16)}`, data: pick(2) },
    { address: `0x${OPERANDS.toString(16)}`, data: pick(14) },
    { address: `0x${RESULTS.toString(16)}`, size: 4 * WORDS },
  ];
  const images = { 1: { type: "1d", format: "r32uint", width: WORDS, levels: [pick(2)] } };
  return jobOf([program], { dispatch: { groups: [1, 1, 1] }, memory }, { compute: { images } });
}

const contents = ({ memory, images }: JobResult): number[][] =>
  [...memory.regions.map(({ bytes }) => bytes), ...images.values()].map(asWords);

const CASES = Object.entries(KINDS).flatMap(([name, kind]) =>
  Object.entries(SPACES)
    .filter(([, space]) => space !== undefined || !isWide(kind.type))
    .map(([where, space]) => [name, where, kind, space] as const),
);

onDrivers((run) => {
  test.each(CASES)("every atomic of %s on %s", async (_, __, kind, space) => {
    const job = await jobFor(kind, space);
    expect(contents(await run(job))).toEqual(contents(await runJob(job, interpreterHost())));
  });
});

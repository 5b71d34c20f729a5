import { type Builder, DESKTOP, lower, opOf, type Program, type Value } from "@shaderlift/ir";
import { AtomicOp, Axis, Compare, Detail, Op, Scope, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, count } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";
import { draw } from "../../src/index.ts";
import { COVER, scene } from "../support/drawing.ts";
import { kernel, lowerChecked, profileWith, run, storage } from "./harness.ts";
import { REGISTERS, randomKernel } from "./random-kernel.ts";

const SEEDS = Number(process.env.LOWERING_SEEDS ?? 18);
const GROUPS: [number, number, number][] = [
  [32, 1, 1],
  [64, 1, 1],
  [20, 1, 1],
  [8, 1, 1],
  [6, 4, 3],
  [129, 1, 1],
  [16, 8, 1],
  [1, 1, 1],
  [40, 1, 1],
];

describe.each([32, 64])("waves of %i lanes", (waveSize) => {
  it.each([0, 4, 8, 32, 64, 128])("give the same results on subgroups of %i", (subgroupSize) => {
    const profile = profileWith({ subgroupSize });
    for (let seed = 0; seed < SEEDS; seed++) {
      const groupSize = GROUPS[seed % GROUPS.length];
      const program = randomKernel(seed + 1000 * subgroupSize, { waveSize, groupSize }, seed % 2 === 0);
      const blocks = { out: new Uint8Array(2 * 4 * REGISTERS * groupSize[0] * groupSize[1] * groupSize[2]) };
      expect(asWords(run(program, blocks, 2, profile).out), `seed ${seed}`).toEqual(
        asWords(run(program, blocks, 2).out),
      );
    }
  });
});

describe("in graphics", () => {
  const NO_SUBGROUPS = profileWith({ subgroupSize: 0 });

  function drawn(program: Program, subgroupSize: number): number[] {
    const out = new Uint8Array(16 * 4 * REGISTERS);
    const stage = { program, bindings: { buffers: [out] } };
    const call =
      program.info.stage === "fragment"
        ? scene(COVER, {}, stage)
        : { stages: [stage], topology: "points" as const, vertexCount: 16 };
    draw(call, { subgroupSize, strict: true });
    return asWords(out);
  }

  it.each([
    ["fragment", 4],
    ["vertex", 1],
  ] as const)("with no subgroups, a %s shader runs as on subgroups of %i", (stage, lanes) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const program = randomKernel(seed, { stage, groupSize: [1, 1, 1], waveSize: seed % 2 ? 32 : 64 }, false);
      expect(drawn(lowerChecked(program, NO_SUBGROUPS), 0), `seed ${seed}`).toEqual(drawn(program, lanes));
    }
  });

  it.each(["fragment", "vertex"] as const)("a %s shader keeps its results where lanes may stray", (stage) => {
    const profile = profileWith({ strayLanes: true });
    const passes: string[] = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      const program = randomKernel(seed, { stage, groupSize: [1, 1, 1], waveSize: seed % 2 ? 32 : 64 }, false);
      const lowered = lower(program, profile, { afterPass: (name) => passes.push(name) });
      expect(drawn(lowered, 32), `seed ${seed}`).toEqual(drawn(program, 32));
    }
    expect(passes).toContain("straying");
  });
});

const SIZE = 96;

/** `body` gets the invocation's index, and its result is stored unless the invocation returns. */
function results(body: (b: Builder, index: Value) => Value) {
  const b = kernel({ groupSize: [SIZE, 1, 1], sharedBytes: 4 * SIZE });
  const index = b.input(Slot.LocalIndex);
  b.store(Space.Buffer, b.shl(index, b.int(2)), body(b, index), storage(b, "out"));
  const program = b.finish();
  return {
    program,
    on: (subgroupSize: number) =>
      asWords(run(program, { out: new Uint8Array(4 * SIZE) }, 1, profileWith({ subgroupSize })).out),
  };
}

const each = (compute: (index: number) => number): number[] =>
  Array.from({ length: SIZE }, (_, index) => compute(index));

describe("workgroup barriers", () => {
  it.each([0, 8, 32])("are reached by lanes that have returned, on subgroups of %i", (size) => {
    const { on } = results((b, index) => {
      b.beginIf(b.icompare(Compare.Ge, index, b.int(50)));
      b.return();
      b.endIf();
      b.store(Space.Shared, b.shl(index, b.int(2)), index);
      b.barrier(Scope.Workgroup);
      return b.load(Space.Shared, b.shl(b.isub(b.int(49), index), b.int(2)));
    });
    expect(on(size)).toEqual(each((index) => (index < 50 ? 49 - index : 0)));
  });

  it.each([0, 8, 32])("match up between the arms of a branch, on subgroups of %i", (size) => {
    const { on } = results((b, index) => {
      const result = b.variable(b.zero);
      const arm = (added: number): void => {
        b.store(Space.Shared, b.shl(index, b.int(2)), b.iadd(index, b.int(added)));
        b.barrier(Scope.Workgroup);
        b.write(result, b.load(Space.Shared, b.shl(b.isub(b.int(SIZE - 1), index), b.int(2))));
      };
      b.beginIf(b.icompare(Compare.Lt, index, b.int(32)));
      arm(100);
      b.beginElse();
      arm(200);
      b.endIf();
      return b.read(result);
    });
    expect(on(size)).toEqual(each((index) => SIZE - 1 - index + (index >= 64 ? 100 : 200)));
  });

  it("cost nothing in a loop that everyone runs alike", () => {
    const { program } = results((b, index) => {
      const turns = b.variable(b.load(Space.Buffer, b.zero, storage(b, "out")));
      b.beginLoop([turns]);
      b.breakIf(b.equal(b.read(turns), b.zero));
      b.beginIf(b.icompare(Compare.Lt, index, b.read(turns)));
      b.atomic(Space.Shared | AtomicOp.Add, Type.I32, b.zero, index);
      b.endIf();
      b.barrier(Scope.Workgroup);
      b.write(turns, b.shr(b.read(turns), b.int(1)));
      b.endLoop();
      return b.shuffle(b.load(Space.Shared, b.zero), b.zero);
    });
    expect(lower(program, DESKTOP)).toBe(program);
  });
});

it("a shuffle through workgroup memory costs one barrier", () => {
  const { program } = results((b, index) => b.shuffle(b.shuffle(index, b.int(3)), b.int(7)));
  const lowered = lower(program, profileWith({ subgroupSize: 8 }));
  const barriers = count(lowered, Op.Barrier);
  expect(barriers).toBe(2);
  expect(lowered.uses.forms.map(opOf)).not.toContain(Op.Shuffle);
});

it.each([
  ["between two derivatives becomes ifs", true, 0],
  ["before the only derivative stays", false, 1],
])("a switch %s", (_, derivesFirst, switches) => {
  const b = kernel({ stage: "fragment" });
  const slope = (of: Value): Value => b.derivative(of, Axis.X, Detail.Fine);
  const x = b.input(Slot.FragCoord);
  const chosen = b.variable(derivesFirst ? slope(x) : x);
  b.beginSwitch(b.floatToInt(x));
  b.beginCase([1, 3]);
  b.write(chosen, b.zero);
  b.beginCase([]);
  b.endSwitch();
  b.store(Space.Buffer, b.zero, slope(b.read(chosen)), storage(b, "out"));
  expect(count(lower(b.finish(), DESKTOP), Op.Switch)).toBe(switches);
});

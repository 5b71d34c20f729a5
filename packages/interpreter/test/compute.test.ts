import { range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { dispatch } from "../src/index.ts";
import { asInts, kernel, OUT, results, shader } from "./support/programs.ts";

test("invocations know their place in the dispatch", () => {
  const program = shader(
    { stage: "compute", groupSize: [2, 3, 2] },
    `${OUT}
    %index = input.i32 localIndex
    %gy = input.i32 groupId.y
    %count = input.i32 groupCount.y
    %y = input.i32 localId.y
    %z = input.i32 localId.z
    %base = imul.i32 %gy, 12
    %slot = iadd.i32 %base, %index
    %at = shl.i32 %slot, 2
    %tens = imul.i32 %z, 10
    %hundreds = imul.i32 %count, 100
    %place = iadd.i32 %tens, %y
    %word = iadd.i32 %place, %hundreds
    store.buffer buffer0, %at, %word`,
  );
  const out = new Uint8Array(96);
  dispatch(program, { buffers: [out] }, [1, 2, 1]);
  const group = [200, 200, 201, 201, 202, 202, 210, 210, 211, 211, 212, 212];
  expect(asInts(out)).toEqual([...group, ...group]);
});

describe("control flow", () => {
  test("each lane leaves a loop with its own values, and phis change together", () => {
    const program = kernel(
      40,
      `loop
        %turn = phi.i32 0, %next
        %a = phi.i64 0x500000000, %b
        %b = phi.i64 0x700000000, %a
        %done = icompare.i32.eq %turn, %id
        if %done
          break
        endif
        %next = iadd.i32 %turn, 1
      endloop
      %last = phi.i64 %a
      %result = high %last`,
    );
    expect(results(program)).toEqual(range(40, (id) => (id % 2 ? 7 : 5)));
  });

  test("a switch parts lanes and joins those that do not return", () => {
    const program = kernel(
      6,
      `switch %id
      case 0, 3
        %first = ballot 0, true
      case 1
        return
      case 4
      case
        %rest = ballot 0, true
      endswitch
      %arm = phi.i32 %first, _, 0, %rest
      %after = ballot 0, true
      %high = shl.i32 %after, 8
      %result = or.i32 %high, %arm`,
    );
    expect(results(program)).toEqual([0x3d09, 0, 0x3d24, 0x3d09, 0x3d00, 0x3d24]);
  });

  test("an endless loop is refused with its address", () => {
    const program = shader({ stage: "compute" }, "loop @0x18\nfence.device @0x18\nendloop @0x18");
    expect(() => dispatch(program, {}, [1, 1, 1], { maxSteps: 1000 })).toThrow(
      expect.objectContaining({ code: "limit", message: expect.stringMatching(/^at 0x18: .*1000 steps/) }),
    );
  });
});

describe("barriers", () => {
  test("order shared memory inside a loop, and do not wait for lanes that have ended", () => {
    const program = kernel(
      128,
      `%spare = icompare.i32.ge %id, 70
      if %spare
        return
      endif
      %next = iadd.i32 %id, 1
      %wraps = icompare.i32.eq %next, 70
      %neighbour = select.i32 %wraps, 0, %next
      %theirs = shl.i32 %neighbour, 2
      loop
        %turn = phi.i32 0, %later
        %held = phi.i32 %id, %taken
        store.shared %own, %held
        barrier.workgroup
        %taken = load.i32.shared %theirs
        barrier.workgroup
        %later = iadd.i32 %turn, 1
        %done = icompare.i32.eq %later, 5
        if %done
          break
        endif
      endloop
      %result = phi.i32 %taken`,
      { sharedBytes: 512 },
    );
    for (const subgroupSize of [undefined, 8, 0]) {
      expect(results(program, { subgroupSize })).toEqual(range(128, (id) => (id < 70 ? (id + 5) % 70 : 0)));
    }
  });

  test("waves may wait at different ones on a guest, but not on a host", () => {
    const program = kernel(
      64,
      `%first = icompare.i32.lt %id, 32
      if %first
        barrier.workgroup
      else
        store.shared 0, 9
        barrier.workgroup
      endif
      %result = load.i32.shared 0`,
      { sharedBytes: 4 },
    );
    expect(results(program)).toEqual(range(64, () => 9));
    expect(() => results(program, { subgroupSize: 32 })).toThrow("not reached by the whole workgroup");
  });

  test("a wave that spins lets a later one run", () => {
    const program = kernel(
      64,
      `%last = icompare.i32.eq %id, 63
      if %last
        store.shared 0, 1
      endif
      loop
        %flag = load.i32.shared.volatile 0
        %set = icompare.i32.ne %flag, 0
        if %set
          break
        endif
      endloop
      %result = phi.i32 %flag`,
      { sharedBytes: 4 },
    );
    expect(results(program)).toEqual(range(64, () => 1));
  });
});

describe("cross-lane ops", () => {
  const wide = (body: string): number[] => results(kernel(128, body, { waveSize: 64 }));

  test("ballots cover both halves of a wave of 64", () => {
    const body = "%low = icompare.i32.lt %id, 35\n%result = ballot 1, %low";
    expect(wide(body)).toEqual(range(128, (id) => (id < 64 ? 7 : 0)));
    const inverse = "%set = inverseballot 2, 0x80000000\n%result = select.i32 %set, 1, 0";
    expect(wide(inverse)).toEqual(range(128, (id) => Number(id % 64 === 1 || id % 64 === 63)));
  });

  test("shuffles and votes", () => {
    expect(wide("%lane = input.i32 laneIndex\n%from = xor.i32 %lane, 33\n%result = shuffle.i32 %id, %from")).toEqual(
      range(128, (id) => id ^ 33),
    );
    expect(wide("%result = quadshuffle.i32 %id, 2")).toEqual(range(128, (id) => (id & ~3) + 2));
    expect(wide("%is = icompare.i32.eq %id, 127\n%some = any %is\n%result = select.i32 %some, 1, 0")).toEqual(
      range(128, (id) => id >> 6),
    );
  });

  const firstActive = kernel(
    32,
    `%late = icompare.i32.ge %id, 5
    if %late
      %first = readfirst.i32 %id
    endif
    %result = phi.i32 %first, -1`,
  );

  test("see only the active lanes", () => {
    expect(results(firstActive)).toEqual(range(32, (id) => (id < 5 ? -1 : 5)));
  });

  test("see no further than an imitated subgroup", () => {
    expect(results(firstActive, { subgroupSize: 8 })).toEqual(range(32, (id) => (id < 5 ? -1 : Math.max(id & ~7, 5))));
    expect(results(kernel(40, "%result = input.i32 laneIndex"), { subgroupSize: 8 })).toEqual(
      range(40, (id) => id % 32),
    );
    expect(() => results(firstActive, { subgroupSize: 0 })).toThrow(
      expect.objectContaining({ code: "missing-feature" }),
    );
  });
});

describe("a strict run", () => {
  test.each([
    ["%result = shl.i32 1, %id", /lane 0, `store.buffer`.*`shl.i32`.*count/],
    ["%result = bitextract 1, %id, 1", /bit 32/],
    ["%result = floattoint.i32.f32 -1.0", /does not fit/],
    ["%result = floattoint.i32.f32.signed 2147483648.0", /does not fit/],
    ["%result = shuffle.i32 %id, 20", /not active/],
    ["%bad = shl.i32 1, 40\n%odd = icompare.i32.eq %bad, 0\nif %odd\nreturn\nendif\n%result = not.i32 0", /`if`/],
    ["loop\n%bad = shl.i32 1, 40\nbreak\nendloop\n%result = phi.i32 %bad", /count/],
    ["%result = load.i32.buffer buffer0, 2", /multiple of 4/],
    ["%result = load.i32.device 0, 0x1000", /out of bounds/],
  ])("refuses %s", (body, message) => {
    const program = kernel(40, body);
    expect(() => results(program)).toThrow(message);
    expect(results(program, { strict: false })).toHaveLength(40);
  });

  test("follows an unspecified result through local memory", () => {
    const stored = "%bit = shl.i32 1, %id\nstore.local 4, %bit\n%result = load.i32.local";
    expect(results(kernel(40, `${stored} 0`, { localBytes: 8 }))).toEqual(range(40, () => 0));
    expect(() => results(kernel(40, `${stored} 4`, { localBytes: 8 }))).toThrow(/`store.buffer`.*`shl.i32`/);
  });

  test("allows an unspecified result that is not chosen", () => {
    const body = "%bit = shl.i32 1, %id\n%fits = icompare.i32.lt %id, 32\n%result = select.i32 %fits, %bit, 0";
    expect(results(kernel(40, body))).toEqual(range(40, (id) => (id < 32 ? 1 << id : 0)));
  });
});

test("a missing binding is refused", () => {
  expect(() => dispatch(kernel(1, "%result = not.i32 0"), {}, [1, 1, 1])).toThrow("nothing is bound to buffer 0");
});

test("a group that needs too much memory is refused", () => {
  const program = shader({ stage: "compute", groupSize: [1024, 1, 1], localBytes: 2 ** 24 }, "store.local 0, 0");
  expect(() => dispatch(program, {}, [1, 1, 1])).toThrow(expect.objectContaining({ code: "limit" }));
});

import type { Value } from "@shaderlift/ir";
import { f32Value } from "@shaderlift/ir/numbers";
import { range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { debugDispatch, debugDraw, draw } from "../src/index.ts";
import { COVER, scene } from "./support/drawing.ts";
import { asInts, OUT, shader } from "./support/programs.ts";

const PROGRAM = shader(
  { stage: "compute", groupSize: [36, 1, 1], sharedBytes: 4 },
  `${OUT}
  %id = input.i32 localIndex @0x0
  %own = shl.i32 %id, 2 @0x0
  %chosen = icompare.i32.eq %id, 34 @0x8
  if %chosen @0x8
    store.shared 0, %own @0x10
  endif
  barrier.workgroup @0x18
  %seen = load.i32.shared 0 @0x20
  store.buffer buffer0, %own, %seen @0x28`,
);

test("steps by guest instruction, showing the active lanes and their values", () => {
  const out = new Uint8Array(144);
  const session = debugDispatch(PROGRAM, { buffers: [out] }, [2, 1, 1], { group: [0, 0, 0], local: [33, 0, 0] });
  if (!session) throw new Error("the thread was not found");
  const trace = [];
  for (; !session.done; session.step()) trace.push([session.guestAddress, session.activeMask]);
  expect(trace).toEqual([0x0, 0x8, 0x10, 0x18, 0x20, 0x28].map((address) => [address, address === 0x10 ? 4n : 15n]));
  expect([session.lane, session.read(PROGRAM.start), session.read((PROGRAM.start + 1) as Value, 3)]).toEqual([
    1, 33, 140,
  ]);
  session.finish();
  expect(asInts(out)).toEqual(range(36, () => 136));
});

test("other waves catch up at a barrier", () => {
  const out = new Uint8Array(144);
  const session = debugDispatch(PROGRAM, { buffers: [out] }, [1, 1, 1], { group: [0, 0, 0], local: [0, 0, 0] });
  while (session && !session.done) session.step();
  expect(asInts(out)).toEqual(range(36, (id) => (id < 32 ? 136 : 0)));
});

test("finds a pixel's fragments in order, and a vertex", () => {
  const call = scene([...COVER, [0, 0, 7], [3, 0, 7], [0, 3, 7]]);
  const firstValue = (invocation: Parameters<typeof debugDraw>[1]): number | undefined => {
    const session = debugDraw(call, invocation);
    session?.stepInstruction();
    return session && f32Value(session.read(session.program.start) as number);
  };
  expect(range(3, (skip) => firstValue({ pixel: [1, 0], skip }))).toEqual([6.5, 7, undefined]);
  expect(firstValue({ pixel: [2, 1], skip: 1 })).toBeUndefined();
  expect(firstValue({ vertex: 1 })).toBe(3);
  expect(debugDraw(call, { pixel: [3, 3] })?.finish()).toEqual(draw(call));
});

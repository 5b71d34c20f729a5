import { evaluateOrigin } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import { bytesOf, count } from "@shaderlift/testing";
import { expect, it } from "vitest";
import { xenosGuestState } from "../src/index.ts";
import { lift, vertex } from "./support.ts";

const LOOP = (slot: string): string => `loop i0, end\nbody: exec\n${slot}\nendloop i0, body\nend: ${vertex("")}`;

it("keeps registers out of memory unless aL addresses them", () => {
  const plain = lift(LOOP("add r1, r1, c[0+aL]"));
  expect([count(plain, Op.Loop), count(plain, Op.Switch), plain.info.localBytes]).toEqual([1, 0, 0]);
  expect(lift(LOOP("add r1, r1, r[0+aL]")).info.localBytes).toBe(1024);
  // Three turns, from 4 on in steps of 1.
  const loopConstants = bytesOf([0x01_0403]);
  expect(lift(LOOP("add r1, r1, r[0+aL]"), { loopConstants }).info.localBytes).toBe(64);
});

it("depends on the bits of given state that matter, and on no address", () => {
  const fetchConstants = bytesOf([0x1003, 0x100 | 2]);
  const state = { boolConstants: bytesOf([0xff]), fetchConstants };
  const program = lift(`cexec b3\nvfetch_full r1, r0.x, vf95, DataFormat=FMT_32_FLOAT\n${vertex("")}`, state);
  expect(count(program, Op.If)).toBe(0);
  const given = program.dependencies.filter(({ assumed }) => !assumed);
  expect(given.map(({ answer }) => answer)).toEqual([8, 2]);
  const moved = xenosGuestState({ boolConstants: bytesOf([8]), fetchConstants: bytesOf([0x7003, 0x900 | 2]) });
  for (const { query, answer } of program.dependencies) {
    if (typeof query !== "string") expect(evaluateOrigin(query, moved)).toBe(answer);
  }
});

it("guards a product only where a zero factor can show", () => {
  expect(count(lift(vertex("mul r1.x, c0, c1")), Op.Mul0)).toBe(1);
  expect(count(lift(vertex("dp3 r1.x, c0, c1")), Op.Mad0)).toBe(3);
  expect(count(lift(vertex("dp3 r1.x, c0, c0")), Op.Mad0)).toBe(0);
});

it("gives each set of filter overrides a sampler of its own", () => {
  const fetch = (lane: string, options: string): string => `tfetch2D r1.${lane}, r0.xy, tf2${options}`;
  const slots = [fetch("x", ""), fetch("_y", ", OffsetX=1"), fetch("__z", ", MagFilter=linear")];
  const { images } = lift(vertex(slots.join("\n"))).uses;
  const state = xenosGuestState({ fetchConstants: bytesOf([]) });
  expect(images.map(({ elements }) => evaluateOrigin(elements[0].sampler?.[4] ?? -1, state))).toEqual([0, 1 << 19]);
});

it("writes the point size, and the edge flag where it is asked to", () => {
  const { outputSlots } = lift(vertex("max oPts.xy, c0, c0"), { edgeFlagLocation: 16 }).uses;
  expect(outputSlots.slice(4)).toEqual([Slot.PointSize, Slot.Generic + 4 * 16]);
});

it.each([
  [vertex("max oDepth.x, r0, r0"), "at 0x18 `max oDepth.x___, r0, r0`: this stage has no export 61"],
  [vertex("getGradients r1, r0.xy, tf0"), "only pixels have gradients"],
  [vertex("vfetch_full r1, r0.x, vf0"), "this fetch has no format yet"],
  [vertex(".alu 0xa4000000, 0x0, 0xe2000000"), "scalar opcode 41 is not defined"],
  ["again: call again\nexece", "at 0x0 `call L0`: calls nest more than 4 deep"],
  ["top: endloop i0, top\nexece", "no loop is open"],
])("refuses %j", (text, message) => {
  expect(() => lift(text)).toThrow(message);
});

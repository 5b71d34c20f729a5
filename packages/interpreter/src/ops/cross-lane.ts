import type { Value } from "@shaderlift/ir";
import { Axis, Detail, Mask, Op } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Step, Wave } from "../machine/wave.ts";

type CrossLaneOp = Op.Ballot | Op.InverseBallot | Op.Any | Op.Shuffle | Op.ReadFirst | Op.QuadShuffle | Op.Derivative;

/** A step that gives each active lane its own word. */
export function perLane(to: number, compute: (wave: Wave, lane: number) => number): Step {
  return (wave) => {
    const { words, lanes, count } = wave;
    for (let index = 0; index < count; index++) words[to + lanes[index]] = compute(wave, lanes[index]);
  };
}

/** A step that gives all lanes one word. */
export function perWave(to: number, compute: (wave: Wave) => number): Step {
  return (wave) => {
    const { words, lanes, count } = wave;
    const word = compute(wave);
    for (let index = 0; index < count; index++) words[to + lanes[index]] = word;
  };
}

function ballot({ words, lanes, count }: Wave, condition: number, half: number): number {
  let bits = 0;
  for (let index = 0; index < count; index++) {
    const lane = lanes[index];
    if (lane >> 5 === half && words[condition + lane]) bits |= 1 << lane;
  }
  return bits;
}

export function crossLaneStep({ program, layout, width }: Machine, value: Value, op: CrossLaneOp): Step {
  const to = layout.at[value];
  const a = layout.at[program.a(value)];
  const b = layout.at[program.b(value)];
  switch (op) {
    case Op.Ballot: {
      const half = program.immediate(value);
      return perWave(to, (wave) => ballot(wave, a, half));
    }
    case Op.Any:
      return perWave(to, (wave) => (ballot(wave, a, 0) || ballot(wave, a, 1) ? 1 : 0));
    case Op.ReadFirst:
      return perWave(to, ({ words, lanes }) => words[a + lanes[0]]);
    case Op.InverseBallot:
      return perLane(to, ({ words, firstLane }, lane) => {
        const bit = firstLane + lane;
        return (words[(bit < 32 ? a : b) + lane] >>> bit) & 1;
      });
    case Op.Shuffle:
      return perLane(to, ({ words }, lane) => words[a + (words[b + lane] & (width - 1))]);
    case Op.QuadShuffle:
      return perLane(to, ({ words }, lane) => words[a + (((lane & ~3) | (words[b + lane] & 3)) & (width - 1))]);
    case Op.Derivative: {
      const form = program.form(value);
      const across = (form & Mask.Axis) === Axis.X ? 1 : 2;
      const first = (form & Mask.Detail) === Detail.Fine ? ~across : ~3;
      return ({ floats, lanes, count }) => {
        for (let index = 0; index < count; index++) {
          const from = a + (lanes[index] & first);
          floats[to + lanes[index]] = floats[from + across] - floats[from];
        }
      };
    }
  }
}

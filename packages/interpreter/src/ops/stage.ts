import { NONE, type Value } from "@shaderlift/ir";
import { Mask, Op, Sampling, Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Step, Wave } from "../machine/wave.ts";
import { perLane } from "./cross-lane.ts";

type StageOp = Op.Input | Op.Interpolate | Op.Output | Op.ReadOutput | Op.EmitVertex | Op.EndPrimitive;

function eachLane(act: (wave: Wave, lane: number) => void): Step {
  return (wave) => {
    for (let index = 0; index < wave.count; index++) act(wave, wave.lanes[index]);
  };
}

export function stageStep({ program, layout }: Machine, value: Value, op: StageOp): Step {
  const to = layout.at[value];
  const a = layout.at[program.a(value)];
  const b = layout.at[program.b(value)];
  const immediate = program.immediate(value);
  switch (op) {
    case Op.Input:
      if (immediate === Slot.LaneIndex) return perLane(to, (wave, lane) => wave.firstLane + lane);
      return perLane(to, ({ io, words }, lane) => io.input(lane, immediate, words[a + lane]));
    case Op.Interpolate: {
      // With one sample to a pixel, both that sample and the centroid lie at the centre.
      const offset = (program.form(value) & Mask.Sampling) === Sampling.Offset;
      const [x, y] = offset ? [a, b] : [layout.at[NONE], layout.at[NONE]];
      return perLane(
        to,
        ({ io, floats }, lane) => io.interpolate?.(lane, immediate, floats[x + lane], floats[y + lane]) ?? 0,
      );
    }
    case Op.Output:
      return eachLane(({ io, words }, lane) => io.output?.(lane, immediate, words[a + lane]));
    case Op.ReadOutput: {
      const own = program.a(value) === NONE;
      return perLane(
        to,
        ({ io, words }, lane) => io.readOutput?.(lane, immediate, own ? undefined : words[a + lane]) ?? 0,
      );
    }
    case Op.EmitVertex:
      return eachLane(({ io }, lane) => io.emitVertex?.(lane, immediate));
    case Op.EndPrimitive:
      return eachLane(({ io }, lane) => io.endPrimitive?.(lane, immediate));
  }
}

/** A quad of nothing but helpers ends, as it does on a GPU: a loop that only a discard leaves must not spin. */
export const demoteStep: Step = (wave) => {
  const { helpers, lanes, count } = wave;
  for (let index = 0; index < count; index++) helpers[lanes[index]] = 1;
  wave.parkActive(wave.position);
  for (let quad = 0; quad < helpers.length; quad += 4) {
    if (!(helpers[quad] & helpers[quad + 1] & helpers[quad + 2] & helpers[quad + 3])) continue;
    for (let lane = quad; lane < quad + 4; lane++) wave.end(lane);
  }
  wave.resume();
};

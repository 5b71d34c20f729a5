import type { Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import type { Step } from "../machine/wave.ts";
import { arithmeticStep, copyStep } from "./arithmetic.ts";
import {
  barrierStep,
  breakStep,
  endArmStep,
  endLoopStep,
  ifStep,
  loopStep,
  type Nesting,
  returnStep,
  switchStep,
} from "./control.ts";
import { crossLaneStep } from "./cross-lane.ts";
import { imageStep } from "./image.ts";
import { atomicStep, bufferSizeStep, loadStep, storeStep } from "./memory.ts";
import { demoteStep, stageStep } from "./stage.ts";

const nothing: Step = () => {};

/** Prepares one instruction. Call it for each in order. */
export function stepFor(machine: Machine, value: Value, nesting: Nesting): Step {
  const { program, layout } = machine;
  if (value < program.start) return nothing;
  if (value === program.end) return returnStep;
  const op = program.op(value);
  switch (op) {
    // Edges write the phis, and memory is always in order.
    case Op.Phi:
    case Op.Fence:
      return nothing;
    case Op.Extract:
      return copyStep(layout.at[value], layout.at[program.a(value)] + program.immediate(value) * layout.stride);
    case Op.If:
      return ifStep(machine, value, nesting);
    case Op.Switch:
      return switchStep(machine, value, nesting);
    case Op.Else:
    case Op.EndIf:
    case Op.Case:
    case Op.EndSwitch:
      return endArmStep(machine, value, nesting);
    case Op.Loop:
      return loopStep(machine, value, nesting);
    case Op.Break:
      return breakStep(machine, value, nesting);
    case Op.EndLoop:
      return endLoopStep(machine, value, nesting);
    case Op.Return:
      return returnStep;
    case Op.Barrier:
      return barrierStep(program.form(value)) ?? nothing;
    case Op.LoadConstant:
    case Op.Load:
      return loadStep(machine, value);
    case Op.BufferSize:
      return bufferSizeStep(machine, value);
    case Op.Store:
      return storeStep(machine, value);
    case Op.Atomic:
      return atomicStep(machine, value);
    case Op.Ballot:
    case Op.InverseBallot:
    case Op.Any:
    case Op.Shuffle:
    case Op.ReadFirst:
    case Op.QuadShuffle:
    case Op.Derivative:
      return crossLaneStep(machine, value, op);
    case Op.Input:
    case Op.Interpolate:
    case Op.Output:
    case Op.ReadOutput:
    case Op.EmitVertex:
    case Op.EndPrimitive:
      return stageStep(machine, value, op);
    case Op.Demote:
      return demoteStep;
    case Op.Sample:
    case Op.Gather:
    case Op.Fetch:
    case Op.ImageLoad:
    case Op.ImageStore:
    case Op.ImageAtomic:
    case Op.ImageSize:
    case Op.ImageLevels:
    case Op.ImageSamples:
    case Op.ImageLod:
      return imageStep(machine, value);
    default:
      return arithmeticStep(machine, value);
  }
}

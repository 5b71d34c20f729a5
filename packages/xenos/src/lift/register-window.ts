import type { Builder } from "@shaderlift/ir";
import { Sign } from "@shaderlift/ir/opcodes";
import { ControlField } from "../isa/fields.ts";
import { Instruction } from "../isa/instruction.ts";
import { ControlOp, REGISTER_COUNT } from "../isa/opcodes.ts";
import { type Constants, LoopByte } from "./constants.ts";
import type { Survey } from "./survey.ts";

/** A run of registers, which may wrap around. Its size is zero or a power of two. */
export interface RegisterWindow {
  readonly first: number;
  readonly size: number;
}

const NO_REGISTERS: RegisterWindow = { first: 0, size: 0 };
const ALL_REGISTERS: RegisterWindow = { first: 0, size: REGISTER_COUNT };

/** Holds every register that aL may lead to. Only known loop constants can narrow that. */
export function relativeWindow(b: Builder, code: Uint8Array, survey: Survey, constants: Constants): RegisterWindow {
  if (!survey.hasLoops || survey.highestRelative < 0) return NO_REGISTERS;
  const control = new Instruction();
  const counts = [1];
  const starts: number[] = [];
  const steps = [0];
  const add = (list: number[], field: LoopByte, sign = Sign.Unsigned): void => {
    const value = constants.loopField(control.get(ControlField.LoopConstant), field, sign);
    list.push(b.isConstant(value) ? b.word(value) : Number.NaN);
  };
  for (let index = 0; index < survey.controlCount; index++) {
    const op: ControlOp = control.loadControl(code, index).get(ControlField.Opcode);
    // Any endloop may close any loop.
    if (op === ControlOp.EndLoop) add(steps, LoopByte.Step, Sign.Signed);
    if (op !== ControlOp.Loop || control.has(ControlField.Repeat)) continue;
    add(counts, LoopByte.Count);
    add(starts, LoopByte.Start);
  }
  if (starts.length === 0) return NO_REGISTERS;
  const turns = Math.max(...counts) - 1;
  const first = survey.lowestRelative + Math.min(...starts) + turns * Math.min(...steps);
  const last = survey.highestRelative + Math.max(...starts) + turns * Math.max(...steps);
  return last - first < REGISTER_COUNT ? { first, size: 1 << (32 - Math.clz32(last - first)) } : ALL_REGISTERS;
}

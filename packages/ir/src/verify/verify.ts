import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { irLines } from "../text/print.ts";
import { instructionFault, shaderFault } from "./rules.ts";
import { Structure } from "./structure.ts";

/** A broken rule of the IR. */
export interface Fault {
  /** The instruction at fault, or `NONE` for the shader's description. */
  readonly value: Value;
  readonly reason: string;
}

/** Every instruction that breaks the IR's contract, with the first rule that it breaks. */
export function findFaults(program: Program): Fault[] {
  const faults: Fault[] = [];
  const report = (value: Value, reason: string | undefined): void => {
    if (reason) faults.push({ value, reason });
  };
  report(NONE, shaderFault(program.info));
  const structure = new Structure(program, report);
  for (let value = program.start; value < program.end; value++) {
    structure.visit(value);
    report(value, instructionFault(program, value));
  }
  return faults;
}

/** Throws if a frontend or a pass has built something that breaks the IR's contract. */
export function verify(program: Program): void {
  const faults = findFaults(program);
  if (faults.length === 0) return;
  const texts = new Map(irLines(program).map(({ value, text }) => [value, text.trim()]));
  const lines = faults.slice(0, 20).map(({ value, reason }) => (value ? `${texts.get(value)}: ${reason}` : reason));
  throw new Error(`invalid IR:\n${lines.join("\n")}`);
}

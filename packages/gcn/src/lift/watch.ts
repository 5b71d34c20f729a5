// What a builder that watches registers needs. A debugger shows the whole wave, so such a lift is never for one lane.
import type { Variable } from "@shaderlift/ir";
import { Operand } from "../isa/index.ts";
import type { Machine } from "./machine.ts";
import { Scalar } from "./wave/scalars.ts";
import { VECTOR_COUNT } from "./wave/vectors.ts";

function scalarName(register: Operand): string {
  if (register === Operand.M0) return "m0";
  if (register >> 1 === Operand.Vcc >> 1) return register & 1 ? "vcc_hi" : "vcc_lo";
  return `s${register}`;
}

export function nameRegisters({ b, vectors, scalars }: Machine): void {
  b.nameRegisters(vectors.variables, VECTOR_COUNT, (register) => `v${register}`);
  b.nameRegisters(scalars.variables, Operand.Exec, scalarName);
  b.nameRegisters((scalars.variables + Scalar.Exec) as Variable, 2, (index) => (index === 0 ? "exec" : "scc"));
}

/** Builds what is otherwise put off until it is read. */
export function settleRegisters({ vectors, scalars }: Machine): void {
  vectors.merge();
  scalars.endBlock();
}

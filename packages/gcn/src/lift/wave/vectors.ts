// The vector registers. A write leaves an inactive lane's value alone, which takes a select. That select is built only
// for the last write before EXEC changes, and a read looks through it when EXEC decides it.
import { type Builder, NONE, type Value, type Variable } from "@shaderlift/ir";
import { impliedBy } from "@shaderlift/ir/frontend";
import { Op } from "@shaderlift/ir/opcodes";
import { refuse } from "../refuse.ts";

export const VECTOR_COUNT = 256;
const MAX_PEELED = 8;

/** What active lanes have written to each register since EXEC last changed. Only one shader is translated at a time. */
const recent = new Int32Array(VECTOR_COUNT);
/** Which registers those are. */
const written = new Uint8Array(VECTOR_COUNT);

export class Vectors {
  /** Those of the lane for which an instruction is being translated. */
  variables: Variable;
  /** This lane's bit of EXEC. */
  exec: Value;
  private writtenCount = 0;

  constructor(private readonly b: Builder) {
    recent.fill(NONE);
    this.variables = b.variable(b.zero, VECTOR_COUNT);
    this.exec = b.true;
  }

  /** A register as an active lane sees it. */
  get(register: number): Value {
    const { b, exec } = this;
    if (register >= VECTOR_COUNT) refuse("an operand runs past the last VGPR");
    if (exec === b.true) return b.read((this.variables + register) as Variable);
    if (recent[register] !== NONE) return recent[register] as Value;
    let value = b.read((this.variables + register) as Variable);
    for (let depth = 0; depth < MAX_PEELED && b.op(value) === Op.Select; depth++) {
      const chosen = impliedBy(b, exec, b.a(value));
      if (chosen === undefined) break;
      value = chosen ? b.b(value) : b.c(value);
    }
    return value;
  }

  set(register: number, value: Value): void {
    if (register >= VECTOR_COUNT) refuse("the result runs past the last VGPR");
    if (this.exec === this.b.true) this.b.write((this.variables + register) as Variable, value);
    else {
      if (recent[register] === NONE) written[this.writtenCount++] = register;
      recent[register] = value;
    }
  }

  /** A register in any lane, as other lanes see it. */
  whole(register: number): Value {
    if (register >= VECTOR_COUNT) refuse("an operand runs past the last VGPR");
    const old = this.b.read((this.variables + register) as Variable);
    return recent[register] === NONE ? old : this.b.select(this.exec, recent[register] as Value, old);
  }

  setWhole(register: number, value: Value): void {
    this.merge();
    this.b.write((this.variables + register) as Variable, value);
  }

  /** Brings every variable up to date. */
  merge(): void {
    const { b } = this;
    for (let index = 0; index < this.writtenCount; index++) {
      const register = written[index];
      b.write((this.variables + register) as Variable, this.whole(register));
      recent[register] = NONE;
    }
    this.writtenCount = 0;
  }
}

// The MODE register, which says how floats behave.
import { Denormals, Rounding, Type } from "@shaderlift/ir/opcodes";
import { refuse } from "./refuse.ts";

export enum ModeBit {
  /** Clamping turns NaN into zero. */
  Dx10Clamp = 0x100,
  Ieee = 0x200,
  /** Vector instructions are skipped. */
  Vskip = 0x1000_0000,
}

const ROUNDINGS = [Rounding.Nearest, Rounding.Up, Rounding.Down, Rounding.Zero];

export class Mode {
  /** A `Rounding` joined with a `Denormals`. Halves behave as doubles do. */
  readonly single: number;
  readonly double: number;

  constructor(readonly bits: number) {
    this.single = floatMode(bits);
    this.double = floatMode(bits >> 2);
  }

  of(type: Type): number {
    return type === Type.F32 ? this.single : this.double;
  }
}

export function modeAtEntry(rsrc1: number): Mode {
  return new Mode(
    ((rsrc1 >> 12) & 0xff) | (rsrc1 & (1 << 21) ? ModeBit.Dx10Clamp : 0) | (rsrc1 & (1 << 23) ? ModeBit.Ieee : 0),
  );
}

function floatMode(bits: number): number {
  const denormals = (bits >> 4) & 3;
  if (denormals === 1 || denormals === 2) refuse("the float mode flushes denormals on only one side of an operation");
  return ROUNDINGS[bits & 3] | (denormals === 0 ? Denormals.Flush : Denormals.Keep);
}

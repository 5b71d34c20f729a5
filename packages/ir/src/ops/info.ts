import type { Type } from "../opcodes.ts";
import type { Semantics } from "./bits.ts";

/** What an op does besides giving a result, and so what may be done to it. */
export enum Effect {
  /** The result depends on the operands and the invocation alone. It may be shared, moved or run needlessly. */
  Pure,
  /** It stays where it is, and goes when unused. */
  Reads,
  /** Like `Reads`, and the result depends on which lanes run it together. */
  CrossLane,
  /** It always stays. */
  Writes,
  /** It opens, divides or closes a construct. */
  Marker,
}

/** The type that an op reads an operand as. */
export enum Operand {
  /** The result's type. */
  Own,
  /** The form's source type. */
  Source,
  Bool,
  I32,
  I64,
  F32,
  Tuple,
  /** 64 bits in the global and device spaces, else 32. */
  Address,
}

export type ModeName =
  | "rounding"
  | "denormals"
  | "compare"
  | "sign"
  | "space"
  | "coherence"
  | "storeSize"
  | "atomicOp"
  | "scope"
  | "axis"
  | "detail"
  | "sampling"
  | "channel"
  | "residency";

/** The declaration of an op. */
export interface OpInfo {
  readonly name: string;
  /** The types that its result may have. */
  readonly types: readonly Type[];
  /** The source types that it may have. Without this, the source type is the result's. */
  readonly sources?: readonly Type[];
  readonly operands: readonly Operand[];
  /** Operands from this position on may be `NONE`. */
  readonly optionalFrom?: number;
  /** It takes a list in place of `operands`: a value per edge, plain numbers, or values by `ImageOperand`. */
  readonly list?: "edges" | "literals" | "image";
  /** What its immediate is. `memory` is a buffer in the buffer space, and a byte offset in global and device. */
  readonly immediate?: "index" | "buffer" | "memory" | "image" | "input" | "output";
  readonly modes: readonly ModeName[];
  readonly effect: Effect;
  /** Its first two operands may change places. */
  readonly commutative?: boolean;
  /** It only moves bits, so it is typed as a float or an integer to suit the instructions around it. */
  readonly flexible?: boolean;
  /** Hosts compute it to their own precision, as guests do. `semantics` gives the nearest result. */
  readonly approximate?: boolean;
  readonly semantics?: Semantics;
}

import type { Op } from "../opcodes.ts";
import { Effect } from "../ops/info.ts";
import { OPS } from "../ops/table.ts";

/** The op table's facts as bits, for the loops that visit every instruction. */
export enum Trait {
  Impure = 1,
  Writes = 2,
  Marker = 4,
  Commutative = 8,
  Flexible = 16,
  Foldable = 32,
  List = 64,
  /** Its immediate may name a resource or a slot. */
  Interface = 128,
}

/** What the immediate of an op with `Trait.Interface` names. */
export enum Names {
  /** A buffer, in the buffer space. */
  Memory,
  Image,
  Input,
  Output,
}

const NAMES: Readonly<Record<string, Names>> = { image: Names.Image, input: Names.Input, output: Names.Output };

export const IMMEDIATES = new Uint8Array(256);
export const TRAITS = new Uint8Array(256);

for (const [op, info] of Object.entries(OPS)) {
  IMMEDIATES[Number(op)] = NAMES[info.immediate ?? ""] ?? Names.Memory;
  TRAITS[Number(op) as Op] =
    (info.effect === Effect.Pure ? 0 : Trait.Impure) |
    (info.effect === Effect.Writes ? Trait.Writes : 0) |
    (info.effect === Effect.Marker ? Trait.Marker : 0) |
    (info.commutative ? Trait.Commutative : 0) |
    (info.flexible ? Trait.Flexible : 0) |
    (info.semantics ? Trait.Foldable : 0) |
    (info.list ? Trait.List : 0) |
    (info.immediate && info.immediate !== "index" ? Trait.Interface : 0);
}

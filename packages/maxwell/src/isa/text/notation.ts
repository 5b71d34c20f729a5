import { type Encoding, guardOf } from "../encoding.ts";
import type { Syntax } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";

/** How an encoding is written. */
export interface Notation {
  /** The guard, the mnemonic and the modifiers. */
  readonly head: Syntax;
  readonly operands: readonly Syntax[];
}

const notations = new Map<Encoding, Notation>();

export function nameOf({ mnemonic }: Encoding): string {
  return mnemonic === Mnemonic.VOTE_VTG ? "VOTE.VTG" : Mnemonic[mnemonic];
}

export function notationOf(encoding: Encoding): Notation {
  let notation = notations.get(encoding);
  if (notation === undefined) {
    const [modifiers, ...operands] = encoding.describe(encoding.form);
    notation = { head: [guardOf(encoding), nameOf(encoding), modifiers], operands };
    notations.set(encoding, notation);
  }
  return notation;
}

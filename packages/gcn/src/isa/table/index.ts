import { type Definition, INVALID } from "../definition.ts";
import { Encoding, Vop3Base } from "../fields.ts";
import { Trait } from "../opcode.ts";
import { ds } from "./data-share.ts";
import { flat, mimg, mtbuf, mubuf } from "./memory.ts";
import { smrd, sop1, sop2, sopc, sopk, sopp } from "./scalar.ts";
import { exp, vintrp, vop1, vop2, vop3, vop3p, vopc } from "./vector.ts";

/** By `Encoding`. Each part is expanded when code first uses it. */
const PARTS = [
  sop2,
  sopk,
  sop1,
  sopc,
  sopp,
  smrd,
  vop2,
  vop1,
  vopc,
  vop3,
  vop3p,
  vintrp,
  ds,
  mubuf,
  mtbuf,
  flat,
  mimg,
  exp,
];

const expanded: (readonly Definition[] | undefined)[] = [];

function definitionsOf(encoding: Encoding): readonly Definition[] {
  expanded[encoding] ??= PARTS[encoding]();
  return expanded[encoding];
}

export const allDefinitions = (): Definition[] => PARTS.flatMap((_, encoding) => definitionsOf(encoding));

/** Whether an instruction of a short vector encoding can also be written in VOP3, which has no room for a literal. */
export const hasLongForm = ({ encoding, traits }: Definition): boolean =>
  encoding >= Encoding.Vop2 && encoding <= Encoding.Vopc && !(traits & (Trait.LiteralFactor | Trait.LiteralAddend));

export function vop3Base(encoding: Encoding): number {
  return encoding === Encoding.Vop2 ? Vop3Base.Vop2 : encoding === Encoding.Vop1 ? Vop3Base.Vop1 : Vop3Base.Vopc;
}

/** A search, which the cursor makes once for each operation that it meets. */
export function findDefinition(encoding: Encoding, number: number): Definition {
  const own = definitionsOf(encoding).find((definition) => definition.number === number);
  if (own || encoding !== Encoding.Vop3) return own ?? INVALID;
  const short = number < Vop3Base.Vop2 ? Encoding.Vopc : number < Vop3Base.Vop1 ? Encoding.Vop2 : Encoding.Vop1;
  const promoted = findDefinition(short, number - vop3Base(short));
  return hasLongForm(promoted) ? promoted : INVALID;
}

// Modifiers that many instruction families share. Numbers are bit positions.

import { Field } from "../fields.ts";
import { bits, choice, flag, type Syntax, suffix } from "../grammar.ts";

export const INTEGER_COMPARES = "F LT EQ LE GT NE GE T";
export const FLOAT_COMPARES = "F LT EQ LE GT NE GE NUM NAN LTU EQU LEU GTU NEU GEU T";
export const CONDITIONS = `${FLOAT_COMPARES} OFF LO SFF LS HI SFT HS OFT CSM_TA CSM_TR CSM_MX FCSM_TA FCSM_TR FCSM_MX RLE RGT`;
export const LOAD_CACHES = "(CA) CG CI CV";
export const STORE_CACHES = "(WB) CG CS WT";
export const ACCESS_SIZES = "U8 S8 U16 S16 (32) 64 128";
export const REDUCTIONS = "ADD MIN MAX INC DEC AND OR XOR";
export const ATOMIC_TYPES = "(U32) S32 U64 F32.FTZ.RN F16x2.FTZ.RN S64";

/** The main choice of operation. */
export function mode(at: number, width: number, list: string): Syntax {
  return suffix(bits(Field.Mode, at, width), list);
}

export function ftz(at: number): Syntax {
  return flag(Field.Denormals, at, ".FTZ");
}

export function fmz(at: number): Syntax {
  return suffix(bits(Field.Denormals, at, 2), "_ FTZ FMZ");
}

export function rounding(at: number): Syntax {
  return suffix(bits(Field.Rounding, at, 2), "(RN) RM RP RZ");
}

export function sat(at: number): Syntax {
  return flag(Field.Saturate, at, ".SAT");
}

export function extended(at: number): Syntax {
  return flag(Field.Extended, at, ".X");
}

export function signed(at: number): Syntax {
  return suffix(bits(Field.Signed, at), "U32 (S32)");
}

export function wrap(at: number): Syntax {
  return suffix(bits(Field.Wrap, at), "(C) W");
}

export function boolFloat(at: number): Syntax {
  return suffix(bits(Field.BoolFloat, at), "(BM) BF");
}

export function floatCompare(at: number): Syntax {
  return suffix(bits(Field.Compare, at, 4), FLOAT_COMPARES);
}

export function integerCompare(at: number): Syntax {
  return suffix(bits(Field.Compare, at, 3), INTEGER_COMPARES);
}

export function combine(): Syntax {
  return suffix(bits(Field.Combine, 45, 2), "AND OR XOR");
}

/** .PO, which is both negation bits at once. */
export function plusOne(first: number, second: number): Syntax {
  return choice(bits(undefined, first), ["", flag(undefined, second, ".PO")]);
}

/** A texture instruction's hint to the scheduler, kept where others keep `.reuse`. */
export function phase(): Syntax {
  return suffix(bits(undefined, 81, 2), "_ T P INVALIDPHASE3");
}

export function cache(at: number, list: string): Syntax {
  return suffix(bits(Field.Cache, at, 2), list);
}

// Operands that many instruction families share. Numbers are bit positions.

import { Field, Form, PT, RZ } from "../fields.ts";
import { type Bits, bits, choice, type Format, flag, hint, type Syntax, type Value, value, when } from "../grammar.ts";

export function register(field: Field, at: number): Syntax {
  return value(bits(field, at, 8), "register");
}

/** A register that is left out when it is RZ. */
export function optionalRegister(field: Field, at: number): Syntax {
  return when(bits(field, at, 8), RZ, "", register(field, at));
}

export function predicate(field: Field, at: number): Syntax {
  return value(bits(field, at, 3), "predicate");
}

/** A predicate that is left out when it is PT. */
export function optionalPredicate(field: Field, at: number): Syntax {
  return when(bits(field, at, 3), PT, "", predicate(field, at));
}

/** The sparse fault predicate of memory and surface instructions, which is stored inverted so that 0 is PT. */
export function faultPredicate(at: number): Bits {
  return { field: Field.Pd, at, width: 3, flip: PT };
}

export function unsigned(field: Field | undefined, at: number, width: number): Syntax {
  return value(bits(field, at, width), "unsigned");
}

/** A number that is left out when it is `usual`. */
export function optionalUnsigned(field: Field | undefined, at: number, width: number, usual = 0): Syntax {
  return when(bits(field, at, width), usual, "", unsigned(field, at, width));
}

/** The destination, with the position of its .CC bit if it has one. */
export function rd(setCC?: number): Syntax {
  return [register(Field.Rd, 0), setCC === undefined ? "" : flag(Field.SetCC, setCC, ".CC")];
}

export function pd(): Syntax {
  return predicate(Field.Pd, 3);
}

export function pd2(): Syntax {
  return predicate(Field.Pd2, 0);
}

export function pc(at = 39): Syntax {
  return [flag(Field.NotPc, at + 3, "!"), predicate(Field.Pc, at)];
}

/** What can be done to a source operand on its way in. */
export interface SourceOptions {
  readonly neg?: number;
  /** The other negation bit, which together with `neg` means .PO. */
  readonly unless?: number;
  readonly abs?: number;
  readonly invert?: number;
  /** The suffix that picks a part of the operand. */
  readonly select?: Syntax;
  /** How the immediate form is written, if not as a signed 20-bit integer. */
  readonly immediate?: Syntax;
  /** nvdisasm puts a space between the brackets of some constant operands. */
  readonly gap?: Syntax;
  /** Where `.reuse` is not the usual bit: adders, for one, take B through the port of C. */
  readonly reuse?: Syntax;
}

interface SourceFields {
  readonly neg: Field;
  readonly abs?: Field;
  readonly invert?: Field;
}

const A: SourceFields = { neg: Field.NegA, abs: Field.AbsA, invert: Field.InvertA };
const B: SourceFields = { neg: Field.NegB, abs: Field.AbsB, invert: Field.InvertB };
const C: SourceFields = { neg: Field.NegC };

function mark(field: Field | undefined, at: number | undefined, text: string): Syntax {
  return at === undefined ? "" : flag(field, at, text);
}

export function negation(field: Field, { neg, unless }: SourceOptions, text: string): Syntax {
  if (neg === undefined || unless === undefined) return mark(field, neg, text);
  return choice(bits(field, neg), ["", choice(hint(unless), [text, ""])]);
}

function decorated(fields: SourceFields, operand: Syntax, options: SourceOptions): Syntax {
  const bar = mark(fields.abs, options.abs, "|");
  const invert = mark(fields.invert, options.invert, "~");
  return [negation(fields.neg, options, "-"), invert, bar, operand, options.select ?? "", bar];
}

/** The scheduling word's hint to keep source 0, 1 or 2 in the operand cache. */
export function reuse(source: number): Syntax {
  return flag(undefined, 81 + source, ".reuse");
}

function constant({ gap = "" }: SourceOptions): Syntax {
  const offset = value({ field: Field.ConstantOffset, at: 20, width: 14, scale: 2 }, "signed");
  return ["c[", unsigned(Field.Bank, 34, 5), "]", gap, "[", offset, "]"];
}

export function integer20(format: Format = "signed"): Value {
  return value({ field: Field.Immediate, at: 20, width: 19, top: 56, signed: true }, format);
}

/** The top 20 bits of a float. */
export function float20(format: Format): Syntax {
  return value({ field: Field.Immediate, at: 20, width: 19, top: 56, scale: 12 }, format);
}

export function immediate32(format: Format): Syntax {
  return value(bits(Field.Immediate, 20, 32), format);
}

export function a(options: SourceOptions = {}): Syntax {
  return [decorated(A, register(Field.Ra, 8), options), options.reuse ?? reuse(0)];
}

export function b(form: Form, options: SourceOptions = {}): Syntax {
  switch (form) {
    case Form.Register:
      return [decorated(B, register(Field.Rb, 20), options), options.reuse ?? reuse(1)];
    case Form.RegisterConstant:
      return [decorated(B, register(Field.Rb, 39), options), reuse(1)];
    case Form.Constant:
      return decorated(B, constant(options), options);
    case Form.Immediate:
      return [
        options.immediate ?? integer20(),
        negation(Field.NegB, options, ".NEG"),
        mark(Field.AbsB, options.abs, ".ABS"),
        mark(Field.InvertB, options.invert, ".INV"),
        options.select ?? "",
      ];
  }
}

export function c(form: Form, options: SourceOptions = {}): Syntax {
  if (form === Form.RegisterConstant) return decorated(C, constant(options), options);
  return [decorated(C, register(Field.Rc, 39), options), options.reuse ?? reuse(2)];
}

/** Operand C where a 32-bit immediate leaves it no room: it is the destination. */
export function cInDestination(options: SourceOptions): Syntax {
  return [decorated(C, register(Field.Rc, 0), options), reuse(2)];
}

export function offset(at: number, width: number, scale = 0): Bits {
  return { field: Field.Offset, at, width, signed: true, scale };
}

/** `Ra` plus an offset, without brackets. `alone` is how the offset is written when the register is RZ. */
export function indexed(by: Bits, alone: Syntax = when(by, 0, "RZ", value(by, "unsigned"))): Syntax {
  const sum = [register(Field.Ra, 8), when(by, 0, "", ["+", value(by, "signed")])];
  return when(bits(Field.Ra, 8, 8), RZ, alone, sum);
}

export function address(by: Bits): Syntax {
  return ["[", indexed(by), "]"];
}

export function bankOffset(): Bits {
  return { field: Field.ConstantOffset, at: 20, width: 16, signed: true };
}

/** The constant operand of LDC and of branches. */
export function inBank(index: Syntax): Syntax {
  return ["c[", unsigned(Field.Bank, 36, 5), "][", index, "]"];
}

// The notation of the instruction table. An encoding is described by how it is written, with each piece of text tied
// to the bits it stands for. The decoder takes the named bits and the reserved values from that description, the
// disassembler prints it and the assembler matches it.

import type { Field } from "./fields.ts";

/** A run of bits in an instruction. Positions from 64 up lie in its share of the scheduling word. */
export interface Bits {
  /** Absent where translation has no use for the bits. */
  readonly field?: Field | undefined;
  readonly at: number;
  readonly width: number;
  /** The position of one more, most significant, bit. */
  readonly top?: number;
  /** The field's value is sign-extended, */
  readonly signed?: boolean;
  /** then shifted left by this much, */
  readonly scale?: number;
  /** then has these of its low eight bits flipped. */
  readonly flip?: number;
}

export type Format =
  | "register"
  | "predicate"
  | "special"
  | "signed"
  | "unsigned"
  | "f16"
  | "f32"
  | "f64"
  | "relative"
  | "absolute"
  | "set";

/** Bits written as a number or a name. */
export interface Value {
  readonly kind: "value";
  readonly bits: Bits;
  readonly format: Format;
  /** Added to a register's number. */
  readonly plus?: number;
}

/** Bits that select what is written. An option that is null or missing is reserved. */
export interface Choice {
  readonly kind: "choice";
  readonly bits: Bits;
  /** If given, the first option is for this value and the second for all others. */
  readonly equals?: number | undefined;
  readonly options: readonly (Syntax | null)[];
}

/** A default that may be written but is never printed. */
export interface Unprinted {
  readonly kind: "unprinted";
  readonly text: string;
}

/** A field that the opcode itself fixes. */
export interface Implied {
  readonly kind: "implied";
  readonly field: Field;
  readonly value: number;
}

/** How many registers are written from `Rd` and `Rd2`, at most: by the value of `field`, or always `counts[0]`. */
export interface Writes {
  readonly kind: "writes";
  readonly field: Field | undefined;
  readonly counts: readonly number[];
}

export type Syntax = string | Value | Choice | Unprinted | Implied | Writes | readonly Syntax[];

export function isSequence(syntax: Syntax): syntax is readonly Syntax[] {
  return Array.isArray(syntax);
}

export function bits(field: Field | undefined, at: number, width = 1): Bits {
  return { field, at, width };
}

/** Bits that no translation depends on. */
export function hint(at: number, width = 1): Bits {
  return bits(undefined, at, width);
}

export function value(source: Bits, format: Format): Value {
  return { kind: "value", bits: source, format };
}

export function choice(source: Bits, options: readonly (Syntax | null)[]): Choice {
  return { kind: "choice", bits: source, equals: undefined, options };
}

/** `equals` is compared with the bits as they are stored. */
export function when(source: Bits, equals: number, then: Syntax | null, otherwise: Syntax | null): Choice {
  return { kind: "choice", bits: source, equals, options: [then, otherwise] };
}

/**
 * One word for each value of the bits, separated by spaces. `-` is a reserved value, `_` is written as nothing, and a
 * word in parentheses is a default that is not printed.
 */
export function words(source: Bits, list: string, prefix = ""): Choice {
  return choice(
    source,
    list.split(" ").map((word): Syntax | null => {
      if (word === "-") return null;
      if (word === "_") return "";
      return word.startsWith("(") ? unprinted(prefix + word.slice(1, -1)) : prefix + word;
    }),
  );
}

/** Like `words`, each after a dot. */
export function suffix(source: Bits, list: string): Choice {
  return words(source, list, ".");
}

/** Text that is there when a bit is set. */
export function flag(field: Field | undefined, at: number, text: string): Choice {
  return choice(bits(field, at), ["", text]);
}

export function unprinted(text: string): Unprinted {
  return { kind: "unprinted", text };
}

export function implied(field: Field, fixed: number): Implied {
  return { kind: "implied", field, value: fixed };
}

export function writes(count: number): Writes {
  return { kind: "writes", field: undefined, counts: [count] };
}

export function writesBy(field: Field, counts: readonly number[]): Writes {
  return { kind: "writes", field, counts };
}

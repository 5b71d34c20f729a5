import { Field, Form, PT } from "./fields.ts";
import { bits, choice, flag, type Syntax, value, when } from "./grammar.ts";
import type { Mnemonic } from "./mnemonics.ts";

/** What follows the mnemonic: the modifiers, then each operand. An operand written as nothing takes no comma. */
export type Description = readonly [modifiers: Syntax, ...operands: Syntax[]];

/** One form of one instruction. */
export interface Encoding {
  readonly mnemonic: Mnemonic;
  readonly form: Form;
  /** An instruction has this encoding if its top 16 bits, masked, equal `opcode`. */
  readonly opcode: number;
  readonly mask: number;
  readonly guarded: boolean;
  /** Where some modes have no guard, leaves it out of those. */
  readonly limitGuard?: (guard: Syntax) => Syntax;
  /** A function, so that a program pays only for the encodings that it meets. */
  readonly describe: (form: Form) => Description;
}

/** The opcode of each form that an instruction has. */
export interface Opcodes {
  readonly R?: number;
  readonly C?: number;
  /** With a 20-bit immediate, whose sign takes bit 56 out of the mask. */
  readonly I?: number;
  /** With an immediate of any other size. */
  readonly K?: number;
  readonly RC?: number;
}

const IMMEDIATE_SIGN = 0x0100;

/** A row of the table: the forms of an instruction that share a description. A lone opcode is the register form. */
export function row(
  mnemonic: Mnemonic,
  mask: number,
  opcodes: Opcodes | number,
  describe: Encoding["describe"],
): Encoding[] {
  const { R, C, I, K, RC }: Opcodes = typeof opcodes === "number" ? { R: opcodes } : opcodes;
  const encodings: Encoding[] = [];
  const add = (form: Form, opcode: number | undefined, formMask: number): void => {
    if (opcode !== undefined) encodings.push({ mnemonic, form, opcode, mask: formMask, guarded: true, describe });
  };
  add(Form.Register, R, mask);
  add(Form.Constant, C, mask);
  add(Form.Immediate, I, mask & ~IMMEDIATE_SIGN);
  add(Form.Immediate, K, mask);
  add(Form.RegisterConstant, RC, mask);
  return encodings;
}

/** A row for an instruction that cannot be predicated. */
export function unguardedRow(
  mnemonic: Mnemonic,
  mask: number,
  opcode: number,
  describe: Encoding["describe"],
): Encoding[] {
  return [{ mnemonic, form: Form.Register, opcode, mask, guarded: false, describe }];
}

/** What precedes the mnemonic. */
export function guardOf(encoding: Encoding): Syntax {
  if (!encoding.guarded) return "";
  const guard = bits(Field.Guard, 16, 3);
  const written = ["@", flag(Field.NotGuard, 19, "!"), value(guard, "predicate"), " "];
  const syntax = choice(bits(Field.NotGuard, 19), [when(guard, PT, "", written), written]);
  return encoding.limitGuard?.(syntax) ?? syntax;
}

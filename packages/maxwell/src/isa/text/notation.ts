// An encoding's description, laid out as a graph for the printer and the parser to walk. Each step leads to the rest of
// the instruction, so the options of a choice meet again after it.

import { type Encoding, guardOf } from "../encoding.ts";
import { isSequence, type Syntax } from "../grammar.ts";
import { Mnemonic } from "../mnemonics.ts";
import { type Spelling, spellingOf } from "./values.ts";
import { Span, Word } from "./word.ts";

export enum Kind {
  Literal,
  Unprinted,
  Value,
  Choice,
  /** After the guard, the mnemonic and the modifiers. */
  HeadEnd,
  Operand,
  OperandEnd,
  End,
}

type Details =
  | { readonly kind: Kind.Literal | Kind.Unprinted; readonly text: string; readonly upper: string }
  | { readonly kind: Kind.Value; readonly span: Span; readonly spelling: Spelling; readonly plus: number }
  | {
      readonly kind: Kind.Choice;
      readonly span: Span;
      /** As in `Choice`, or -1. */
      readonly equals: number;
      readonly options: readonly (Step | null)[];
      /** The bits that each option stands for. */
      readonly placed: readonly Word[];
    }
  | { readonly kind: Kind.Operand; readonly optional: boolean }
  | { readonly kind: Kind.HeadEnd | Kind.OperandEnd };

export type Step = ((Details & { readonly next: Step }) | { readonly kind: Kind.End }) & {
  /** Has the `initial` of every character that the rest of the text can start with. */
  readonly initials: number;
};

export type StepOf<K extends Kind> = Step & { readonly kind: K };

/** A character's bit in a set of them, which some share. 0 stands for the end of the text. */
export function initial(code: number): number {
  return 1 << code;
}

function initialsOf(characters: string): number {
  return characters.split("").reduce((set, character) => set | initial(character.charCodeAt(0)), 0);
}

/** All steps have the same properties in the same order, which keeps reading them fast. */
function step(details: Details | { kind: Kind.End }, initials: number, next?: Step): Step {
  const { kind, text, upper, span, spelling, plus, equals, options, placed, optional }: Record<string, unknown> =
    details;
  return { kind, initials, next, text, upper, span, spelling, plus, equals, options, placed, optional } as Step;
}

function literal(kind: Kind.Literal | Kind.Unprinted, text: string, next: Step): Step {
  const upper = text.toUpperCase();
  const own = initialsOf(text === "+" ? "+-" : upper.trim().charAt(0));
  return step({ kind, text, upper }, own === 0 || kind === Kind.Unprinted ? own | next.initials : own, next);
}

function link(syntax: Syntax, next: Step): Step {
  if (typeof syntax === "string") return syntax === "" ? next : literal(Kind.Literal, syntax, next);
  if (isSequence(syntax)) return syntax.reduceRight((rest: Step, part) => link(part, rest), next);
  switch (syntax.kind) {
    case "unprinted":
      return literal(Kind.Unprinted, syntax.text, next);
    case "value": {
      const spelling = spellingOf(syntax.format);
      const initials = spelling.initials === undefined ? -1 : initialsOf(spelling.initials);
      return step({ kind: Kind.Value, span: new Span(syntax.bits), spelling, plus: syntax.plus ?? 0 }, initials, next);
    }
    case "choice": {
      const span = new Span(syntax.bits);
      const options = syntax.options.map((option) => (option === null ? null : link(option, next)));
      const placed = options.map((_, index) => span.place(syntax.equals ?? index, new Word()));
      const initials = options.reduce((set, option) => set | (option?.initials ?? 0), 0);
      return step({ kind: Kind.Choice, span, equals: syntax.equals ?? -1, options, placed }, initials, next);
    }
    default:
      return next;
  }
}

function canBeEmpty(syntax: Syntax | null): boolean {
  if (syntax === null || typeof syntax === "string") return syntax === "";
  if (isSequence(syntax)) return syntax.every(canBeEmpty);
  return syntax.kind === "choice" ? syntax.options.some(canBeEmpty) : syntax.kind !== "value";
}

function linkOperand(next: Step, operand: Syntax): Step {
  const body = link(operand, step({ kind: Kind.OperandEnd }, next.initials, next));
  return step({ kind: Kind.Operand, optional: canBeEmpty(operand) }, body.initials | initialsOf(","), body);
}

export function nameOf({ mnemonic }: Encoding): string {
  return mnemonic === Mnemonic.VOTE_VTG ? "VOTE.VTG" : Mnemonic[mnemonic];
}

const notations = new Map<Encoding, Step>();

/** The first step of an encoding's text. */
export function notationOf(encoding: Encoding): Step {
  let notation = notations.get(encoding);
  if (notation === undefined) {
    const [modifiers, ...operands] = encoding.describe(encoding.form);
    const tail = operands.reduceRight(linkOperand, step({ kind: Kind.End }, initial(0)));
    const headEnd = step({ kind: Kind.HeadEnd }, tail.initials, tail);
    notation = link([guardOf(encoding), nameOf(encoding), modifiers], headEnd);
    notations.set(encoding, notation);
  }
  return notation;
}

// How each `Format` is printed and read.

import { hexDigits, LABEL_PATTERN } from "@shaderlift/ir/frontend";
import { PT, RZ } from "../fields.ts";
import type { Format } from "../grammar.ts";
import { SpecialRegister } from "../special-registers.ts";
import { FLOAT_PATTERN, type FloatName, parseFloatBits, printFloat } from "./floats.ts";
import type { Span } from "./word.ts";

/** Where an instruction is, for its branch target. */
export interface Site {
  readonly address: number;
  readonly labelAddress?: (name: string) => number | undefined;
}

interface Value {
  readonly span: Span;
  /** Added to a register's number. */
  readonly plus: number;
}

export interface Spelling {
  /** For error messages. */
  readonly expected: string;
  /** Sticky, and matched against upper-case text. */
  readonly pattern: RegExp;
  /** The characters that a match can start with, if they are few. */
  readonly initials: string | undefined;
  print(stored: number, value: Value, address: number): string;
  /** The bits to store for text that matched, or why there are none. */
  parse(text: string, value: Value, site: Site): number | string;
}

const INTEGER_PATTERN = "-?(?:0X[\\dA-F]+|\\d+)";

function token(pattern: string): RegExp {
  return new RegExp(`(?:${pattern})(?!\\w)`, "y");
}

function hex(number: number): string {
  return number < 0 ? `-0x${hexDigits(-number)}` : `0x${hexDigits(number)}`;
}

function integer(text: string): number {
  return text.startsWith("-") ? -Number(text.slice(1)) : Number(text);
}

function asUnsigned(stored: number, { step }: Span): number {
  return stored * step;
}

function asSigned(stored: number, span: Span): number {
  const { range } = span;
  return asUnsigned(stored >= range / 2 ? stored - range : stored, span);
}

/** A number fits if it is what would be printed, or if the field would hold the same 32 bits. */
function fit(number: number, span: Span, printed: (stored: number, span: Span) => number): number | string {
  const { step, range } = span;
  if (number < -(2 ** 31) || number >= 2 ** 32) return "the number does not fit in 32 bits";
  if (number % step !== 0) return `the number must be a multiple of ${step}`;
  const stored = ((number / step) & (range - 1)) >>> 0;
  const held = (span.signed ? asSigned : asUnsigned)(stored, span);
  if (printed(stored, span) === number || (held | 0) === (number | 0)) return stored;
  return `the number does not fit in ${span.width} ${span.signed ? "signed " : ""}bits`;
}

function integers(printed: (stored: number, span: Span) => number): Spelling {
  return {
    expected: "a number",
    pattern: token(INTEGER_PATTERN),
    initials: "-0123456789",
    print: (stored, { span }) => hex(printed(stored, span)),
    parse: (text, { span }) => fit(integer(text), span, printed),
  };
}

/** Hexadecimal text gives a float's bits; for an f64, its high word. */
function floats(format: FloatName): Spelling {
  return {
    expected: "a number",
    pattern: token(`0X[\\dA-F]+|${FLOAT_PATTERN}`),
    initials: "-+.0123456789IQS",
    print: (stored, { span }) => printFloat(asUnsigned(stored, span), format),
    parse(text, { span }) {
      const whole = text.startsWith("0X") ? Number(text) : parseFloatBits(text, format);
      const stored = whole === undefined ? undefined : fit(whole, span, asUnsigned);
      return typeof stored === "number" ? stored : `the number does not fit in ${span.width} bits of an ${format}`;
    },
  };
}

function targets(origin: (address: number) => number, printed: (stored: number, span: Span) => number): Spelling {
  return {
    expected: "an address or a label",
    // The listing of a cubin wraps its labels.
    pattern: token(`${INTEGER_PATTERN}|${LABEL_PATTERN}|\`\\(${LABEL_PATTERN}\\)`),
    initials: undefined,
    print: (stored, { span }, address) => hex(origin(address) + printed(stored, span)),
    parse(text, { span }, site) {
      const name = text.replace(/[`()]/g, "").toLowerCase();
      const target = /^[-\d]/.test(text) ? integer(text) : site.labelAddress?.(name);
      return target === undefined ? `label ${name} is not defined` : fit(target - origin(site.address), span, printed);
    },
  };
}

function specialName(number: number): string {
  if (!(number in SpecialRegister)) return `SR${number}`;
  const prefix = number === SpecialRegister.SHADER_TYPE ? "SM_" : "SR_";
  return prefix + SpecialRegister[number].replace(/(?<=ID)_(?=[XYZ]$)/, ".");
}

let specialNumbers: Map<string, number> | undefined;

function specialNumber(text: string): number | undefined {
  specialNumbers ??= new Map(Array.from({ length: 256 }, (_, number) => [specialName(number).toUpperCase(), number]));
  return specialNumbers.get(text);
}

const SCOREBOARDS = [5, 4, 3, 2, 1, 0];

function makeSpellings(): Record<Format, Spelling> {
  return {
    register: {
      expected: "a register",
      pattern: token("R(?:Z|\\d+)"),
      initials: "R",
      print: (stored, { plus }) => (stored === RZ ? "RZ" : `R${stored + plus}`),
      parse(text, { plus }) {
        const number = text === "RZ" ? RZ : Number(text.slice(1));
        if (number >= RZ && text !== "RZ") return `the last register is R${RZ - 1}`;
        return number < plus ? "this register must follow the one before" : number - plus;
      },
    },
    predicate: {
      expected: "a predicate",
      pattern: token("P[0-6T]"),
      initials: "P",
      print: (stored, { span: { flip } }) => ((stored ^ flip) === PT ? "PT" : `P${stored ^ flip}`),
      parse: (text, { span: { flip } }) => (text === "PT" ? PT : Number(text[1])) ^ flip,
    },
    special: {
      expected: "a special register",
      pattern: token("S[RM][\\w.]+"),
      initials: "S",
      print: specialName,
      parse: (text) => specialNumber(text) ?? `there is no special register ${text}`,
    },
    signed: integers(asSigned),
    unsigned: integers(asUnsigned),
    f16: floats("f16"),
    f32: floats("f32"),
    f64: floats("f64"),
    relative: targets((address) => address + 8, asSigned),
    absolute: targets(() => 0, asUnsigned),
    set: {
      expected: "scoreboards in braces",
      pattern: token("\\{\\s*[0-5](?:\\s*,\\s*[0-5])*\\s*\\}"),
      initials: "{",
      print: (stored) => `{${SCOREBOARDS.filter((board) => stored & (1 << board)).join(",")}}`,
      parse: (text) => SCOREBOARDS.reduce((set, board) => (text.includes(`${board}`) ? set | (1 << board) : set), 0),
    },
  };
}

let spellings: Record<Format, Spelling> | undefined;

export function spellingOf(format: Format): Spelling {
  spellings ??= makeSpellings();
  return spellings[format];
}

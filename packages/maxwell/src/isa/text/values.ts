// How each `Format` is printed and read.

import { LABEL_PATTERN } from "@shaderlift/ir";
import { PT, RZ } from "../fields.ts";
import type { Bits, Format, Value } from "../grammar.ts";
import { SpecialRegister } from "../special-registers.ts";
import { FLOAT_PATTERN, type FloatName, parseFloatBits, printFloat } from "./floats.ts";
import { widthOf } from "./word.ts";

/** Where an instruction is, for its branch target. */
export interface Site {
  readonly address: number;
  readonly labelAddress?: (name: string) => number | undefined;
}

interface Spelling {
  /** For error messages. */
  readonly expected: string;
  /** Sticky, and matched against upper-case text. */
  readonly pattern: RegExp;
  print(stored: number, value: Value, site: Site): string;
  /** The bits to store for text that matched, or why there are none. */
  parse(text: string, value: Value, site: Site): number | string;
}

const INTEGER_PATTERN = "-?(?:0X[\\dA-F]+|\\d+)";

function token(pattern: string): RegExp {
  return new RegExp(`(?:${pattern})(?!\\w)`, "y");
}

function hex(number: number): string {
  return `${number < 0 ? "-" : ""}0x${Math.abs(number).toString(16)}`;
}

function integer(text: string): number {
  return text.startsWith("-") ? -Number(text.slice(1)) : Number(text);
}

function asUnsigned(stored: number, { scale = 0 }: Bits): number {
  return stored * 2 ** scale;
}

function asSigned(stored: number, bits: Bits): number {
  const range = 2 ** widthOf(bits);
  return asUnsigned(stored >= range / 2 ? stored - range : stored, bits);
}

/** A number fits if it is what would be printed, or if the field would hold the same 32 bits. */
function fit(number: number, bits: Bits, printed: (stored: number, bits: Bits) => number): number | string {
  const step = asUnsigned(1, bits);
  if (number < -(2 ** 31) || number >= 2 ** 32) return "the number does not fit in 32 bits";
  if (number % step !== 0) return `the number must be a multiple of ${step}`;
  const stored = Number(BigInt.asUintN(widthOf(bits), BigInt(number / step)));
  const held = (bits.signed ? asSigned : asUnsigned)(stored, bits);
  if (printed(stored, bits) === number || (held | 0) === (number | 0)) return stored;
  return `the number does not fit in ${widthOf(bits)} ${bits.signed ? "signed " : ""}bits`;
}

function integers(printed: (stored: number, bits: Bits) => number): Spelling {
  return {
    expected: "a number",
    pattern: token(INTEGER_PATTERN),
    print: (stored, { bits }) => hex(printed(stored, bits)),
    parse: (text, { bits }) => fit(integer(text), bits, printed),
  };
}

/** Hexadecimal text gives a float's bits; for an f64, its high word. */
function floats(format: FloatName): Spelling {
  return {
    expected: "a number",
    pattern: token(`0X[\\dA-F]+|${FLOAT_PATTERN}`),
    print: (stored, { bits }) => printFloat(asUnsigned(stored, bits), format),
    parse(text, { bits }) {
      const whole = text.startsWith("0X") ? Number(text) : parseFloatBits(text, format);
      const stored = whole === undefined ? undefined : fit(whole, bits, asUnsigned);
      return typeof stored === "number" ? stored : `the number does not fit in ${widthOf(bits)} bits of an ${format}`;
    },
  };
}

function targets(origin: (site: Site) => number, printed: (stored: number, bits: Bits) => number): Spelling {
  return {
    expected: "an address or a label",
    // The listing of a cubin wraps its labels.
    pattern: token(`${INTEGER_PATTERN}|${LABEL_PATTERN}|\`\\(${LABEL_PATTERN}\\)`),
    print: (stored, { bits }, site) => hex(origin(site) + printed(stored, bits)),
    parse(text, { bits }, site) {
      const name = text.replace(/[`()]/g, "").toLowerCase();
      const target = /^[-\d]/.test(text) ? integer(text) : site.labelAddress?.(name);
      return target === undefined ? `label ${name} is not defined` : fit(target - origin(site), bits, printed);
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
      print: (stored, { plus = 0 }) => (stored === RZ ? "RZ" : `R${stored + plus}`),
      parse(text, { plus = 0 }) {
        const number = text === "RZ" ? RZ : Number(text.slice(1));
        if (number >= RZ && text !== "RZ") return `the last register is R${RZ - 1}`;
        return number < plus ? "this register must follow the one before" : number - plus;
      },
    },
    predicate: {
      expected: "a predicate",
      pattern: token("P[0-6T]"),
      print: (stored, { bits: { flip = 0 } }) => ((stored ^ flip) === PT ? "PT" : `P${stored ^ flip}`),
      parse: (text, { bits: { flip = 0 } }) => (text === "PT" ? PT : Number(text[1])) ^ flip,
    },
    special: {
      expected: "a special register",
      pattern: token("S[RM][\\w.]+"),
      print: specialName,
      parse: (text) => specialNumber(text) ?? `there is no special register ${text}`,
    },
    signed: integers(asSigned),
    unsigned: integers(asUnsigned),
    f16: floats("f16"),
    f32: floats("f32"),
    f64: floats("f64"),
    relative: targets((site) => site.address + 8, asSigned),
    absolute: targets(() => 0, asUnsigned),
    set: {
      expected: "scoreboards in braces",
      pattern: token("\\{\\s*[0-5](?:\\s*,\\s*[0-5])*\\s*\\}"),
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

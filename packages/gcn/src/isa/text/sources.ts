// Operands that may be a register, an inline constant or a literal.
import { FloatFormat, f32Bits, f64Bits, highWord, lowWord } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";
import { dwordsOf, inlineFloat, inlineInteger, widthOf } from "../definition.ts";
import type { Field } from "../fields.ts";
import { Data, Operand } from "../opcode.ts";
import { type Bits, hex, largest } from "./bits.ts";
import { readRegister, registerName, widthProblem } from "./registers.ts";
import { type Part, type Scanner, scalarKey } from "./scanner.ts";

const FLOAT = /[-+]?(?:(?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+)(?!\w)/y;
const INLINE_FLOATS = [0, 1, 2, 3, 4, 5, 6, 7].map((index): Operand => Operand.Half + index);

const isInteger = (operand: Operand): boolean => operand >= Operand.Zero && operand <= Operand.MinusSixteen;
const isFloat = (operand: Operand): boolean => operand >= Operand.Half && operand <= Operand.MinusFour;

const floatName = (value: number): string => (Number.isInteger(value) ? `${value}.0` : `${value}`);

/** The literal for a float. That of a 64-bit operand is its high word. */
function floatLiteral(value: number, type: Data): number {
  if (widthOf(type) === 64) return highWord(f64Bits(value)) | 0;
  return type === Data.F16 ? Number(new FloatFormat(Type.F16, 0).write(value)) : f32Bits(value) | 0;
}

/** A number as a literal, with the inline constant that equals it. */
function readConstant(scanner: Scanner, type: Data): { literal: number; inline?: Operand } {
  const float = scanner.token(FLOAT);
  const wide = widthOf(type) === 64;
  const value = float === undefined ? scanner.optionalInteger(-(2 ** 31), 2 ** 32 - 1) : Number(float);
  if (value === undefined) return scanner.fail("expected a register or a number");
  const literal = float === undefined ? value | 0 : floatLiteral(value, type);
  if (wide && float !== undefined) {
    const inline = Object.is(value, 0) ? Operand.Zero : INLINE_FLOATS.find((operand) => inlineFloat(operand) === value);
    const exact = type === Data.F64 && lowWord(f64Bits(value)) === 0;
    if (inline === undefined && !exact) scanner.fail("this number does not fit in a 32-bit literal");
    return { literal, inline };
  }
  const integer = wide ? value : type === Data.F16 && literal >>> 16 === 0 ? (literal << 16) >> 16 : literal;
  if (integer >= -16 && integer <= 64)
    return { literal, inline: integer < 0 ? Operand.MinusOne - 1 - integer : Operand.Zero + integer };
  if (type === Data.F16 && (value < -0x8000 || value > 0xffff)) scanner.fail("this number does not fit in 16 bits");
  return {
    literal,
    inline: wide ? undefined : INLINE_FLOATS.find((operand) => floatLiteral(inlineFloat(operand), type) === literal),
  };
}

function setLiteral(scanner: Scanner, bits: Bits, literal: number): void {
  if ((bits.words[1] ?? literal) !== literal) scanner.fail("an instruction has room for one literal");
  bits.words[1] = literal;
  scanner.readsScalar(scalarKey(Operand.Literal, 1));
}

/** A literal that the instruction always has. */
export function literal(type: Data, print: (value: number) => string = hex): Part {
  return {
    print: (bits) => print(bits.words[1]),
    read: (scanner, bits) => setLiteral(scanner, bits, readConstant(scanner, type).literal),
  };
}

export interface SourceOptions {
  /** The encoding has room for a literal. */
  readonly literal?: boolean;
  /** Refuses some operands. */
  readonly problem?: (operand: Operand) => string | false;
  /** In SDWA, the bit that says that the field's eight bits do not name a VGPR. */
  readonly scalarBit?: Field;
  /** The bits of its modifiers. */
  readonly neg?: Field;
  readonly abs?: Field;
  readonly sext?: Field;
  /** It has those bits, but its type gives them no meaning. */
  readonly plain?: boolean;
}

const WRAPPERS = [
  { modifier: "sext", opener: /sext\s*\(/y },
  { modifier: "neg", opener: /neg\s*\(|-(?![\d.])/y },
  { modifier: "abs", opener: /abs\s*\(|\|/y },
] as const;
/** A quick look for any of them. */
const WRAPPED = /se|[na|-]/y;

export function source(field: Field, type: Data, options: SourceOptions = {}): Part {
  const { scalarBit, neg, abs, sext } = options;
  const count = dwordsOf(type);

  /** Gives the characters that must close them, innermost first. */
  function openWrappers(scanner: Scanner, bits: Bits): string {
    let closers = "";
    for (const { modifier, opener } of WRAPPERS) {
      const opened = scanner.token(opener);
      if (opened === undefined) continue;
      const bit = options[modifier];
      if (!bit || (options.plain && bit !== sext)) return scanner.fail("this operand takes no such modifier");
      bits.set(bit, 1);
      if (opened !== "-") closers = (opened === "|" ? "|" : ")") + closers;
    }
    return closers;
  }

  function readBare(scanner: Scanner, bits: Bits): Operand {
    const range = readRegister(scanner);
    if (range) {
      const problem = widthProblem(range.count || count, count);
      if (problem) scanner.fail(problem);
      if (range.first < Operand.LdsDirect) scanner.readsScalar(scalarKey(range.first, range.count));
      return range.first;
    }
    const forced = scanner.take("lit(");
    const constant = readConstant(scanner, type);
    if (forced) scanner.expect(")");
    else if (constant.inline !== undefined) return constant.inline;
    if (!options.literal) scanner.fail("this operand cannot be a literal");
    setLiteral(scanner, bits, constant.literal);
    return Operand.Literal;
  }

  return {
    print(bits) {
      const operand: Operand = bits.get(field) + (scalarBit && !bits.get(scalarBit) ? Operand.V0 : 0);
      const constant = isInteger(operand)
        ? String(inlineInteger(operand))
        : isFloat(operand)
          ? floatName(inlineFloat(operand))
          : operand === Operand.Literal && options.literal && hex(bits.words[1]);
      const bare = constant || registerName(operand, count);
      const absolute = abs && bits.get(abs) ? `|${bare}|` : bare;
      const negated = !(neg && bits.get(neg)) ? absolute : absolute === constant ? `neg(${constant})` : `-${absolute}`;
      return sext && bits.get(sext) ? `sext(${negated})` : negated;
    },
    read(scanner, bits) {
      const closers = scanner.sees(WRAPPED) ? openWrappers(scanner, bits) : "";
      const operand = readBare(scanner, bits);
      const problem = options.problem?.(operand);
      if (problem) scanner.fail(problem);
      if (scalarBit) bits.set(scalarBit, operand < Operand.V0 ? 1 : 0);
      else if (operand >= Operand.LdsDirect && operand !== Operand.Literal && largest(field) < Operand.V0)
        scanner.fail("expected a scalar operand");
      bits.set(field, operand & largest(field));
      for (const closer of closers) scanner.expect(closer);
    },
  };
}

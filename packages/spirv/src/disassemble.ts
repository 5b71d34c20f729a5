import { ShaderError } from "@shaderlift/ir";
import { f16Value, f32Value, f64Value, joinWords, shortestFloat } from "@shaderlift/ir/numbers";
import { Type } from "@shaderlift/ir/opcodes";
import { Format } from "./spec/format.ts";
import { type Names, type OperandKind, operandsOf } from "./spec/grammar.ts";
import { Glsl, Spv } from "./spec/opcodes.ts";
import { BuiltIn, Decoration } from "./spec/operands.ts";

/** One instruction of a listing. */
export interface SpirvLine {
  /** The index of its first word. */
  readonly word: number;
  readonly text: string;
}

/** A module as text, in the syntax of `spirv-dis --raw-id`, which `spirv-as` reads back. */
export function disassembleSpirv(words: Uint32Array): string {
  const lines = spirvLines(words).map(({ text }) => `${text}\n`);
  return `; SPIR-V\n; Version: ${(words[1] >> 16) & 0xff}.${(words[1] >> 8) & 0xff}\n; Bound: ${words[3]}\n${lines.join("")}`;
}

/** Each instruction of a module. What `emitSpirv` never writes is shown as raw words, such as `!0x00010000`. */
export function spirvLines(words: Uint32Array): SpirvLine[] {
  if (words.length < Format.HeaderWords || words[0] !== Format.Magic) {
    throw new ShaderError("malformed", "the words do not start with a SPIR-V header");
  }
  const printer = new Printer();
  const lines: SpirvLine[] = [];
  for (let word: number = Format.HeaderWords; word < words.length; ) {
    const end = word + (words[word] >>> Format.LengthShift);
    if (end === word || end > words.length) {
      throw new ShaderError("malformed", `the SPIR-V instruction at word ${word} is cut short`);
    }
    lines.push({ word, text: printer.instruction(words.subarray(word, end)) });
    word = end;
  }
  return lines;
}

/** The column that opcodes start in, less " = ". */
const RESULT_WIDTH = 12;

class Printer {
  /** The declaration of each number type, by its id. */
  private readonly numberTypes = new Map<number, Uint32Array>();
  private glslSet = 0;
  private words: Uint32Array = new Uint32Array();
  private at = 0;

  instruction(words: Uint32Array): string {
    const op: Spv = words[0] & 0xffff;
    this.words = words;
    this.at = 1;
    const parts: (string | undefined)[] = [`Op${Spv[op]}`];
    let result = "";
    const kinds = op in Spv ? operandsOf(op) : undefined;
    for (let index = 0; kinds && this.at < words.length; index++) {
      const kind = kinds[Math.min(index, kinds.length - 1)];
      if (kind === "result") result = `%${words[this.at++]}`;
      else parts.push(this.operand(kind));
    }
    if (op === Spv.TypeInt || op === Spv.TypeFloat) this.numberTypes.set(words[1], words);
    if (op === Spv.ExtInstImport && parts[1] === '"GLSL.std.450"') this.glslSet = words[1];
    if (!kinds || parts.includes(undefined)) {
      return (
        " ".repeat(RESULT_WIDTH + 3) + Array.from(words, (word) => `!0x${word.toString(16).padStart(8, "0")}`).join(" ")
      );
    }
    return `${result.padStart(RESULT_WIDTH)}${result ? " = " : "   "}${parts.join(" ")}`;
  }

  /** Gives `undefined` for a value that has no name here. */
  private operand(kind: Exclude<OperandKind, "result">): string | undefined {
    if (kind === "string") return this.string();
    const word = this.words[this.at++];
    switch (kind) {
      case "id":
        return `%${word}`;
      case "literal":
        return String(word);
      case "case":
        return this.at < this.words.length ? `${word} %${this.words[this.at++]}` : undefined;
      case "constant":
        return this.constant(word);
      case "extended":
        return this.words[3] === this.glslSet ? Glsl[word] : undefined;
      case "decorated":
        return this.words[2] === Decoration.BuiltIn ? BuiltIn[word] : String(word);
      default:
        return "flags" in kind ? flagNames(word, kind.flags) : kind.names[word]?.replace(/^Dim/, "");
    }
  }

  private string(): string | undefined {
    const { buffer, byteOffset, length } = this.words;
    const bytes = new Uint8Array(buffer, byteOffset + 4 * this.at, 4 * (length - this.at));
    const end = bytes.indexOf(0);
    this.at += (Math.max(end, 0) >> 2) + 1;
    return end < 0 ? undefined : `"${new TextDecoder().decode(bytes.slice(0, end)).replace(/["\\]/g, "\\$&")}"`;
  }

  private constant(low: number): string | undefined {
    const type = this.numberTypes.get(this.words[1]);
    if (!type) return undefined;
    const width = type[2];
    const bits = joinWords(low, width === 64 ? this.words[this.at++] : 0);
    if ((type[0] & 0xffff) === Spv.TypeInt) return String(type[3] ? BigInt.asIntN(width, bits) : bits);
    const value = width === 64 ? f64Value(bits) : width === 16 ? f16Value(low) : f32Value(low);
    return floatText(value, bits, width);
  }
}

function flagNames(word: number, names: Names): string | undefined {
  const set = Array.from({ length: 32 }, (_, bit) => word & (1 << bit)).filter(Boolean);
  return set.every((bit) => bit in names) ? set.map((bit) => names[bit]).join("|") || "None" : undefined;
}

/** Decimal where that reads back exactly. SPIR-V's syntax spells infinity and NaN as hexadecimal with the top exponent. */
function floatText(value: number, bits: bigint, width: number): string {
  if (Number.isFinite(value)) return shortestFloat(value, width === 32 ? Type.F32 : Type.F64);
  const fractionBits = width === 64 ? 52 : width === 32 ? 23 : 10;
  const digits = Math.ceil(fractionBits / 4);
  const fraction = BigInt.asUintN(fractionBits, bits) << BigInt(4 * digits - fractionBits);
  const sign = bits >> BigInt(width - 1) ? "-" : "";
  return `${sign}0x1.${fraction.toString(16).padStart(digits, "0")}p+${2 ** (width - fractionBits - 2)}`;
}

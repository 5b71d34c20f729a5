import { highWord } from "@shaderlift/ir";
import { isSequence, type Syntax } from "../grammar.ts";
import { encodingNumber } from "../lookup.ts";
import { ENCODINGS } from "../table/index.ts";
import { notationOf } from "./notation.ts";
import { effectiveControl } from "./scheduling.ts";
import { spellingOf } from "./values.ts";
import { hex64, isValid, load } from "./word.ts";

function print(syntax: Syntax, word: bigint, address: number): string {
  if (typeof syntax === "string") return syntax;
  if (isSequence(syntax)) return syntax.map((part) => print(part, word, address)).join("");
  if (syntax.kind === "value") return spellingOf(syntax.format).print(load(word, syntax.bits), syntax, { address });
  if (syntax.kind !== "choice") return "";
  const stored = load(word, syntax.bits);
  const index = syntax.equals === undefined ? stored : Number(stored !== syntax.equals);
  return print(syntax.options[index] ?? "", word, address);
}

/** One instruction as nvdisasm writes it, or a `.dword` directive if the bits are not one. */
export function printInstruction(instruction: bigint, address: number, control = 0): string {
  if (!isValid(instruction)) return `.dword ${hex64(instruction)}`;
  const encoding = ENCODINGS[encodingNumber(highWord(instruction)) - 1];
  const word = instruction | (BigInt(effectiveControl(encoding.mnemonic, control)) << 64n);
  const { head, operands } = notationOf(encoding);
  const written = operands.map((operand) => print(operand, word, address)).filter((text) => text !== "");
  return `${print(head, word, address)} ${written.join(", ")}`.trimEnd();
}

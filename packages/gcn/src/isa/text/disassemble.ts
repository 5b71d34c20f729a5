import { type ListedInstruction, type Listing, ShaderError } from "@shaderlift/ir";
import { hexDigits } from "@shaderlift/ir/frontend";
import { Instruction } from "../instruction.ts";
import { Opcode } from "../opcode.ts";
import { Misfit } from "./scanner.ts";
import { dataDirective, parseInstruction, printInstruction, wordsOf } from "./statement.ts";

/** The text of the instruction at a byte offset, for messages. */
export function disassembleInstruction(code: Uint8Array, address: number): string {
  const instruction = new Instruction(code);
  instruction.decode(address);
  return printInstruction(instruction);
}

/** What is known of a word of the code. */
enum Mark {
  Start = 1,
  Target = 2,
  Labelled = 3,
}

const branches = ({ opcode }: Instruction): boolean => opcode === Opcode.SBranch || opcode === Opcode.SForkImmediate;

/** Whether the text says every bit. It cannot say a literal that has an inline form, or bits that the instruction ignores. */
function isFaithful(text: string, words: readonly number[]): boolean {
  const parsed = parseInstruction(text);
  if (parsed instanceof Misfit || parsed.words.length !== words.length) return false;
  return parsed.words.every((word, index) => word >>> 0 === words[index]);
}

/** Disassembles bare code in LLVM's syntax. */
export function disassembleGcn(code: Uint8Array): Listing {
  if (code.length % 4 !== 0) throw new ShaderError("malformed", "GCN code is a whole number of 4-byte words");
  const instruction = new Instruction(code);
  const marks = new Uint8Array(code.length / 4);
  for (let address = 0; address < code.length; address = instruction.next) {
    instruction.decode(address);
    marks[address / 4] |= Mark.Start;
    if (branches(instruction)) marks[instruction.target / 4] |= Mark.Target;
  }
  const labelAt = (address: number): string | undefined =>
    marks[address / 4] === Mark.Labelled ? `.L_${hexDigits(address)}` : undefined;

  const lines: ListedInstruction[] = [];
  let listing = "";
  for (let address = 0; address < code.length; address = instruction.next) {
    const valid = instruction.decode(address) !== Opcode.Invalid;
    const words = wordsOf(instruction).map((word) => word >>> 0);
    const plain = printInstruction(instruction);
    const text = branches(instruction) ? printInstruction(instruction, labelAt(instruction.target)) : plain;
    const label = labelAt(address);
    if (label) listing += `${label}:\n`;
    const statement = !valid || isFaithful(plain, words) ? text : `${dataDirective(words)} ; ${text}`;
    listing += `  /*${hexDigits(address, 4)}*/  ${statement}\n`;
    lines.push({ address, words, text });
  }
  return { lines, text: listing };
}

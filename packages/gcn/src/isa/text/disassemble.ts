import { ShaderError } from "@shaderlift/ir";
import { Instruction } from "../instruction.ts";
import { Opcode } from "../opcode.ts";
import { Misfit } from "./scanner.ts";
import { dataDirective, parseInstruction, printInstruction, wordsOf } from "./statement.ts";

/** One instruction of a listing. */
export interface GcnLine {
  /** Its byte offset in the code. */
  readonly address: number;
  readonly words: readonly number[];
  /** As LLVM writes it. A word that is no instruction is a `.long` directive. */
  readonly text: string;
}

export interface GcnListing {
  readonly lines: readonly GcnLine[];
  /** The whole listing, from which `assembleGcn` gives the same bytes back. */
  readonly text: string;
}

/** The text of the instruction at a byte offset, for messages. */
export function disassembleInstruction(code: Uint8Array, address: number): string {
  const instruction = new Instruction(code);
  instruction.decode(address);
  return printInstruction(instruction);
}

const branches = ({ opcode }: Instruction): boolean => opcode === Opcode.SBranch || opcode === Opcode.SForkImmediate;

/** Whether the text says every bit. It cannot say a literal that has an inline form, or bits that the instruction ignores. */
function isFaithful(instruction: Instruction): boolean {
  const parsed = parseInstruction(printInstruction(instruction));
  return !(parsed instanceof Misfit) && parsed.words.join() === wordsOf(instruction).join();
}

/** Disassembles bare code in LLVM's syntax. */
export function disassembleGcn(code: Uint8Array): GcnListing {
  if (code.length % 4 !== 0) throw new ShaderError("malformed", "GCN code is a whole number of 4-byte words");
  const instruction = new Instruction(code);
  const starts = new Set<number>();
  const targets = new Set<number>();
  for (let address = 0; address < code.length; address = instruction.next) {
    instruction.decode(address);
    starts.add(address);
    if (branches(instruction)) targets.add(instruction.target);
  }
  const labelAt = (address: number): string | undefined =>
    targets.has(address) && starts.has(address) ? `.L_${address.toString(16)}` : undefined;

  const lines: GcnLine[] = [];
  const listing: string[] = [];
  for (const address of starts) {
    const valid = instruction.decode(address) !== Opcode.Invalid;
    const words = wordsOf(instruction).map((word) => word >>> 0);
    const text = printInstruction(instruction, branches(instruction) ? labelAt(instruction.target) : undefined);
    const label = labelAt(address);
    if (label) listing.push(`${label}:\n`);
    const statement = !valid || isFaithful(instruction) ? text : `${dataDirective(words)} ; ${text}`;
    listing.push(`  /*${address.toString(16).padStart(4, "0")}*/  ${statement}\n`);
    lines.push({ address, words, text });
  }
  return { lines, text: listing.join("") };
}

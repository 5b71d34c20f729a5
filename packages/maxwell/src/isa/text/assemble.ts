import type { Placement } from "@shaderlift/ir";
import { type AssemblyDialect, type Statement, splitAssembly, statementError } from "@shaderlift/ir/frontend";
import { highWord, lowWord } from "@shaderlift/ir/numbers";

import { GROUP_BYTES } from "../index.ts";
import { type ParsedInstruction, parseInstruction } from "./parse.ts";
import { printInstruction } from "./print.ts";
import {
  addressOf,
  dualIssued,
  GROUP_INSTRUCTIONS,
  joinControls,
  serialControl,
  splitControls,
  targetOf,
} from "./scheduling.ts";
import type { Site } from "./values.ts";
import { decoded, Word } from "./word.ts";

const DIALECT: AssemblyDialect = { lineComments: ["//", "#"], terminator: ";" };

/** Directives in nvdisasm's listings that say nothing about the code. */
const IGNORED = /^\.(headerflags|target|elftype|section|sectioninfo|sectionflags|align|global|weak|type|size|other)\b/i;
const HEX_WORD = /^0x[\da-f]{1,16}$/i;
const PADDING: Statement = { text: "NOP", line: 0, column: 0, comment: "" };

/** An instruction that has its place, but is not read until all labels have theirs. */
interface Slot {
  readonly statement: Statement;
  readonly opensPair: boolean;
  /** From a `.sched` directive. */
  readonly control: number | undefined;
}

function hexWord(text: string): Word {
  const bits = BigInt(text);
  return new Word(lowWord(bits), highWord(bits));
}

function write(view: DataView, address: number, { low, high }: Word): void {
  view.setInt32(address, low, true);
  view.setInt32(address + 4, high, true);
}

/** The number after a directive's name. */
function directiveWord(statement: Statement): Word {
  const operand = statement.text.replace(/^\.\w+\s*/, "");
  if (HEX_WORD.test(operand)) return hexWord(operand);
  throw statementError(statement, statement.text.length - operand.length, "expected a 64-bit hexadecimal number");
}

/** Without the braces of a dual-issued pair, and without the note that follows a BRX in a cubin's listing. */
function bare(statement: Statement): Statement {
  if (!/[{}*]/.test(statement.text)) return statement;
  const opened = statement.text.replace(/^\{\s*/, "");
  const [instruction] = opened.split('(*"');
  const closesPair = instruction.endsWith("}") && instruction.split("}").length > instruction.split("{").length;
  const text = (closesPair ? instruction.slice(0, -1) : instruction).trimEnd();
  return { ...statement, text, column: statement.column + statement.text.length - opened.length };
}

function read(statement: Statement, site: Site): ParsedInstruction {
  if (statement.text.startsWith(".")) {
    if (/^\.dword\b/i.test(statement.text)) return { word: directiveWord(statement), hintMask: 0 };
    throw statementError(statement, 0, "unknown directive");
  }
  const parsed = parseInstruction(statement, site);
  if (!HEX_WORD.test(statement.comment)) return parsed;
  // The comment supplies what text cannot say, and is out of date once the instruction has been edited.
  const exact = hexWord(statement.comment);
  exact.control = parsed.word.control;
  const print = ({ low, high }: Word): string => printInstruction(new Word(low, high), site.address);
  return print(exact) === print(parsed.word) ? { ...parsed, word: exact } : parsed;
}

/**
 * Assembles text in nvdisasm's syntax into bare code, padded with NOPs to a whole group.
 *
 * A statement ends at a semicolon or at the end of its line, and a branch may name a `label:`. `.dword` gives an
 * instruction as a number. `.sched` gives the scheduling word of the next three instructions; without one, each
 * instruction waits for the one before it. A block comment after an instruction that holds its encoding, as in
 * `nvdisasm -hex`, supplies the bits that the text leaves open, such as a NaN's payload.
 */
export function assembleMaxwell(text: string, place?: Placement): Uint8Array {
  const { statements, labels } = splitAssembly(text, DIALECT);
  const slots: Slot[] = [];
  const addresses: number[] = [];
  let controls: number[] = [];
  for (const whole of statements) {
    addresses.push(targetOf(slots.length));
    const statement = bare(whole);
    if (/^\.sched\b/i.test(statement.text)) {
      controls = splitControls(directiveWord(statement));
    } else if (statement.text !== "" && !IGNORED.test(statement.text)) {
      slots.push({ statement, opensPair: whole.text.startsWith("{"), control: controls.shift() });
    }
  }
  addresses.push(targetOf(slots.length));
  while (slots.length % GROUP_INSTRUCTIONS !== 0 || controls.length === GROUP_INSTRUCTIONS) {
    slots.push({ statement: PADDING, opensPair: false, control: controls.shift() });
  }

  const labelAddress = (name: string): number | undefined => {
    const index = labels.get(name);
    return index === undefined ? undefined : addresses[index];
  };
  const code = new Uint8Array((slots.length / GROUP_INSTRUCTIONS) * GROUP_BYTES);
  const view = new DataView(code.buffer);
  const group: number[] = [];
  slots.forEach(({ statement, opensPair, control }, index) => {
    const address = addressOf(index);
    const { word, hintMask } = read(statement, { address, labelAddress });
    write(view, address, word);
    if (statement !== PADDING) place?.(statement.line, address);
    const serial = serialControl(decoded(word));
    const scheduled = control ?? (opensPair ? dualIssued(serial) : serial);
    const slot = index % GROUP_INSTRUCTIONS;
    group[slot] = (scheduled & ~hintMask) | (word.control & hintMask);
    if (slot === GROUP_INSTRUCTIONS - 1) {
      write(view, address - (address % GROUP_BYTES), joinControls(group));
    }
  });
  return code;
}

import { type ListedInstruction, type Listing, ShaderError } from "@shaderlift/ir";
import { hexDigits } from "@shaderlift/ir/frontend";
import { GROUP_BYTES } from "../index.ts";
import { parseInstruction } from "./parse.ts";
import { printInstruction } from "./print.ts";
import { isDualIssued, splitControls } from "./scheduling.ts";
import { hex64, Word } from "./word.ts";

/** For `disassembleMaxwell`. */
export interface MaxwellListingOptions {
  /** False leaves the `.sched` lines out of the text. The instructions still assemble to the same bits. */
  readonly scheduling?: boolean;
}

/** The text of the instruction with these two words, for messages. */
export function disassembleInstruction(low: number, high: number, address: number): string {
  return printInstruction(new Word(low | 0, high | 0), address);
}

/** Whether some bits have no place in the text: a NaN's payload, or bits that the instruction ignores. */
function hidesBits({ low, high }: Word, text: string, address: number): boolean {
  if (text.startsWith(".dword")) return false;
  const { word } = parseInstruction({ text, line: 1, column: 1, comment: "" }, { address });
  return word.low !== low || word.high !== high;
}

/** Disassembles bare code, which starts with a scheduling word, in nvdisasm's syntax. `lines` have no semicolons. */
export function disassembleMaxwell(code: Uint8Array, { scheduling = true }: MaxwellListingOptions = {}): Listing {
  if (code.length % 8 !== 0) {
    throw new ShaderError("malformed", "the code ends inside an instruction", { address: code.length & ~7 });
  }
  const view = new DataView(code.buffer, code.byteOffset, code.length);
  const lines: ListedInstruction[] = [];
  let listing = "";
  let controls: number[] = [];
  let paired = false;
  for (let address = 0; address < code.length; address += 8) {
    const word = new Word(view.getInt32(address, true), view.getInt32(address + 4, true));
    const slot = (address % GROUP_BYTES) / 8 - 1;
    if (slot < 0) {
      controls = splitControls(word);
      if (scheduling) listing += `           .sched ${hex64(word)}\n`;
      continue;
    }
    word.control = controls[slot];
    const text = printInstruction(word, address);
    lines.push({ address, words: [word.low >>> 0, word.high >>> 0], text });

    const opens: boolean = !paired && isDualIssued(controls[slot]);
    const statement = `${opens ? "{" : " "} ${text} ${paired ? "}" : ";"}`;
    const exactBits = hidesBits(word, text, address) ? ` /* ${hex64(word)} */` : "";
    listing += `/*${hexDigits(address, 4)}*/ ${statement}${exactBits}\n`;
    paired = opens;
  }
  return { lines, text: listing };
}

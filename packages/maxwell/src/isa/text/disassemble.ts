import { joinWords, ShaderError } from "@shaderlift/ir";
import { parseInstruction } from "./parse.ts";
import { printInstruction } from "./print.ts";
import { GROUP_BYTES, isDualIssued, splitControls } from "./scheduling.ts";
import { hex64, isValid } from "./word.ts";

/** One instruction of a listing. */
export interface MaxwellLine {
  /** Its byte offset in the code. */
  readonly address: number;
  readonly bits: bigint;
  /** As nvdisasm writes it, without the semicolon. Bits that are no instruction are a `.dword` directive. */
  readonly text: string;
}

export interface MaxwellListing {
  readonly lines: readonly MaxwellLine[];
  /** The whole listing, from which `assembleMaxwell` gives the same bytes back. */
  readonly text: string;
}

export interface MaxwellListingOptions {
  /** False leaves the `.sched` lines out of the text. The instructions still assemble to the same bits. */
  readonly scheduling?: boolean;
}

/** The text of the instruction with these two words, for messages. */
export function disassembleInstruction(low: number, high: number, address: number): string {
  return printInstruction(joinWords(low, high), address);
}

/** Whether some bits have no place in the text: a NaN's payload, or bits that the instruction ignores. */
function hidesBits({ address, bits, text }: MaxwellLine): boolean {
  return isValid(bits) && parseInstruction({ text, line: 1, column: 1, comment: "" }, { address }).instruction !== bits;
}

/** Disassembles bare code, which starts with a scheduling word. */
export function disassembleMaxwell(
  code: Uint8Array,
  { scheduling = true }: MaxwellListingOptions = {},
): MaxwellListing {
  if (code.length % 8 !== 0) {
    throw new ShaderError("malformed", "the code ends inside an instruction", { address: code.length & ~7 });
  }
  const view = new DataView(code.buffer, code.byteOffset, code.length);
  const lines: MaxwellLine[] = [];
  let listing = "";
  let controls: number[] = [];
  let paired = false;
  for (let address = 0; address < code.length; address += 8) {
    const bits = view.getBigUint64(address, true);
    const slot = (address % GROUP_BYTES) / 8 - 1;
    if (slot < 0) {
      controls = splitControls(bits);
      if (scheduling) listing += `${" ".repeat(11)}.sched ${hex64(bits)}\n`;
      continue;
    }
    const line = { address, bits, text: printInstruction(bits, address, controls[slot]) };
    lines.push(line);

    const opens: boolean = !paired && isDualIssued(controls[slot]);
    const statement = `${opens ? "{" : " "} ${line.text} ${paired ? "}" : ";"}`;
    const exactBits = hidesBits(line) ? ` /* ${hex64(bits)} */` : "";
    listing += `/*${address.toString(16).padStart(4, "0")}*/ ${statement}${exactBits}\n`;
    paired = opens;
  }
  return { lines, text: listing };
}

import { encodingNumber } from "../lookup.ts";
import { ENCODINGS } from "../table/index.ts";
import { Kind, notationOf } from "./notation.ts";
import { effectiveControl } from "./scheduling.ts";
import { hex64, isValid, Word } from "./word.ts";

/** One instruction as nvdisasm writes it, or a `.dword` directive if the bits are not one. */
export function printInstruction(bits: Word, address: number): string {
  if (!isValid(bits)) return `.dword ${hex64(bits)}`;
  const encoding = ENCODINGS[encodingNumber(bits.high) - 1];
  const word = new Word(bits.low, bits.high, effectiveControl(encoding.mnemonic, bits.control));
  let text = "";
  // The head or operand so far, and what goes before it unless it stays empty.
  let part = "";
  let separator = "";
  for (let step = notationOf(encoding); step.kind !== Kind.End; ) {
    let { next } = step;
    if (step.kind === Kind.Choice) {
      const stored = step.span.load(word);
      next = step.options[step.equals < 0 ? stored : Number(stored !== step.equals)] ?? next;
    } else if (step.kind === Kind.Literal) {
      part += step.text;
    } else if (step.kind === Kind.Value) {
      part += step.spelling.print(step.span.load(word), step, address);
    } else if ((step.kind === Kind.HeadEnd || step.kind === Kind.OperandEnd) && part !== "") {
      text += separator + part;
      part = "";
      separator = step.kind === Kind.HeadEnd ? " " : ", ";
    }
    step = next;
  }
  return text.trimEnd();
}

import { hexDigits, ShaderError } from "@shaderlift/ir";
import { ControlField } from "../isa/fields.ts";
import { CONTROL_BYTES, Instruction, isFetch, SLOT_BYTES } from "../isa/instruction.ts";
import { countControls } from "../isa/layout.ts";
import { type ControlOp, hasTarget, isExec } from "../isa/opcodes.ts";
import type { XenosShader } from "../shader.ts";
import { encodeProgram, parseSlot } from "./assemble.ts";
import { splitStatement } from "./encoder.ts";
import { CONTROL_FORMS, FETCH_FORMS, printForm } from "./forms.ts";
import { printAlu } from "./print-alu.ts";

type Code = Pick<XenosShader, "code" | "stage">;

/** A line of a listing. */
export interface XenosLine {
  readonly text: string;
  /** The byte offset of its instruction, which IR instructions carry. Labels have none. */
  readonly address?: number;
}

/** A disassembly, whole and by line. */
export interface XenosListing {
  readonly text: string;
  readonly lines: readonly XenosLine[];
}

interface Line extends XenosLine {
  /** What stands in the margin. */
  readonly place?: string;
  /** On the first line of an instruction. */
  readonly words?: readonly number[];
  readonly inExec?: boolean;
}

/** A listing that `assembleXenos` turns back into the same bytes. */
export function disassembleXenos(shader: Code): XenosListing {
  try {
    return listingOf(listLines(shader, false));
  } catch (error) {
    // Compilers never make the words that this is for, so it is not worth looking for them at first.
    if (error instanceof ShaderError) return listingOf(listLines(shader, true));
    throw error;
  }
}

function listingOf(listed: readonly Line[]): XenosListing {
  const plain = listed.map(layOutLine);
  const { controls, slots } = encodeProgram(plain.join("\n"));
  for (const { e, statement } of [...controls, ...slots]) {
    const { words } = listed[statement.line - 1];
    if (!words || words.every((word, at) => word === e.words[at])) continue;
    plain[statement.line - 1] += ` /* flip ${words.map((word, at) => hexDigits(word ^ e.words[at])).join(" ")} */`;
  }
  return { text: `${plain.join("\n")}\n`, lines: listed.map(({ address }, at) => ({ text: plain[at], address })) };
}

/** The instruction at a guest address, for a message. */
export function instructionText(shader: Code, address: number): string | undefined {
  const lines = listLines(shader, true);
  const own = lines.filter((line) => line.address === address && line.text !== "serialize");
  const next = own.findIndex((line, at) => at > 0 && line.words);
  return (
    own
      .slice(0, next < 0 ? undefined : next)
      .map(({ text }) => text)
      .join(" ") || undefined
  );
}

function rawWords({ words }: Instruction): string {
  return words.map((word) => `0x${hexDigits(word, 8)}`).join(", ");
}

/** Mnemonics line up, with predicates to their left. */
function layOutLine({ text, place, inExec }: Line): string {
  if (text.startsWith("label ")) return `${" ".repeat(16)}${text}`;
  const plus = text.startsWith("+") ? "+ " : "";
  const start = text[plus.length] === "(" ? text.indexOf(")") + 2 : plus.length;
  const predicate = text.slice(plus.length, start);
  const margin = place === undefined ? (plus && "+").padStart(15) : `/* ${place} */`;
  return `${margin.padEnd(inExec ? 16 : 13)}${predicate.padStart(6)}${text.slice(start)}`;
}

/** With `checks`, a slot whose text would not assemble is given as raw words. */
function listLines(shader: Code, checks: boolean): Line[] {
  const { code, stage } = shader;
  const count = countControls(code);
  const controls = Array.from({ length: count }, (_, index) => new Instruction().loadControl(code, index));
  const targets = new Set(
    controls.filter((one) => hasTarget(one.get(ControlField.Opcode))).map((one) => one.get(ControlField.Target)),
  );
  const lines: Line[] = [];
  const listed = new Set<number>();
  let next = count / 2;
  controls.forEach((control, index) => {
    const op: ControlOp = control.get(ControlField.Opcode);
    const first = control.get(ControlField.Address);
    let text = printForm(control, CONTROL_FORMS) ?? "";
    if (stage === "fragment") text = text.replace("interpolators", "colors");
    if (control.get(ControlField.Target) > count) text = text.replace(/ L(\d)/, " $1");
    if (isExec(op) && first !== next) text += `${/exece?$/.test(text) ? "" : ","} Address=${first}`;
    if (targets.has(index)) lines.push({ text: `label L${index}` });
    const place = `${String(index >> 1).padStart(4)}.${index & 1}`;
    lines.push({
      text: text.replace("export=", "export = "),
      place,
      address: index * CONTROL_BYTES,
      words: control.words,
    });
    for (let position = 0; isExec(op) && position < control.get(ControlField.Count); position++) {
      lines.push(...slotLines(shader, control, position, checks));
      listed.add(first + position);
      next = first + position + 1;
    }
  });
  if (targets.has(count)) lines.push({ text: `label L${count}` });
  for (let slot = count / 2; slot < code.length / SLOT_BYTES; slot++) {
    if (!listed.has(slot)) lines.push({ text: `.slot ${slot}, ${rawWords(new Instruction().loadSlot(code, slot))}` });
  }
  return lines;
}

function slotLines({ code, stage }: Code, exec: Instruction, position: number, checks: boolean): Line[] {
  const slot = exec.get(ControlField.Address) + position;
  const i = new Instruction().loadSlot(code, slot);
  const fetches = isFetch(exec, position);
  const texts = fetches ? [printForm(i, FETCH_FORMS) ?? ""] : printAlu(i, stage === "fragment");
  const isWritten = texts?.[0] && (!checks || assembles(texts));
  const [first, second] = isWritten ? texts : [`${fetches ? ".fetch" : ".alu"} ${rawWords(i)}`];
  const address = slot * SLOT_BYTES;
  const place = `${String(slot).padStart(4)}  `;
  const isSerialized = (exec.get(ControlField.Sequence) >> (2 * position)) & 2;
  const lines: Line[] = isSerialized ? [{ text: "serialize", address, place, inExec: true }] : [];
  lines.push({ text: first, address, place: isSerialized ? undefined : place, words: i.words, inExec: true });
  if (second !== undefined) lines.push({ text: `+ ${second}`, address, inExec: true });
  return lines;
}

/** Some words have operands that no text can give together. */
function assembles(texts: readonly string[]): boolean {
  const [first, second] = texts.map((text) => splitStatement({ text, line: 1, column: 1, comment: "" }));
  try {
    parseSlot(first, second);
    return true;
  } catch (error) {
    if (error instanceof ShaderError) return false;
    throw error;
  }
}

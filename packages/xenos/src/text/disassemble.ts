import { type ListedInstruction, type Listing, ShaderError } from "@shaderlift/ir";
import { hexDigits } from "@shaderlift/ir/frontend";
import { stageOf } from "../containers/dump.ts";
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

/** For `disassembleXenos`. */
export interface XenosListingOptions {
  /** It decides the names of exports. Without it, code that allocates a position is a vertex shader. */
  readonly stage?: XenosShader["stage"];
}

/** A line of the text. */
interface Line {
  readonly text: string;
  /** The byte offset of its instruction. Labels have none. */
  readonly address?: number;
  /** What stands in the margin. */
  readonly place?: string;
  /** On the first line of an instruction. */
  readonly words?: readonly number[];
  readonly inExec?: boolean;
}

/** Disassembles bare microcode in big-endian words, such as a shader's `code`, in the syntax of XNA's assembler. */
export function disassembleXenos(code: Uint8Array, { stage }: XenosListingOptions = {}): Listing {
  const shader = { code, stage: stage ?? stageOf(code) };
  try {
    return listingOf(listLines(shader, false));
  } catch (error) {
    // Compilers never make the words that this is for, so it is not worth looking for them at first.
    if (error instanceof ShaderError) return listingOf(listLines(shader, true));
    throw error;
  }
}

function listingOf(listed: readonly Line[]): Listing {
  const plain = listed.map(layOutLine);
  const { controls, slots } = encodeProgram(plain.join("\n"));
  for (const { e, statement } of [...controls, ...slots]) {
    const { words } = listed[statement.line - 1];
    if (!words || words.every((word, at) => word === e.words[at])) continue;
    plain[statement.line - 1] += ` /* flip ${words.map((word, at) => hexDigits(word ^ e.words[at])).join(" ")} */`;
  }
  return { text: `${plain.join("\n")}\n`, lines: instructionsOf(listed) };
}

/** A scalar operation joins the vector one that it is issued with. */
function instructionsOf(lines: readonly Line[]): ListedInstruction[] {
  return lines.flatMap(({ address, words, text }, at) => {
    if (address === undefined || !words) return [];
    const next = lines.at(at + 1)?.text;
    return { address, words: words.map((word) => word >>> 0), text: next?.startsWith("+") ? `${text} ${next}` : text };
  });
}

/** The instruction at a guest address, for a message. */
export function instructionText(shader: Code, address: number): string | undefined {
  return instructionsOf(listLines(shader, true)).find((line) => line.address === address)?.text;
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

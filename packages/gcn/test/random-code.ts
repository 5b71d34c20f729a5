import { bytesOf } from "@shaderlift/testing";
import type { Definition } from "../src/isa/definition.ts";
import { Field, LAYOUTS } from "../src/isa/fields.ts";
import { Instruction } from "../src/isa/instruction.ts";
import { Opcode } from "../src/isa/opcode.ts";
import { Bits } from "../src/isa/text/bits.ts";
import type { Form } from "../src/isa/text/form.ts";
import { Misfit } from "../src/isa/text/scanner.ts";
import { blankBits, parseInstruction, printInstruction } from "../src/isa/text/statement.ts";

function textOf(words: readonly number[], definition: Definition): string | undefined {
  const instruction = new Instruction(bytesOf([...words, 0x1234_5678]));
  const valid = instruction.decode(0) !== Opcode.Invalid && instruction.definition === definition;
  return valid ? printInstruction(instruction) : undefined;
}

/**
 * Texts of one form that the assembler takes, each with its words. It walks from one to the next by changing a few
 * bits, since most random words break a rule on alignment or on scalar operands.
 */
export function* randomInstructions(
  definition: Definition,
  form: Form,
  random: () => number,
  steps: number,
): Generator<{ text: string; words: number[] }> {
  const blank = blankBits(definition, form);
  let current = [blank.words[0], blank.words[1] ?? random()];
  let started = false;
  for (let step = 0; step < steps || (!started && step < 20_000); step++) {
    const bits = new Bits([...current]);
    const word = random() & 1;
    if (started) bits.words[word] ^= (random() & 0x1ff) << (random() & 31);
    else bits.words.splice(0, 2, random() & random(), random() & (step & 1 ? random() : -1));
    const { prefix, number } = LAYOUTS[form.encoding];
    const prefixField: Field = (prefix.length << 8) | (32 - prefix.length);
    for (const field of [prefixField, ...number, ...(form.fixed ?? []).map(([fixed]) => fixed)])
      bits.set(field, blank.get(field));
    // Half-precision image operands are the PS4 Pro's, and no assembler has them with this encoding.
    if (definition.mnemonic.startsWith("image")) for (const field of [Field.A16, Field.D16]) bits.set(field, 0);
    const text = textOf(bits.words, definition);
    if (text === undefined || text.includes("_sdwa") !== (form.suffix === "_sdwa")) continue;
    const parsed = parseInstruction(text);
    if (parsed instanceof Misfit) continue;
    started = true;
    current = [parsed.words[0], parsed.words[1] ?? random()];
    yield { text: textOf(parsed.words, definition) ?? text, words: parsed.words };
  }
}

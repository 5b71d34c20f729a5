// One instruction, from words to text and back.
import { hexDigits } from "@shaderlift/ir/frontend";
import type { Definition } from "../definition.ts";
import { Encoding, LAYOUTS } from "../fields.ts";
import type { Instruction } from "../instruction.ts";
import { Opcode, Operand, Trait } from "../opcode.ts";
import { allDefinitions, vop3Base } from "../table/index.ts";
import { Bits, largest } from "./bits.ts";
import type { Form } from "./form.ts";
import { memoryForms } from "./memory-forms.ts";
import { scalarForms } from "./scalar-forms.ts";
import { Misfit, Scanner, scalarKey, WORD } from "./scanner.ts";
import { impliedScalar, vectorForms } from "./vector-forms.ts";

const knownForms = new Map<Definition, readonly Form[]>();
const knownBlanks = new Map<Form, readonly number[]>();

export function formsOf(definition: Definition): readonly Form[] {
  let forms = knownForms.get(definition);
  if (!forms) {
    const { encoding } = definition;
    forms = (encoding <= Encoding.Smrd ? scalarForms : encoding <= Encoding.Vintrp ? vectorForms : memoryForms)(
      definition,
    );
    knownForms.set(definition, forms);
  }
  return forms;
}

export const wordsOf = ({ address, next, word0, word1 }: Instruction): number[] =>
  next - address > 4 ? [word0, word1] : [word0];

export const dataDirective = (words: readonly number[]): string =>
  `.long ${words.map((word) => `0x${hexDigits(word, 8)}`).join(", ")}`;

/** The text of the cursor's instruction. `label` stands for a branch's target. */
export function printInstruction(instruction: Instruction, label?: string): string {
  const { definition, encoding } = instruction;
  const bits = new Bits(wordsOf(instruction));
  const fits = (form: Form): boolean =>
    form.encoding === encoding && (!form.fixed || form.fixed.every(([field, value]) => bits.get(field) === value));
  const form = instruction.opcode === Opcode.Invalid ? undefined : formsOf(definition).findLast(fits);
  if (!form) return dataDirective(bits.words);
  const { suffix = "", lead, operands, modifiers = [] } = form;
  let list = "";
  for (let index = 0; index < operands.length; index++) {
    list += (index > 0 ? ", " : "") + operands[index].print(bits, label);
  }
  let text = definition.mnemonic + suffix + spaced(lead?.print(bits) ?? "") + spaced(list);
  for (const modifier of modifiers) text += spaced(modifier.print(bits));
  return text;
}

const spaced = (text: string): string => text && ` ${text}`;

/** The words of a form whose operands are all zero. */
export function blankBits(definition: Definition, form: Form): Bits {
  let words = knownBlanks.get(form);
  if (!words) {
    words = encodeBlank(definition, form).words;
    knownBlanks.set(form, words);
  }
  return new Bits(words.slice());
}

function encodeBlank(definition: Definition, { encoding, fixed = [], defaults = [] }: Form): Bits {
  const { prefix, number: fields, words } = LAYOUTS[encoding];
  const bits = new Bits([Number.parseInt(prefix, 2) << (32 - prefix.length), 0].slice(0, words));
  let number = definition.number + (encoding === definition.encoding ? 0 : vop3Base(definition.encoding));
  for (const field of fields) {
    bits.set(field, number & largest(field));
    number >>= field >> 8;
  }
  for (const [field, value] of [...fixed, ...defaults]) bits.set(field, value);
  return bits;
}

export interface Parsed {
  readonly words: number[];
  readonly label?: Scanner["label"];
}

function readModifiers({ modifiers = [], fixed, suffix }: Form, scanner: Scanner, bits: Bits): void {
  let unused = modifiers;
  while (!scanner.done) {
    const word = scanner.token(WORD);
    const modifier =
      unused.find(({ name }) => name === word) ??
      scanner.fail(`expected ${[...unused.map(({ name }) => name), "the end of the line"].join(" or ")}`);
    unused = unused.filter((other) => other !== modifier);
    modifier.read(scanner, bits);
  }
  // A form that is told by a modifier is not meant unless the text has it.
  const missing = fixed && !suffix && unused.find((modifier) => modifier.print(bits));
  if (missing) scanner.fail(`expected ${missing.name}`);
}

function parseForm(definition: Definition, form: Form, scanner: Scanner): Parsed {
  const bits = blankBits(definition, form);
  form.lead?.read(scanner, bits);
  form.operands.forEach((operand, index) => {
    if (index > 0) scanner.expect(",");
    operand.read(scanner, bits);
  });
  readModifiers(form, scanner, bits);
  scanner.runChecks();
  const implied = impliedScalar(definition);
  if (implied) scanner.readsScalar(implied);
  // The PS4 Pro's limit is not known.
  const limited =
    form.encoding >= Encoding.Vop2 &&
    form.encoding <= Encoding.Vop3 &&
    !(definition.traits & Trait.Pro) &&
    form.suffix !== "_sdwa";
  const exempt = definition.opcode === Opcode.VWritelane && scanner.scalars.includes(scalarKey(Operand.M0, 1));
  if (limited && scanner.scalars.length > (exempt ? 2 : 1))
    scanner.fail("a vector instruction can read one scalar register or literal", 0);
  return { words: bits.words, label: scanner.label };
}

interface Meaning {
  readonly definition: Definition;
  readonly suffix: string;
}

let meanings: Map<string, Meaning> | undefined;

/** Of a mnemonic, with or without a suffix. */
function meaningOf(name: string): Meaning | undefined {
  if (!meanings) {
    meanings = new Map();
    for (const definition of allDefinitions()) {
      for (const suffix of ["", "_e32", "_e64", "_sdwa"])
        meanings.set(definition.mnemonic + suffix, { definition, suffix });
    }
  }
  return meanings.get(name);
}

/** Takes the first form that fits the text. If none does, it gives the fault of the one that read furthest. */
export function parseInstruction(source: string): Parsed | Misfit {
  const text = /[A-Z]/.test(source) ? source.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : source;
  const name = /^\w*/.exec(text)?.[0] ?? "";
  const { definition, suffix } = meaningOf(name) ?? {};
  let best = new Misfit(0, name ? `there is no instruction ${name}` : "expected an instruction", -1);
  if (!definition) return best;
  for (const form of formsOf(definition)) {
    if (suffix && suffix !== (form.suffix ?? (form.encoding === Encoding.Vop3 ? "_e64" : "_e32"))) continue;
    if (!suffix && form.suffix === "_sdwa" && !/\b(?:dst|src[01])_(?:sel|unused)\b/.test(text)) continue;
    try {
      return parseForm(definition, form, new Scanner(text, name.length));
    } catch (misfit) {
      if (!(misfit instanceof Misfit)) throw misfit;
      if (misfit.progress > best.progress) best = misfit;
    }
  }
  return best;
}

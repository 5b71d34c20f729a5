// The pieces that the rows of `forms.ts` are made of. Each prints its fields, and reads them back.
import { ControlField, DestLane, FetchField, type Field, partOf, VertexField } from "../isa/fields.ts";
import { type Instruction, vertexConstantOf } from "../isa/instruction.ts";
import { VERTEX_CONSTANTS } from "../isa/opcodes.ts";
import { type Encoder, match, mistake, type Token } from "./encoder.ts";

export const COMPONENTS = "xyzw";

export type Labels = (name: string) => number | undefined;

export interface Operand {
  /** Its text, if that never varies. */
  readonly word?: string;
  print(i: Instruction): string;
  parse(e: Encoder, token: Token, labels: Labels): void;
}

export interface Option {
  readonly name: string;
  readonly field: Field;
  /** It is left out of the text when it has this value. */
  readonly usual?: number;
  /** It is never left out, and tells its form from the others. */
  readonly required?: boolean;
  /** By value. Without them it is a number: `(field + base) × step`. */
  readonly names?: readonly (string | undefined)[];
  readonly signed?: boolean;
  readonly base?: number;
  readonly step?: number;
}

export function printOption(i: Instruction, option: Option): string | undefined {
  const { name, field, usual = 0, names, signed, base = 0, step = 1 } = option;
  const value = signed ? i.signed(field) : i.get(field);
  return value === usual && !option.required ? undefined : `${name}=${names?.[value] ?? (value + base) * step}`;
}

const isWord = (known: string, lower: string): boolean =>
  known.length === lower.length && known.toLowerCase() === lower;

/** Such as "point, linear or keep". */
export function oneOf(words: readonly (string | undefined)[]): string {
  const given = words.filter((word) => word !== undefined);
  return `${given.slice(0, -1).join(", ")} or ${given.at(-1)}`;
}

export function parseOption(e: Encoder, token: Token, options: readonly Option[]): void {
  const { 1: name = "", 2: text = "" } = match(token, /^([^=]+)=([^=]+)$/, "an option, as Name=value");
  const option = options.find((known) => isWord(known.name, name));
  if (!option) throw mistake(token, "this instruction has no such option");
  const { field, names = [], signed, base = 0, step = 1 } = option;
  const named = names.findIndex((known) => isWord(known ?? "", text));
  if (named < 0 && Number.isNaN(Number(text))) {
    throw mistake(token, `${option.name} takes ${option.names ? oneOf(names) : "a number"}`);
  }
  e.put(field, named >= 0 ? named : Number(text) / step - base, token, signed);
}

/** A register or constant: `r1`, `r[1+aL]`, or with an absolute value `r_abs[1]`. */
export interface Place {
  readonly file: string;
  readonly number: number;
  readonly index?: string;
  readonly absolute?: boolean;
}

export function printPlace({ file, number, index, absolute }: Place): string {
  if (!index && !absolute) return `${file}${number}`;
  return `${file}${absolute ? "_abs" : ""}[${number}${index ? `+${index}` : ""}]`;
}

const PLACE = /^(-?)([rc])(_abs)?(?:(\d+)|\[(\d+)(?:\+(a0|al))?\])(?:\.([xyzw01_]{1,4}))?$/;

export function parsePlace(token: Token): Place & { negated: boolean; lanes: string | undefined } {
  const found = match(token, PLACE, "a register or a constant");
  const { 1: sign, 2: file = "", 3: absolute, 4: plain, 5: bracketed, 6: index, 7: lanes } = found;
  if (file === "r" && index === "a0") throw mistake(token, "registers can only be relative to aL");
  return { file, number: Number(plain ?? bracketed), index, absolute: !!absolute, negated: sign === "-", lanes };
}

/** Encodes a register with no modifier, and gives the letters after its dot. */
export function parseRegister(e: Encoder, token: Token, number: Field, relative: Field): string | undefined {
  const place = parsePlace(token);
  if (place.file !== "r" || place.absolute || place.negated) throw mistake(token, "expected a plain register");
  e.put(number, place.number, token);
  e.put(relative, place.index !== undefined, token);
  return place.lanes;
}

export function printRegister(i: Instruction, number: Field, relative: Field): string {
  return printPlace({ file: "r", number: i.get(number), index: i.has(relative) ? "aL" : undefined });
}

/** The components that a swizzle names. Its last letter repeats. */
export function componentsOf(token: Token, letters: string | undefined, count: number): number[] {
  const given = letters ?? COMPONENTS.slice(0, count);
  const components: number[] = [];
  for (let at = 0; at < count; at++) components.push(componentOf(given[Math.min(at, given.length - 1)]));
  if (given.length > count || components.includes(-1))
    throw mistake(token, `expected a swizzle of up to ${count} of xyzw`);
  return components;
}

function componentOf(letter: string): number {
  return letter === "x" ? 0 : letter === "y" ? 1 : letter === "z" ? 2 : letter === "w" ? 3 : -1;
}

/** A letter for each of the first lanes. */
export function spellLanes(letter: (lane: number) => string, count = 4): string {
  let letters = "";
  for (let lane = 0; lane < count; lane++) letters += letter(lane);
  return letters;
}

/** The suffix for the four lanes of a destination. */
export function printLanes(lanes: string): string {
  return lanes === COMPONENTS ? "" : lanes === "____" ? "._" : `.${lanes}`;
}

const DEST_LANES = "xyzw010_";

export const fetchDest: Operand = {
  print(i) {
    const lanes = spellLanes((lane) => DEST_LANES[i.get(partOf(FetchField.DestSwizzle, 3 * lane, 3))]);
    return printRegister(i, FetchField.Dest, FetchField.DestRelative) + printLanes(lanes);
  },
  parse(e, token) {
    const lanes = parseRegister(e, token, FetchField.Dest, FetchField.DestRelative) ?? COMPONENTS;
    for (let lane = 0; lane < 4; lane++) {
      const from = lane < lanes.length ? DEST_LANES.indexOf(lanes[lane]) : DestLane.Keep;
      e.put(partOf(FetchField.DestSwizzle, 3 * lane, 3), from, token);
    }
  },
};

/** A fetch's source, of which `shown` components count. All that `swizzle` holds may be given. */
export function fetchSource(swizzle: Field, shown: (i: Instruction) => number): Operand {
  const count = (swizzle & 31) / 2;
  return {
    print(i) {
      const letters = spellLanes((at) => COMPONENTS[i.get(partOf(swizzle, 2 * at, 2))], shown(i));
      return `${printRegister(i, FetchField.Source, FetchField.SourceRelative)}.${letters}`;
    },
    parse(e, token) {
      const letters = parseRegister(e, token, FetchField.Source, FetchField.SourceRelative);
      for (const [at, component] of componentsOf(token, letters, count).entries()) {
        e.put(partOf(swizzle, 2 * at, 2), component, token);
      }
    },
  };
}

/** A prefix and a number, such as `tf3`. */
export function numbered(prefix: string, field: Field): Operand {
  const pattern = new RegExp(`^${prefix}(\\d+)$`);
  return {
    print: (i) => `${prefix}${i.get(field)}`,
    parse: (e, token) => e.put(field, Number(match(token, pattern, `${prefix} and a number`)[1]), token),
  };
}

/** Streams count down from the last constant. */
export const vertexStream: Operand = {
  print: (i) => `vf${VERTEX_CONSTANTS - 1 - vertexConstantOf(i)}`,
  parse(e, token) {
    const constant = VERTEX_CONSTANTS - 1 - Number(match(token, /^vf(\d+)$/, "vf and a number")[1]);
    e.put(FetchField.Constant, Math.floor(constant / 3), token);
    e.put(VertexField.Third, constant % 3, token);
  },
};

export const booleanTest: Operand = {
  print: (i) => `${i.has(ControlField.Condition) ? "" : "!"}b${i.get(ControlField.Boolean)}`,
  parse(e, token) {
    const [, not, number] = match(token, /^(!?)b(\d+)$/, "a boolean constant");
    e.put(ControlField.Condition, not === "", token);
    e.put(ControlField.Boolean, Number(number), token);
  },
};

export const target: Operand = {
  print: (i) => `L${i.get(ControlField.Target)}`,
  parse(e, token, labels) {
    const index = labels(token.text);
    if (index === undefined) throw mistake(token, "there is no such label");
    e.put(ControlField.Target, index, token);
  },
};

export function keyword(word: string): Operand {
  const pattern = new RegExp(`^${word}$`);
  return { word, print: () => word, parse: (_, token) => void match(token, pattern, word) };
}

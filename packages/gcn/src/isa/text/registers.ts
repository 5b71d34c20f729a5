import type { Field } from "../fields.ts";
import { Operand } from "../opcode.ts";
import type { Bits } from "./bits.ts";
import { type Part, type Scanner, scalarKey } from "./scanner.ts";

export interface Range {
  readonly first: Operand;
  readonly count: number;
}

const BANKS = [
  { name: "s", first: 0, size: 104 },
  { name: "ttmp", first: Operand.Ttmp, size: 12 },
  { name: "v", first: Operand.V0, size: 256 },
];

const PAIRS = {
  flat_scratch: Operand.FlatScratch,
  vcc: Operand.Vcc,
  tba: Operand.Tba,
  tma: Operand.Tma,
  exec: Operand.Exec,
};

/** A count of 0 fits an operand of any width. The first name of each is the one to print. */
const NAMED: readonly (Range & { readonly name: string })[] = /* @__PURE__ */ namedRegisters();

function namedRegisters(): (Range & { name: string })[] {
  const conditions = { vccz: Operand.Vccz, execz: Operand.Execz, scc: Operand.Scc };
  return [
    { name: "m0", first: Operand.M0, count: 1 },
    ...Object.entries(PAIRS).flatMap(([name, first]) => [
      { name, first, count: 2 },
      { name: `${name}_lo`, first, count: 1 },
      { name: `${name}_hi`, first: first + 1, count: 1 },
    ]),
    ...["src_", ""].flatMap((prefix) => [
      ...Object.entries(conditions).map(([name, first]) => ({ name: prefix + name, first, count: 0 })),
      { name: `${prefix}lds_direct`, first: Operand.LdsDirect, count: 1 },
    ]),
  ];
}

/** By count, then by first register. */
const knownNames: string[][] = [];

export function registerName(first: Operand, count: number): string {
  knownNames[count] ??= [];
  knownNames[count][first] ??= spell(first, count);
  return knownNames[count][first];
}

function spell(first: Operand, count: number): string {
  const bank = BANKS.find((candidate) => first >= candidate.first && first < candidate.first + candidate.size);
  if (!bank)
    return NAMED.find((named) => named.first === first && (named.count || count) === count)?.name ?? `invalid_${first}`;
  const index = first - bank.first;
  return count === 1 ? `${bank.name}${index}` : `${bank.name}[${index}:${index + count - 1}]`;
}

const REGISTER =
  /(?:s|v|ttmp)(?:\d+\b|\s*\[\s*\d+\s*(?::\s*\d+\s*)?\])|(?:src_)?(?:m0|flat_scratch|vcc|tba|tma|exec|scc|lds_direct)\w*/y;

/** Only spellings that `registerName` gives, so there is a limit to them. */
const knownRanges = new Map<string, Range>();

export function readRegister(scanner: Scanner): Range | undefined {
  const text = scanner.token(REGISTER);
  if (text === undefined) return undefined;
  let range = knownRanges.get(text);
  if (!range) {
    range = rangeOf(text, scanner);
    const name = spell(range.first, range.count);
    if (name === text) knownRanges.set(name, range);
  }
  return range;
}

function rangeOf(text: string, scanner: Scanner): Range {
  const [, prefix, low, high = low] = /^(s|v|ttmp)\W*(\d+)\W*(\d+)?/.exec(text) ?? [];
  const bank = BANKS.find(({ name }) => name === prefix);
  if (!bank) return NAMED.find(({ name }) => name === text) ?? scanner.fail(`there is no register ${text}`);
  const count = Number(high) - Number(low) + 1;
  if (count < 1 || Number(high) >= bank.size) scanner.fail(`the ${prefix} registers run from 0 to ${bank.size - 1}`);
  const alignment = prefix === "v" ? 1 : Math.min(count, 4);
  if (Number(low) % alignment !== 0) scanner.fail(`these registers must start at a multiple of ${alignment}`);
  return { first: bank.first + Number(low), count };
}

export const widthProblem = (count: number, wanted: number): string | false =>
  count !== wanted && `expected ${wanted === 1 ? "one register" : `${wanted} registers`}`;

/** A number of registers, which may depend on the modifiers. */
type Width = number | ((bits: Bits) => number);

/** VGPRs, or `off` where there are none. With `anyWidth`, the text may name more or fewer than it prints. */
export function vgprs(field: Field, width: Width, anyWidth = false): Part {
  const countIn = (bits: Bits): number => (typeof width === "number" ? width : width(bits));
  return {
    print: (bits) => (countIn(bits) === 0 ? "off" : registerName(Operand.V0 + bits.get(field), countIn(bits))),
    read(scanner, bits) {
      const range = scanner.take("off") ? { first: Operand.V0, count: 0 } : readRegister(scanner);
      if (!range || range.first < Operand.V0) return scanner.fail("expected a VGPR");
      bits.set(field, range.first - Operand.V0);
      if ((anyWidth && range.count > 0) || range.count === width) return;
      scanner.later(() =>
        countIn(bits) === 0 ? range.count > 0 && "expected off" : widthProblem(range.count, countIn(bits)),
      );
    },
  };
}

/** Scalar registers. The field counts them in steps of `scale`. */
export function sgprs(field: Field, count: number, scale = 1): Part {
  return {
    print: (bits) => registerName(bits.get(field) * scale, count),
    read(scanner, bits) {
      const range = readRegister(scanner);
      if (!range || range.first > Operand.ExecHi) return scanner.fail("expected a scalar register");
      const problem = widthProblem(range.count, count);
      if (problem) scanner.fail(problem);
      bits.set(field, range.first / scale);
    },
  };
}

/** The mask that the short encodings imply. */
export function impliedVcc(isSource: boolean): Part {
  return {
    print: () => "vcc",
    read(scanner) {
      if (!scanner.token(/vcc\b/y)) scanner.fail("expected vcc");
      if (isSource) scanner.readsScalar(scalarKey(Operand.Vcc, 2));
    },
  };
}

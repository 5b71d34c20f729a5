// What the compile path keeps of an encoding's description: where each field is, and which values are reserved.

import { type Encoding, guardOf } from "./encoding.ts";
import { Field, Form, PT, RZ } from "./fields.ts";
import { type Bits, isSequence, type Syntax } from "./grammar.ts";
import { Mnemonic } from "./mnemonics.ts";
import { Condition } from "./system-modes.ts";

/** A `Bits` packed in an int32, called a locator: the position of each member. */
enum Packed {
  Width = 6,
  Flip = 12,
  /** A locator with nothing from here up is read the short way. */
  Signed = 20,
  Scale = 21,
  Top = 25,
}

function locate({ at, width, top = 0, signed = false, scale = 0, flip = 0 }: Bits): number {
  // A whole word counts as signed, which keeps it off the short way, where its mask would overflow.
  const sign = signed || width === 32 ? 1 << Packed.Signed : 0;
  return at | (width << Packed.Width) | (flip << Packed.Flip) | sign | (scale << Packed.Scale) | (top << Packed.Top);
}

/** The value that a locator finds in an instruction's two words. */
export function extract(locator: number, low: number, high: number): number {
  // The 32 bits from its position on. Shift counts wrap at 32, and a mask stands in for a branch.
  const inHigh = (locator << 26) >> 31;
  const bits = (((low >>> locator) | ((high << 1) << ~locator)) & ~inHigh) | ((high >> locator) & inHigh);
  if (locator >= 1 << Packed.Signed) return widen(locator, bits, (locator >> Packed.Width) & 63, high);
  return (bits & ((1 << (locator >> Packed.Width)) - 1)) ^ (locator >> Packed.Flip);
}

/** The first bit of a field, or -1 if the encoding lacks it. */
export function positionOf(locator: number): number {
  return (locator >> Packed.Width) & 63 ? locator & 63 : -1;
}

/** The long way. */
function widen(locator: number, bits: number, width: number, high: number): number {
  const top = locator >> Packed.Top;
  let spare = 32 - width;
  let aligned = bits << spare;
  if (top !== 0) {
    aligned = (aligned >>> 1) | ((high >> top) << 31);
    spare--;
  }
  const extended = locator & (1 << Packed.Signed) ? aligned >> spare : aligned >>> spare;
  return (extended << ((locator >> Packed.Scale) & 15)) ^ ((locator >> Packed.Flip) & 255);
}

/** A choice that can lead to a reserved value. A branch is the rules that apply next, or null if it is reserved. */
interface Rule {
  readonly locator: number;
  /** As in `Choice`, or -1. */
  readonly equals: number;
  readonly branches: readonly (readonly Rule[] | null)[];
}

function obeys(rules: readonly Rule[], low: number, high: number): boolean {
  for (let i = 0; i < rules.length; i++) {
    const { locator, equals, branches } = rules[i];
    const found = extract(locator, low, high);
    const index = equals < 0 ? found : found === equals ? 0 : 1;
    const branch = index < branches.length ? branches[index] : null;
    if (branch === null || (branch.length > 0 && !obeys(branch, low, high))) return false;
  }
  return true;
}

export class Layout {
  readonly mnemonic: Mnemonic;
  readonly form: Form;
  /** The bits of each word that the modifiers and the rules read. */
  modifierLow = 0;
  modifierHigh = 0;
  /** A locator for each `Field`. */
  readonly locators = new Int32Array(Field.Count);
  private readonly rules: Rule[] = [];
  /** As in `Writes`. */
  writeField: Field | undefined = undefined;
  writeCounts: readonly number[] = [1];

  /** Without an encoding, the layout of an invalid instruction. */
  constructor(encoding?: Encoding) {
    const { locators } = this;
    this.mnemonic = encoding?.mnemonic ?? Mnemonic.Invalid;
    this.form = encoding?.form ?? Form.Register;
    locators.fill(RZ << Packed.Flip, Field.Rd, Field.Rc + 1);
    locators.fill(PT << Packed.Flip, Field.Guard, Field.Pc + 1);
    locators[Field.Condition] = Condition.T << Packed.Flip;
    if (encoding) this.collect([guardOf(encoding), encoding.describe(encoding.form)], this.rules);
    for (let field = Field.Condition; field < Field.Count; field++) this.watch(locators[field]);
  }

  /** Whether no modifier has a reserved value. */
  allows(low: number, high: number): boolean {
    return obeys(this.rules, low, high);
  }

  /** Counts a locator's bits among the modifiers'. */
  private watch(locator: number): void {
    const at = locator & 63;
    const top = locator >> Packed.Top;
    if (top !== 0) this.modifierHigh |= 1 << top;
    for (let bit = at; bit < at + ((locator >> Packed.Width) & 63); bit++) {
      if (bit < 32) this.modifierLow |= 1 << bit;
      else this.modifierHigh |= 1 << bit;
    }
  }

  private collect(syntax: Syntax, rules: Rule[]): void {
    if (typeof syntax === "string") return;
    if (isSequence(syntax)) {
      for (const part of syntax) this.collect(part, rules);
    } else if (syntax.kind === "implied") {
      this.locators[syntax.field] = syntax.value << Packed.Flip;
    } else if (syntax.kind === "writes") {
      this.writeField = syntax.field;
      this.writeCounts = syntax.counts;
    } else if (syntax.kind !== "unprinted") {
      const { field, at, width, top } = syntax.bits;
      if (field !== undefined) this.locators[field] = locate(syntax.bits);
      if (syntax.kind === "value") return;

      const branches = syntax.options.map((option) => {
        if (option === null) return null;
        const nested: Rule[] = [];
        this.collect(option, nested);
        return nested;
      });
      const { equals = -1 } = syntax;
      const complete = equals >= 0 || branches.length === 1 << (top === undefined ? width : width + 1);
      if (!complete || branches.some((branch) => branch === null || branch.length > 0)) {
        const locator = locate({ at, width, top });
        rules.push({ locator, equals, branches });
        this.watch(locator);
      }
    }
  }
}

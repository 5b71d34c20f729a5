import { type Field, Form } from "./fields.ts";
import { extract, Layout, obeys } from "./layout.ts";
import { encodingNumber } from "./lookup.ts";
import { Mnemonic } from "./mnemonics.ts";
import { ENCODINGS } from "./table/index.ts";

const INVALID = new Layout();

/** By encoding number, each made when first met. */
const layouts: (Layout | undefined)[] = [INVALID, ...ENCODINGS.map(() => undefined)];

function addLayout(number: number): Layout {
  const layout = new Layout(ENCODINGS[number - 1]);
  layouts[number] = layout;
  return layout;
}

/** A cursor that reads one instruction at a time, and allocates nothing. */
export class Instruction {
  mnemonic = Mnemonic.Invalid;
  form = Form.Register;
  /** The instruction's two words, as int32. */
  low = 0;
  high = 0;
  private layout = INVALID;
  private locators = INVALID.locators;

  /** Moves to an instruction. One with an unknown opcode or a reserved modifier value is `Mnemonic.Invalid`. */
  decode(low: number, high: number): Mnemonic {
    const number = encodingNumber(high);
    let layout = layouts[number] ?? addLayout(number);
    if (layout.rules.length > 0 && !obeys(layout.rules, low, high)) layout = INVALID;
    this.low = low | 0;
    this.high = high | 0;
    this.layout = layout;
    this.locators = layout.locators;
    this.form = layout.form;
    this.mnemonic = layout.mnemonic;
    return layout.mnemonic;
  }

  /** A field's value, as an int32. `Field` says what one that the encoding lacks reads as. */
  get(field: Field): number {
    return extract(this.locators[field], this.low, this.high);
  }

  /** Whether a field is not zero. */
  has(field: Field): boolean {
    return extract(this.locators[field], this.low, this.high) !== 0;
  }

  /**
   * At most this many consecutive registers are written from `Rd`, and from `Rd2`, unless that is RZ. No other
   * register is. The predicates written are `Pd` and `Pd2`, or any for R2P.
   */
  writeCount(): number {
    const { writeField, writeCounts } = this.layout;
    return writeCounts[writeField === undefined ? 0 : this.get(writeField)];
  }
}

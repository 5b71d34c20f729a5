import { type Field, Form } from "./fields.ts";
import { extract, Layout } from "./layout.ts";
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

function layoutOf(high: number): Layout {
  const number = encodingNumber(high);
  return layouts[number] ?? addLayout(number);
}

/** A cursor that reads one instruction at a time, and allocates nothing. */
export class Instruction {
  mnemonic = Mnemonic.Invalid;
  form = Form.Register;
  /** The instruction's two words, as int32. */
  low = 0;
  high = 0;
  private layout = INVALID;
  private values = INVALID.values;

  /**
   * Moves to an instruction and unpacks its fields, which hold until any cursor decodes another. One with an unknown
   * opcode or a reserved modifier value is `Mnemonic.Invalid`.
   */
  decode(low: number, high: number): Mnemonic {
    const found = layoutOf(high);
    const layout = found.unpack(low, high) ? found : INVALID;
    this.values = layout.values;
    this.form = layout.form;
    return this.moveTo(layout, low, high);
  }

  /** Moves to an instruction for a quick look: reserved modifier values pass, and only `peek` reads its fields. */
  glance(low: number, high: number): Mnemonic {
    return this.moveTo(layoutOf(high), low, high);
  }

  private moveTo(layout: Layout, low: number, high: number): Mnemonic {
    this.low = low | 0;
    this.high = high | 0;
    this.layout = layout;
    this.mnemonic = layout.mnemonic;
    return layout.mnemonic;
  }

  /** A field's value, as an int32. `Field` says what one that the encoding lacks reads as. */
  get(field: Field): number {
    return this.values[field];
  }

  /** Whether a field is not zero. */
  has(field: Field): boolean {
    return this.values[field] !== 0;
  }

  peek(field: Field): number {
    return extract(this.layout.locators[field], this.low, this.high);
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

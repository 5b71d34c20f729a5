import { Field, Form, PT, RZ } from "./fields.ts";
import { extract, extractShort, Layout } from "./layout.ts";
import { encodingNumber } from "./lookup.ts";
import { Mnemonic } from "./mnemonics.ts";
import { ENCODINGS } from "./table/index.ts";
import { MODIFIERS, variantRow } from "./variants.ts";

const INVALID = new Layout();

/** By encoding number, each made when first met. */
const layouts: (Layout | undefined)[] = [INVALID, ...ENCODINGS.map(() => undefined)];

function layoutOf(number: number): Layout {
  return layouts[number] ?? addLayout(number);
}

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
  /** The fields that most instructions have, as `get` gives them. */
  rd = RZ;
  ra = RZ;
  rb = RZ;
  rc = RZ;
  guard = PT;
  private layout = INVALID;
  private row = 0;

  /**
   * Moves to an instruction, whose fields hold until any cursor decodes another. One with an unknown opcode or a
   * reserved modifier value is `Mnemonic.Invalid`.
   */
  decode(low: number, high: number): Mnemonic {
    const number = encodingNumber(high);
    let layout = layoutOf(number);
    this.row = variantRow(number + 1, layout, low, high);
    if (this.row < 0) {
      layout = INVALID;
      this.row = variantRow(1, INVALID, 0, 0);
    }
    this.form = layout.form;
    this.ra = extractShort(layout.ra, low, high);
    this.rb = extractShort(layout.rb, low, high);
    this.rc = extractShort(layout.rc, low, high);
    this.guard = extractShort(layout.guard, low, high);
    return this.moveTo(layout, low, high);
  }

  /** Moves to an instruction for a quick look: reserved modifier values pass, and only `rd` and `peek` read fields. */
  glance(low: number, high: number): Mnemonic {
    return this.moveTo(layoutOf(encodingNumber(high)), low, high);
  }

  private moveTo(layout: Layout, low: number, high: number): Mnemonic {
    this.low = low | 0;
    this.high = high | 0;
    this.layout = layout;
    this.rd = extractShort(layout.rd, low, high);
    this.mnemonic = layout.mnemonic;
    return layout.mnemonic;
  }

  /** A field's value, as an int32. `Field` says what one that the encoding lacks reads as. */
  get(field: Field): number {
    return field < Field.Condition ? this.peek(field) : MODIFIERS[this.row + field];
  }

  /** Whether a modifier is not zero. */
  has(modifier: Field): boolean {
    return MODIFIERS[this.row + modifier] !== 0;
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

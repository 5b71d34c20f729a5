import { Field, Form, PT, RZ } from "./fields.ts";
import { extract, extractByte } from "./layout.ts";
import { Mnemonic } from "./mnemonics.ts";
import { INVALID, layoutOf, SUMMARIES, Summary, summaryOf } from "./summaries.ts";
import { MODIFIERS, variantRow } from "./variants.ts";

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
  private summary = INVALID;
  private row = 0;

  /**
   * Moves to an instruction, whose fields hold until any cursor decodes another. One with an unknown opcode or a
   * reserved modifier value is `Mnemonic.Invalid`.
   */
  decode(low: number, high: number): Mnemonic {
    this.summary = summaryOf(high);
    this.row = variantRow(this.summary, low, high);
    if (this.row < 0) this.invalidate();
    const { summary } = this;
    this.form = SUMMARIES[summary | Summary.Form];
    this.ra = extractByte(SUMMARIES[summary | Summary.Ra], low, high);
    this.rb = extractByte(SUMMARIES[summary | Summary.Rb], low, high);
    this.rc = extractByte(SUMMARIES[summary | Summary.Rc], low, high);
    this.guard = extractByte(SUMMARIES[summary | Summary.Guard], low, high);
    return this.moveTo(summary, low, high);
  }

  /** Moves to an instruction for a quick look: reserved modifier values pass, and only operands can be read, by `get`. */
  glance(low: number, high: number): Mnemonic {
    this.summary = summaryOf(high);
    return this.moveTo(this.summary, low, high);
  }

  private invalidate(): void {
    this.summary = INVALID;
    this.row = variantRow(INVALID, 0, 0);
  }

  private moveTo(summary: number, low: number, high: number): Mnemonic {
    this.low = low | 0;
    this.high = high | 0;
    this.rd = extractByte(SUMMARIES[summary | Summary.Rd], low, high);
    this.mnemonic = SUMMARIES[summary | Summary.Mnemonic];
    return this.mnemonic;
  }

  /** A field's value, as an int32. `Field` says what one that the encoding lacks reads as. */
  get(field: Field): number {
    return field < Field.Condition ? this.operand(field) : MODIFIERS[this.row | field];
  }

  /** Whether a modifier is not zero. */
  has(modifier: Field): boolean {
    return MODIFIERS[this.row | modifier] !== 0;
  }

  private operand(field: Field): number {
    return extract(SUMMARIES[this.summary + Summary.Operands + field], this.low, this.high);
  }

  /**
   * At most this many consecutive registers are written from `Rd`, and from `Rd2`, unless that is RZ. No other
   * register is. The predicates written are `Pd` and `Pd2`, or any for R2P.
   */
  writeCount(): number {
    const { writeField, writeCounts } = layoutOf(this.summary);
    return writeCounts[writeField === undefined ? 0 : this.get(writeField)];
  }
}

import { Field, Form, PT, RZ } from "./fields.ts";
import { extract } from "./layout.ts";
import { Mnemonic } from "./mnemonics.ts";
import { guardIn, INVALID, registersOf, SUMMARIES, Summary, summaryOf } from "./summaries.ts";
import { MODIFIERS, variantRow, WRITE_COUNT } from "./variants.ts";

/** Code comes in groups of a scheduling word and three instructions. */
export const GROUP_BYTES = 32;

/** The words of a decoded instruction. Records lie end to end. */
export enum Decoded {
  Low,
  High,
  /** A byte each for `rd`, `ra`, `rb` and `rc`. */
  Registers,
  /** The members of `Identity`. */
  Identity,
  Size,
}

/** Where each member starts, after the mnemonic. Rows are multiples of 32 and 128, whose zeros are left out. */
enum Identity {
  Guard = 8,
  Summary = 11,
  Variant = 20,
}

/**
 * Decodes an instruction into a record, which is good until the table of variants is next emptied. One with an unknown
 * opcode or a reserved modifier value is `Mnemonic.Invalid`.
 */
export function decodeInto(records: Int32Array, at: number, low: number, high: number): Mnemonic {
  let summary = summaryOf(high);
  let row = variantRow(summary, low, high);
  if (row < 0) {
    summary = INVALID;
    row = variantRow(INVALID, 0, 0);
  }
  const mnemonic = SUMMARIES[summary | Summary.Mnemonic];
  records[at] = low;
  records[at | Decoded.High] = high;
  records[at | Decoded.Registers] = registersOf(summary, low, high);
  records[at | Decoded.Identity] =
    mnemonic |
    (guardIn(summary, low) << Identity.Guard) |
    (summary << (Identity.Summary - 5)) |
    (row << (Identity.Variant - 7));
  return mnemonic;
}

const loneRecord = new Int32Array(Decoded.Size);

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

  /** Moves to an instruction, whose fields hold until any other is decoded. */
  decode(low: number, high: number): Mnemonic {
    decodeInto(loneRecord, 0, low, high);
    return this.moveTo(loneRecord, 0);
  }

  /** Moves to one that `decodeInto` has decoded. */
  moveTo(records: Int32Array, at: number): Mnemonic {
    const registers = records[at | Decoded.Registers];
    const identity = records[at | Decoded.Identity];
    this.low = records[at];
    this.high = records[at | Decoded.High];
    this.rd = registers & 255;
    this.ra = (registers >> 8) & 255;
    this.rb = (registers >> 16) & 255;
    this.rc = registers >>> 24;
    this.guard = (identity >> Identity.Guard) & 7;
    this.summary = ((identity >> Identity.Summary) & 511) << 5;
    this.row = (identity >> Identity.Variant) << 7;
    this.form = SUMMARIES[this.summary | Summary.Form];
    this.mnemonic = identity & 255;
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
    return MODIFIERS[this.row | WRITE_COUNT];
  }
}

// An encoding with its modifiers is a variant. Compilers use a few hundred, so each is unpacked once, into a table.
import { Field } from "./fields.ts";
import { extract } from "./layout.ts";
import { layoutOf, SUMMARIES, Summary } from "./summaries.ts";

enum Table {
  RowBits = 11,
  /** It is emptied when it is this full, which takes far more variants than games have. */
  MostRows = 1536,
  /** A row has a byte for each modifier `Field`. In place of the operands, it has the words of `Key`. */
  RowShift = 7,
}

enum Key {
  /** 0 in a free row. */
  Encoding,
  Low,
  High,
  /** Where the row starts, or -1 if a modifier has a reserved value. */
  Start,
}

/** After the modifiers, a row has the number of registers that are written. */
export const WRITE_COUNT = Field.Count;

/** The values of the modifiers, by row and `Field`. */
export const MODIFIERS = new Uint8Array(1 << (Table.RowBits + Table.RowShift));
const keys = new Int32Array(MODIFIERS.buffer);
let rowCount = 0;
let emptyings = 0;

/** A row holds for as long as this stays the same. */
export function variantEpoch(): number {
  return emptyings;
}

/**
 * Where an instruction's row starts in `MODIFIERS`, or -1 if it has a reserved value. `summary` is its encoding's row in
 * `SUMMARIES`.
 */
export function variantRow(summary: number, low: number, high: number): number {
  const encoding = summary | 1;
  const keyLow = low & SUMMARIES[summary | Summary.ModifierLow];
  const keyHigh = high & SUMMARIES[summary | Summary.ModifierHigh];
  const hash = Math.imul(Math.imul(keyHigh ^ encoding, 0x2c1b_3c6d) ^ keyLow, 0x297a_2d39);
  for (let row = hash >>> (32 - Table.RowBits); ; row = (row + 1) & ((1 << Table.RowBits) - 1)) {
    const at = row << (Table.RowShift - 2);
    const differences = (keys[at] ^ encoding) | (keys[at | Key.Low] ^ keyLow) | (keys[at | Key.High] ^ keyHigh);
    if (differences === 0) return keys[at | Key.Start];
    if (keys[at] === 0) return unpack(at, summary, keyLow, keyHigh);
  }
}

function unpack(at: number, summary: number, low: number, high: number): number {
  if (++rowCount > Table.MostRows) {
    keys.fill(0);
    rowCount = 0;
    emptyings++;
    return variantRow(summary, low, high);
  }
  const layout = layoutOf(summary);
  for (let field = Field.Condition; field < Field.Count; field++) {
    MODIFIERS[4 * at + field] = extract(layout.locators[field], low, high);
  }
  const { writeField, writeCounts } = layout;
  MODIFIERS[4 * at + WRITE_COUNT] = writeCounts[writeField === undefined ? 0 : MODIFIERS[4 * at + writeField]];
  keys[at] = summary | 1;
  keys[at + Key.Low] = low;
  keys[at + Key.High] = high;
  keys[at + Key.Start] = layout.allows(low, high) ? 4 * at : -1;
  return keys[at + Key.Start];
}

// An encoding with its modifiers is a variant. Compilers use a few hundred, so each is unpacked once, into a table.
import { Field } from "./fields.ts";
import { extract, type Layout } from "./layout.ts";

enum Table {
  RowBits = 11,
  /** A row has a byte for each `Field`. */
  RowShift = 7,
  /** A key is the encoding's number and the modifiers' bits of each word. Then comes the answer. */
  KeyShift = 2,
}

/** The values of the modifiers, by row and `Field`. */
export const MODIFIERS = new Uint8Array(1 << (Table.RowBits + Table.RowShift));
const keys = new Int32Array(1 << (Table.RowBits + Table.KeyShift));

/**
 * Where an instruction's row starts in `MODIFIERS`, or -1 if it has a reserved value. `encoding` numbers the
 * layout, from 1. The row holds until the next call, which may give it to another variant.
 */
export function variantRow(encoding: number, layout: Layout, low: number, high: number): number {
  const keyLow = low & layout.modifierLow;
  const keyHigh = high & layout.modifierHigh;
  const row = Math.imul(Math.imul(keyHigh ^ encoding, 0x2c1b_3c6d) ^ keyLow, 0x297a_2d39) >>> (32 - Table.RowBits);
  const at = row << Table.KeyShift;
  if (((keys[at] ^ encoding) | (keys[at + 1] ^ keyLow) | (keys[at + 2] ^ keyHigh)) === 0) return keys[at + 3];
  return unpack(row, encoding, layout, keyLow, keyHigh);
}

function unpack(row: number, encoding: number, layout: Layout, low: number, high: number): number {
  const start = row << Table.RowShift;
  const at = row << Table.KeyShift;
  for (let field = Field.Condition; field < Field.Count; field++) {
    MODIFIERS[start + field] = extract(layout.locators[field], low, high);
  }
  keys[at] = encoding;
  keys[at + 1] = low;
  keys[at + 2] = high;
  keys[at + 3] = layout.allows(low, high) ? start : -1;
  return keys[at + 3];
}

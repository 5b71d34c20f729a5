// What the cursor needs of each encoding, as rows of one array, which is quicker to read than objects are.
import { Field, PT, RZ } from "./fields.ts";
import { Layout, positionOf } from "./layout.ts";
import { encodingNumber } from "./lookup.ts";
import { ENCODINGS } from "./table/index.ts";

/** The words of a row. */
export enum Summary {
  /** 1 once the row is filled in, which is when its encoding is first met. */
  Ready,
  Mnemonic,
  Form,
  /** The bits of each word that the modifiers take. */
  ModifierLow,
  ModifierHigh,
  /** RZ in the byte of each register that it lacks, as `registersOf` packs them. */
  NoRegisters,
  /** PT if it has no guard. */
  NoGuard,
  /** Eight times the index in `PLACES` of each. */
  RbShift,
  RcShift,
  /** The locator of each operand `Field`. */
  Operands,
}

const ROW_SHIFT = 5;
/** The bits at which a register's number can start. `Rd` has only the first place, and `Ra` only the second. */
const PLACES = [0, 8, 20, 39];

export const SUMMARIES = new Int32Array((ENCODINGS.length + 1) << ROW_SHIFT);
const layouts = Array.from<Layout | undefined>({ length: ENCODINGS.length + 1 });

/** The row of what is no instruction. */
export const INVALID = fill(0);

/** Where the row starts for an instruction with this high word. */
export function summaryOf(high: number): number {
  const row = encodingNumber(high) << ROW_SHIFT;
  return SUMMARIES[row] === 0 ? fill(row) : row;
}

/** A byte each for `Rd`, `Ra`, `Rb` and `Rc`. */
export function registersOf(row: number, low: number, high: number): number {
  const placed = (low & 0xffff) | ((low >> 4) & 0xff_0000) | ((high >> 7) << 24);
  const rb = (placed >> SUMMARIES[row | Summary.RbShift]) & 255;
  const rc = placed >> SUMMARIES[row | Summary.RcShift];
  return (low & 0xffff) | (rb << 16) | (rc << 24) | SUMMARIES[row | Summary.NoRegisters];
}

export function guardIn(row: number, low: number): number {
  return ((low >> 16) & PT) | SUMMARIES[row | Summary.NoGuard];
}

export function layoutOf(row: number): Layout {
  return layouts[row >> ROW_SHIFT] as Layout;
}

function fill(row: number): number {
  const layout = new Layout(row === 0 ? undefined : ENCODINGS[(row >> ROW_SHIFT) - 1]);
  const { mnemonic, form, modifierLow, modifierHigh, locators } = layout;
  const places = [Field.Rd, Field.Ra, Field.Rb, Field.Rc].map((field) => PLACES.indexOf(positionOf(locators[field])));
  const noRegisters = places.reduce((bytes, place, index) => (place < 0 ? bytes | (RZ << (8 * index)) : bytes), 0);
  const noGuard = positionOf(locators[Field.Guard]) < 0 ? PT : 0;
  SUMMARIES.set(
    [1, mnemonic, form, modifierLow, modifierHigh, noRegisters, noGuard, 8 * places[2], 8 * places[3]],
    row,
  );
  SUMMARIES.set(locators.subarray(0, Field.Condition), row + Summary.Operands);
  layouts[row >> ROW_SHIFT] = layout;
  return row;
}

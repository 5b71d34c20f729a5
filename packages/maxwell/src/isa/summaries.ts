// What the cursor needs of each encoding, as rows of one array, which is quicker to read than objects are.
import { Field } from "./fields.ts";
import { byteLocator, Layout } from "./layout.ts";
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
  /** Byte locators. */
  Rd,
  Ra,
  Rb,
  Rc,
  Guard,
  /** The locator of each operand `Field`. */
  Operands,
}

const ROW_SHIFT = 5;

export const SUMMARIES = new Int32Array((ENCODINGS.length + 1) << ROW_SHIFT);
const layouts = Array.from<Layout | undefined>({ length: ENCODINGS.length + 1 });

/** The row of what is no instruction. */
export const INVALID = fill(0);

/** Where the row starts for an instruction with this high word. */
export function summaryOf(high: number): number {
  const row = encodingNumber(high) << ROW_SHIFT;
  return SUMMARIES[row] === 0 ? fill(row) : row;
}

export function layoutOf(row: number): Layout {
  return layouts[row >> ROW_SHIFT] as Layout;
}

function fill(row: number): number {
  const layout = new Layout(row === 0 ? undefined : ENCODINGS[(row >> ROW_SHIFT) - 1]);
  const { mnemonic, form, modifierLow, modifierHigh, locators } = layout;
  const bytes = [Field.Rd, Field.Ra, Field.Rb, Field.Rc, Field.Guard].map((field) => byteLocator(locators[field]));
  SUMMARIES.set([1, mnemonic, form, modifierLow, modifierHigh, ...bytes], row);
  SUMMARIES.set(locators.subarray(0, Field.Condition), row + Summary.Operands);
  layouts[row >> ROW_SHIFT] = layout;
  return row;
}

import type { Encoding, Field } from "../fields.ts";
import type { Data } from "../opcode.ts";
import type { Modifier, Part } from "./scanner.ts";

type Settings = readonly (readonly [Field, number])[];

/** One way to write an instruction. Printing and parsing both follow it. */
export interface Form {
  readonly encoding: Encoding;
  /** Such as `_e64`. Text may leave it out. */
  readonly suffix?: string;
  /** The fields that tell it from the forms after it. */
  readonly fixed?: Settings;
  /** The fields that are not zero when their modifiers are left out. */
  readonly defaults?: Settings;
  /** What stands before the operands, with no comma after it. */
  readonly lead?: Part;
  readonly operands: readonly Part[];
  readonly modifiers?: readonly Modifier[];
}

/** The items that apply. */
export const present = <Item>(...items: (Item | false | 0 | Data.None)[]): Item[] =>
  items.filter((item): item is Item => Boolean(item));

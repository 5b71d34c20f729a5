import { NONE, type Value } from "@shaderlift/ir";

/** The steps by which compilers build a 32-bit product `a × b` out of 16-bit ones. */
export enum Step {
  None,
  /** `a.H0 × b.H0 + c` */
  Low,
  /** `a.H0 × b + c` */
  LowTimesWhole,
  /** `a.H0 × b.H1` in the low half and `b.H0` in the high half. */
  Merged,
  /** `a.H1 × b.H0 + (a.H0 × b.H0 >> 16)` */
  Carried,
  /** `a.H0 × b.H1` */
  Cross,
  /** `a.H1 × b.H1 + c` */
  Upper,
  /** The last three where the upper halves are signed. */
  SignedCarried,
  SignedCross,
  SignedUpper,
}

enum Column {
  Result,
  Step,
  A,
  B,
  C,
  Count,
}

const ROWS = 512;
const table = new Int32Array(ROWS * Column.Count);

/** Remembers which step made each recent value, so that the last step can be built as one multiplication. */
export class Products {
  private cleared = false;

  note(result: Value, step: Step, a: Value, b: Value, c: Value): void {
    // An older result may outlive the operands that it was found from.
    if (result <= a || result <= b || result <= c) return;
    if (!this.cleared) table.fill(NONE);
    this.cleared = true;
    const row = rowOf(result);
    table[row + Column.Result] = result;
    table[row + Column.Step] = step;
    table[row + Column.A] = a;
    table[row + Column.B] = b;
    table[row + Column.C] = c;
  }

  /** The step that made a value, if `a` was its first factor. */
  step(value: Value, a: Value): Step {
    const row = rowOf(value);
    return this.cleared && table[row] === value && table[row + Column.A] === a ? table[row + Column.Step] : Step.None;
  }

  /** The operands of that step. */
  a(value: Value): Value {
    return table[rowOf(value) + Column.A] as Value;
  }

  b(value: Value): Value {
    return table[rowOf(value) + Column.B] as Value;
  }

  c(value: Value): Value {
    return table[rowOf(value) + Column.C] as Value;
  }
}

function rowOf(value: Value): number {
  return (value & (ROWS - 1)) * Column.Count;
}

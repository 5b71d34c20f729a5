import { NONE, type Value } from "../program/layout.ts";

/** Something that can be assigned, such as a guest register. It leaves no trace in the program: reads give SSA values. */
export type Variable = number & { readonly brand: "Variable" };

/**
 * The current value of each variable, with a log that undoes an arm's writes when it ends.
 * The method is Brandis and Mössenböck's "Single-pass generation of static single-assignment form for structured languages".
 */
export class Variables {
  readonly current: Value[] = [];
  /** The arm in which each variable was declared or last logged. */
  private readonly loggedIn: number[] = [];
  /** Variable, earlier value and earlier `loggedIn`. */
  private readonly log: number[] = [];
  private logEnd = 0;
  private arm = 0;
  private armCount = 0;
  /** For each open arm, the one around it and where its log starts. */
  private readonly outer: number[] = [];

  declare(initial: Value): Variable {
    this.loggedIn.push(this.arm);
    return (this.current.push(initial) - 1) as Variable;
  }

  write(variable: Variable, value: Value): void {
    if (this.loggedIn[variable] !== this.arm) {
      const { log } = this;
      log[this.logEnd++] = variable;
      log[this.logEnd++] = this.current[variable];
      log[this.logEnd++] = this.loggedIn[variable];
      this.loggedIn[variable] = this.arm;
    }
    this.current[variable] = value;
  }

  openArm(): void {
    this.outer.push(this.arm, this.logEnd);
    this.arm = ++this.armCount;
  }

  /** Undoes the arm's writes to variables from outside it. `changes` gets `edge`, each variable and its last value. */
  closeArm(changes: number[], edge: number): void {
    const { log, current } = this;
    const start = this.outer.pop() ?? 0;
    this.arm = this.outer.pop() ?? 0;
    for (let at = start; at < this.logEnd; at += 3) {
      const variable = log[at];
      changes.push(edge, variable, current[variable]);
      current[variable] = log[at + 1] as Value;
      this.loggedIn[variable] = log[at + 2];
    }
    this.logEnd = start;
  }

  /** Per variable, its row while a merge gathers the values of each edge; else `NONE`. */
  private readonly rowOf: number[] = [];

  /**
   * Sorts `changes` into one row per variable: the variable, then its value on each edge, `NONE` where that is not live.
   * An edge that did not change a variable brings its current value.
   */
  gather(changes: readonly number[], live: readonly boolean[]): number[] {
    const rows: number[] = [];
    const { rowOf, current } = this;
    while (rowOf.length < current.length) rowOf.push(NONE);
    for (let at = 0; at < changes.length; at += 3) {
      if (!live[changes[at]]) continue;
      const variable = changes[at + 1];
      if (rowOf[variable] === NONE) {
        rowOf[variable] = rows.push(variable);
        for (let edge = 0; edge < live.length; edge++) rows.push(live[edge] ? current[variable] : NONE);
      }
      rows[rowOf[variable] + changes[at]] = changes[at + 2];
    }
    for (let row = 0; row < rows.length; row += live.length + 1) rowOf[rows[row]] = NONE;
    return rows;
  }
}

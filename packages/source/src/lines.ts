import type { Value } from "@shaderlift/ir";

/** What a line does to the indentation. */
export enum Nesting {
  Same = 0,
  Opens = 1,
  Closes = 2,
  Both = 3,
  /** The line is left out. */
  Dropped = 4,
}

/** Deeper lines are indented no further, so that the text grows no faster than the program. */
const INDENTS = Array.from({ length: 33 }, (_, depth) => `\n${"  ".repeat(depth)}`);

/** The lines of a function's body. They are indented last, so that a construct can still change its form as it ends. */
export class Lines {
  readonly texts: string[] = [];
  readonly nestings: Nesting[] = [];
  /** The value that each line computes or acts on. */
  readonly values: Value[] = [];
  count = 0;

  add(text: string, value: Value, nesting = Nesting.Same): number {
    this.texts[this.count] = text;
    this.nestings[this.count] = nesting;
    this.values[this.count] = value;
    return this.count++;
  }

  drop(line: number): void {
    this.nestings[line] = Nesting.Dropped;
  }

  /** Each line comes after a line break. */
  join(): string {
    const { texts, nestings } = this;
    let depth = 1;
    let joined = "";
    for (let line = 0; line < this.count; line++) {
      const nesting = nestings[line];
      if (nesting === Nesting.Dropped) continue;
      if (nesting & Nesting.Closes) depth--;
      joined += INDENTS[Math.min(depth, INDENTS.length - 1)] + texts[line];
      if (nesting & Nesting.Opens) depth++;
    }
    return joined;
  }
}

import type { Value } from "@shaderlift/ir";
import { flat } from "./spellings.ts";

/** What a line does to the indentation, and how it ends. */
export enum Line {
  Bare = 0,
  Opens = 1,
  Closes = 2,
  ClosesAndOpens = 3,
  /** It gets a semicolon. */
  Statement = 4,
  /** It is left out. */
  Dropped = 8,
}

/** Deeper lines are indented no further, so that the text grows no faster than the program. */
const MAX_DEPTH = 32;
const breaks = (start: string): string[] =>
  Array.from({ length: MAX_DEPTH + 1 }, (_, depth) => flat(start, "  ".repeat(depth)));
const BREAKS = breaks("\n");
const BREAKS_AFTER_STATEMENT = breaks(";\n");

/** The lines of a function's body. They are indented last, so that a construct can still change its form as it ends. */
export class Lines {
  readonly texts: string[] = [];
  readonly kinds: Line[] = [];
  /** The value that each line computes or acts on. */
  readonly values: Value[] = [];
  count = 0;

  add(text: string, value: Value, kind: Line): number {
    this.texts[this.count] = text;
    this.kinds[this.count] = kind;
    this.values[this.count] = value;
    return this.count++;
  }

  drop(line: number): void {
    this.kinds[line] = Line.Dropped;
  }

  /** The lines in braces. */
  block(): string {
    const { texts, kinds } = this;
    let depth = 1;
    let breaks = BREAKS;
    let joined = " {";
    for (let line = 0; line < this.count; line++) {
      const kind = kinds[line];
      if (kind === Line.Dropped) continue;
      if (kind & Line.Closes) depth--;
      joined = joined + breaks[Math.min(depth, MAX_DEPTH)] + texts[line];
      if (kind & Line.Opens) depth++;
      breaks = kind === Line.Statement ? BREAKS_AFTER_STATEMENT : BREAKS;
    }
    return `${joined + breaks[0]}}`;
  }
}

import { Memo, parseStencil, type Stencil } from "@shaderlift/ir/backend";
import { featuresOf } from "./features.ts";

/** What follows a piece of a template's text. In the source, each is `$` and a letter, then an operand's position. */
export enum Hole {
  None,
  /** `$u0`, `$s0`, `$f0`: an operand, with a constant spelled as unsigned, signed or float. */
  Unsigned,
  Signed,
  Float,
  /** `$d`: the result's `.x`. `$D`: its whole register. */
  Result,
  Register,
  /** `$n0`: a number. */
  Number,
}

export enum Step {
  HoleMask = 0x7,
  PositionShift = 3,
  /** No character of a template's source becomes more. */
  MaxGrowth = 16,
}

const HOLES: Readonly<Record<string, Hole>> = {
  u: Hole.Unsigned,
  s: Hole.Signed,
  f: Hole.Float,
  d: Hole.Result,
  D: Hole.Register,
  n: Hole.Number,
};

/**
 * The instructions for one form of the IR, encoded once. The result may share a register with an operand, so a
 * template writes it only after it has read them all. `T` is always there for scratch.
 */
export class Template {
  readonly stencil: Stencil;
  readonly maxBytes: number;
  features: number;
  /** What the header must hold for it. */
  declaration: Stencil | undefined = undefined;
  readonly instructions: number;

  /** Semicolons divide the instructions of `source`. `component` is where in its register the result ends up. */
  constructor(
    source: string,
    readonly component = 0,
  ) {
    this.features = featuresOf(source);
    const instructions = source.split(";").filter(Boolean);
    this.instructions = instructions.length;
    const text = instructions.map((instruction) => `${instruction};\n`).join("");
    this.maxBytes = (text.length + 1) * Step.MaxGrowth;
    this.stencil = stencilOf(text);
  }
}

export function stencilOf(text: string): Stencil {
  return parseStencil(text, /\$([a-zD]\d*)/, (hole) => HOLES[hole[0]] | (Number(hole.slice(1)) << Step.PositionShift));
}

/** Makes each template when it is first needed. */
export class Templates<Key extends number> extends Memo<Key, Template> {
  constructor(make: (key: Key) => Template | string) {
    super((key) => {
      const made = make(key);
      return typeof made === "string" ? new Template(made) : made;
    });
  }
}

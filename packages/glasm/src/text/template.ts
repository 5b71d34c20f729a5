import { featuresOf } from "./features.ts";
import { writeAscii } from "./numbers.ts";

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
  LengthMask = 0xf,
  HoleShift = 4,
  HoleMask = 0x7,
  PositionShift = 8,
  /** No piece with its hole is longer. */
  MaxBytes = 32,
}

/** One store writes this much text. */
const PIECE_LENGTH = 8;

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
  /** Up to eight characters each. ASCII is never a NaN, so they pass through doubles unchanged. */
  readonly pieces: number[] = [];
  /** For each piece: its length, and the hole after it. */
  readonly steps: number[] = [];
  features: number;
  readonly instructions: number;

  /** Semicolons divide the instructions of `source`. `component` is where in its register the result ends up. */
  constructor(
    source: string,
    readonly component = 0,
  ) {
    this.features = featuresOf(source);
    const instructions = source.split(";").filter(Boolean);
    this.instructions = instructions.length;
    const parts = instructions
      .map((instruction) => `${instruction};\n`)
      .join("")
      .split(/\$([a-zD])(\d*)/);
    for (let at = 0; at < parts.length; at += 3)
      this.add(parts[at], HOLES[parts[at + 1]] ?? Hole.None, Number(parts[at + 2] ?? 0));
  }

  private add(text: string, hole: Hole, position: number): void {
    for (let start = 0; start === 0 || start < text.length; start += PIECE_LENGTH) {
      const piece = text.slice(start, start + PIECE_LENGTH);
      const last = start + PIECE_LENGTH >= text.length;
      writeAscii(PIECE_BYTES, 0, piece.padEnd(PIECE_LENGTH));
      this.pieces.push(PIECE.getFloat64(0, true));
      this.steps.push(piece.length | (last ? (hole << Step.HoleShift) | (position << Step.PositionShift) : 0));
    }
  }
}

const PIECE_BYTES = new Uint8Array(PIECE_LENGTH);
const PIECE = new DataView(PIECE_BYTES.buffer);

/** Makes each template when it is first needed. */
export class Templates<Key extends number> {
  private readonly known = new Map<Key, Template>();

  constructor(private readonly make: (key: Key) => Template | string) {}

  get(key: Key): Template {
    return this.known.get(key) ?? this.add(key);
  }

  private add(key: Key): Template {
    const made = this.make(key);
    const template = typeof made === "string" ? new Template(made) : made;
    this.known.set(key, template);
    return template;
  }
}

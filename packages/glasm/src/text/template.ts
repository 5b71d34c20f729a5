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
  LengthMask = 0x1f,
  HoleShift = 5,
  HoleMask = 0x7,
  PositionShift = 8,
  /** No piece with its hole is longer. */
  MaxBytes = 40,
}

/** Two stores write this much text. */
const PIECE_LENGTH = 16;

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
  /** Two numbers for each piece. ASCII is never a NaN, so it passes through doubles unchanged. */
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
      this.pieces.push(PIECE.getFloat64(0, true), PIECE.getFloat64(8, true));
      this.steps.push(piece.length | (last ? (hole << Step.HoleShift) | (position << Step.PositionShift) : 0));
    }
  }
}

const PIECE_BYTES = new Uint8Array(PIECE_LENGTH);
const PIECE = new DataView(PIECE_BYTES.buffer);

const RECENT_BITS = 7;

/** Makes each template when it is first needed. Keys are not negative. */
export class Templates<Key extends number> {
  private readonly known = new Map<Key, Template>();
  /** By hash, the latest key and its template. They spare most lookups in the map, which take several times as long. */
  private readonly recentKeys = new Array<number>(1 << RECENT_BITS).fill(-1);
  private readonly recent = new Array<Template>(1 << RECENT_BITS);

  constructor(private readonly make: (key: Key) => Template | string) {}

  get(key: Key): Template {
    const hash = Math.imul(key, 0x2c1b_3c6d) >>> (32 - RECENT_BITS);
    if (this.recentKeys[hash] !== key) {
      this.recent[hash] = this.known.get(key) ?? this.add(key);
      this.recentKeys[hash] = key;
    }
    return this.recent[hash];
  }

  private add(key: Key): Template {
    const made = this.make(key);
    const template = typeof made === "string" ? new Template(made) : made;
    this.known.set(key, template);
    return template;
  }
}

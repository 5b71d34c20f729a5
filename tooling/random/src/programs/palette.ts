import { Effect, OPS } from "@shaderlift/ir";
import { Op, Type } from "@shaderlift/ir/opcodes";
import { pick, type Random, range, seeded } from "@shaderlift/testing";

/** The most words that a program keeps in variables. */
export const WORDS = 6;

/** What one program is made of. */
export interface Palette {
  readonly op: (random: Random) => Op;
  /** Of the values that are assigned. */
  readonly types: readonly Type[];
  /** How many of the words it uses. */
  readonly words: number;
  /** Most programs have no f64, which some hosts refuse. */
  readonly hasDoubles: boolean;
}

const COMPUTING = Object.keys(OPS)
  .map((op): Op => Number(op))
  .filter((op) => OPS[op].semantics && OPS[op].effect === Effect.Pure);
const LOGIC = [Op.And, Op.Or, Op.Xor, Op.Not];
const SIMPLIFIED = [...LOGIC, Op.Select, Op.Select, Op.And, Op.IAdd, Op.ISub, Op.ICompare, Op.FNeg];

const FULL: Omit<Palette, "hasDoubles"> = {
  op: (random) => pick(random, random(3) ? COMPUTING : SIMPLIFIED),
  types: [Type.I32, Type.I32, Type.I32, Type.I32, Type.Bool, Type.I64],
  words: WORDS,
};

/**
 * Half of the programs have only a few ops and variables, which then meet in patterns that a mix of all would seldom make.
 * The method is Groce and others' "Swarm testing".
 */
export function paletteOf(seed: number): Palette {
  const random = seeded(seeded(seed)());
  const hasDoubles = random(3) === 0;
  if (random(2)) return { ...FULL, hasDoubles };
  // A logical op can give a value of any type.
  const ops = [pick(random, LOGIC), ...range(1 + random(4)).map(() => FULL.op(random))];
  const types = [Type.I32, ...range(3).map(() => pick(random, [Type.I32, Type.Bool, Type.Bool, Type.I64]))];
  return { op: (next) => pick(next, ops), types, words: 1 + random(3), hasDoubles };
}

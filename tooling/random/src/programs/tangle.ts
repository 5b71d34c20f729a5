// Control flow in any guest's assembly: its own constructs, nested, with jumps between any two places of a region.
import { pick, type Random, range, seeded } from "@shaderlift/testing";

export interface Dialect {
  statement(random: Random): string;
  label(name: string): string;
  /** A jump back must spend fuel, and not be taken when there is none left. */
  jump(random: Random, target: string, isBackward: boolean): string;
  /** `name` starts its labels. `body` makes a region, in which the `exits` may stand as statements. */
  construct(random: Random, name: string, body: (...exits: string[]) => string[]): string[];
}

const MAX_DEPTH = 3;
const BUDGETS = [4, 8, 12, 24];
/** The bit of a program's first number that makes it narrow. */
const NARROW = 1 << 21;

/** The first draws of a statement choose its instruction, and those of up to this many values mostly a register. */
const CHOOSING_DRAWS = 3;
const REGISTERS = 9;

/** Gives each statement its numbers, so that a program has only a few instructions and registers. */
function narrowly(random: Random): () => Random {
  const kinds = range(1 + random(4)).map(() => random());
  const registers = 2 + random(3);
  return () => {
    const choosing = seeded(pick(random, kinds));
    let draws = 0;
    return (limit) => {
      if (draws++ < CHOOSING_DRAWS) return choosing(limit);
      return random(limit === REGISTERS || limit === REGISTERS - 1 ? registers : limit);
    };
  };
}

export function tangle(random: Random, dialect: Dialect): string[] {
  let names = 0;
  const style = random();
  let budget = BUDGETS[style % BUDGETS.length];
  const numbers = style & NARROW ? narrowly(random) : () => random;
  function region(depth: number, exits: readonly string[]): string[] {
    const count = depth === 0 ? 2 + (budget >> 1) : 1 + random(3);
    const labels = Array.from({ length: count + 1 }, () => `L${names++}`);
    const targets = new Set<string>();
    const items = labels.slice(1).map((_, at) => {
      const kind = budget-- > 0 ? random(12) : 12;
      if (kind < 2 && depth < MAX_DEPTH) {
        return dialect.construct(random, `L${names++}`, (...more) => region(depth + 1, [...exits, ...more]));
      }
      if (kind === 2 && exits.length > 0) return [pick(random, exits)];
      if (kind > 4) return [dialect.statement(numbers())];
      const target = random(labels.length);
      targets.add(labels[target]);
      return [dialect.statement(numbers()), dialect.jump(random, labels[target], target <= at)];
    });
    return labels.flatMap((label, at) => [...(targets.has(label) ? [dialect.label(label)] : []), ...(items[at] ?? [])]);
  }
  return region(0, []);
}

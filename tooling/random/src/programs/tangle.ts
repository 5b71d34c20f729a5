// Control flow in any guest's assembly: its own constructs, nested, with jumps between any two places of a region.
import { pick, type Random } from "@shaderlift/testing";

export interface Dialect {
  statement(random: Random): string;
  label(name: string): string;
  /** A jump back must spend fuel, and not be taken when there is none left. */
  jump(random: Random, target: string, isBackward: boolean): string;
  /** `name` starts its labels. `body` makes a region, in which the `exits` may stand as statements. */
  construct(random: Random, name: string, body: (...exits: string[]) => string[]): string[];
}

const MAX_DEPTH = 3;

export function tangle(random: Random, dialect: Dialect): string[] {
  let names = 0;
  let budget = pick(random, [4, 8, 12, 24]);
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
      if (kind > 4) return [dialect.statement(random)];
      const target = random(labels.length);
      targets.add(labels[target]);
      return [dialect.statement(random), dialect.jump(random, labels[target], target <= at)];
    });
    return labels.flatMap((label, at) => [...(targets.has(label) ? [dialect.label(label)] : []), ...(items[at] ?? [])]);
  }
  return region(0, []);
}

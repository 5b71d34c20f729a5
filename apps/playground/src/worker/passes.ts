import { DESKTOP, irLines, lower, type Profile, type Program } from "@shaderlift/ir";
import { diffArrays } from "diff";
import type { ListingLine } from "shaderlift";
import { joinLines } from "./lines.ts";
import { problemOf } from "./problems.ts";
import { Change, type Lines, type PassChoice, type Passes, type Problem } from "./protocol.ts";

/** Past this, every line counts as changed. */
const DIFF_MILLISECONDS = 500;
const LOOKAHEAD = 8;

export function tracePasses(lifted: Program, profile: Profile | undefined, { pass, diff }: PassChoice): Passes {
  const programs = [{ name: "lifted", program: lifted }];
  let problem: Problem | undefined;
  try {
    lower(lifted, profile ?? DESKTOP, { afterPass: (name, program) => programs.push({ name, program }) });
  } catch (error) {
    problem = problemOf(error);
  }
  const shown = Math.max(
    programs.findIndex(({ name }) => name === pass),
    0,
  );
  const lines = irLines(programs[shown].program);
  return {
    steps: programs.map(({ name, program }) => ({ name, instructions: program.end - program.start })),
    shown,
    lines: diff && shown > 0 ? difference(irLines(programs[shown - 1].program), lines) : joinLines(lines),
    problem,
  };
}

/** A pass renumbers every value and may indent it, so lines are compared without either. */
function essence({ text, address }: ListingLine): string {
  return `${address} ${text.trim().replace(/%\d+/g, "%")}`;
}

function difference(before: readonly ListingLine[], after: readonly ListingLine[]): Lines {
  const runs = diffArrays(before.map(essence), after.map(essence), { timeout: DIFF_MILLISECONDS }) ?? [
    { count: before.length, added: false, removed: true },
    { count: after.length, added: true, removed: false },
  ];
  const lines: ListingLine[] = [];
  const changes: Change[] = [];
  const show = (line: ListingLine, change: Change): void => {
    lines.push(line);
    changes.push(change);
  };
  /** Removed lines wait here, so that each stands just above what its guest instruction became. */
  let waiting: ListingLine[] = [];
  const showRemoved = (count: number): void => {
    for (const line of waiting.splice(0, count)) show(line, Change.Removed);
  };
  let old = 0;
  let fresh = 0;
  for (const { count, added, removed } of runs) {
    if (removed) waiting = waiting.concat(before.slice(old, old + count));
    else {
      for (const line of after.slice(fresh, fresh + count)) {
        const replaced = waiting.slice(0, LOOKAHEAD).findLastIndex(({ address }) => address === line.address);
        showRemoved(added ? replaced + 1 : waiting.length);
        show(line, added ? Change.Added : Change.None);
      }
      fresh += count;
    }
    if (!added) old += count;
  }
  showRemoved(waiting.length);
  return { ...joinLines(lines), changes: Uint8Array.from(changes) };
}

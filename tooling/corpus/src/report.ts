import { sep } from "node:path";
import type { Item } from "./items.ts";

/** Items that cannot pass some checks. An item is one of them if it has any of the tags or names. */
export interface Exception {
  readonly checks: readonly string[];
  readonly tags?: readonly string[];
  /** Paths inside the whole corpus. They match the end of an item's path, so a run may start in any folder. */
  readonly names?: readonly string[];
  readonly reason: string;
}

export interface Outcome {
  readonly check: string;
  readonly item: Item;
  readonly problem: string | undefined;
  readonly exception: Exception | undefined;
}

export function exceptionFor(exceptions: readonly Exception[], check: string, item: Item): Exception | undefined {
  const path = `/${item.path.replaceAll(sep, "/")}`;
  const isNamed = (name: string): boolean => path.endsWith(`/${name}`);
  return exceptions.find(
    ({ checks, tags, names }) =>
      checks.includes(check) && (names?.some(isNamed) || tags?.some((tag) => item.tags.includes(tag))),
  );
}

export function hasFailed({ problem, exception }: Outcome): boolean {
  return problem !== undefined && !exception;
}

export function failureLines(outcomes: readonly Outcome[]): string[] {
  return outcomes.filter(hasFailed).map(({ check, item, problem }) => `FAIL ${check} ${item.name}: ${problem}`);
}

/** A table of counts by set and check, then the exceptions, then the totals. */
export function summaryLines(outcomes: readonly Outcome[]): string[] {
  const checks = [...new Set(outcomes.map(({ check }) => check))];
  const sets = [...new Set(outcomes.map(({ item }) => item.set))].sort();
  const rows = sets.map((set) => [
    set,
    ...checks.map((check) => cell(outcomes.filter((outcome) => outcome.check === check && outcome.item.set === set))),
  ]);
  const { passed, failed, excepted } = tally(outcomes);
  return [
    ...aligned([["set", ...checks], ...rows]),
    "",
    ...exceptionLines(outcomes),
    `${passed} passed, ${failed} failed${excepted > 0 ? `, ${excepted} skipped` : ""}`,
  ];
}

function tally(outcomes: readonly Outcome[]): { passed: number; failed: number; excepted: number } {
  const failed = outcomes.filter(hasFailed).length;
  const excepted = outcomes.filter(({ exception }) => exception).length;
  return { passed: outcomes.length - failed - excepted, failed, excepted };
}

function cell(outcomes: readonly Outcome[]): string {
  if (outcomes.length === 0) return "-";
  const { passed, excepted } = tally(outcomes);
  return `${passed}/${outcomes.length}${excepted > 0 ? ` (${excepted} excepted)` : ""}`;
}

/** Excepted items still run, so that an entry which is no longer needed shows. */
function exceptionLines(outcomes: readonly Outcome[]): string[] {
  return [...new Set(outcomes.flatMap(({ exception }) => exception ?? []))].map((entry) => {
    const covered = outcomes.filter(({ exception }) => exception === entry);
    const wrong = covered.filter(({ problem }) => problem !== undefined).length;
    return `Excepted on ${entry.checks.join(", ")} (${wrong} of ${covered.length} fail): ${entry.reason}`;
  });
}

function aligned(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]))
      .join("   ")
      .trimEnd(),
  );
}

import { NONE, type Value } from "../program/layout.ts";
import { List } from "./list.ts";
import type { Variable } from "./variables.ts";

export const NOT_A_LOOP: readonly Variable[] = [];

/** An open if, switch or loop. One object serves all that open at its depth. */
export class Construct {
  /** `NONE` where no markers are made, because it is unreachable or a constant decides it. */
  opener: Value = NONE;
  condition: Value = NONE;
  elseMarker: Value = NONE;
  carried = NOT_A_LOOP;
  /** The innermost loop, which may be this one. */
  loop: Construct = this;
  armOpen = false;
  /** The builder's state as it opened. */
  outerScope: Value = NONE;
  outerAssumption = 0;
  outerImpure: Value = NONE;
  reachable = true;
  /** For each edge to its end, 1 if that can be taken. */
  readonly live = new List();
  liveCount = 0;
  /** Edge, variable and value, for what each live edge brings. */
  readonly changes = new List();

  /** Adds an edge to its end, and gives its number. */
  addEdge(live: boolean): number {
    this.liveCount += live ? 1 : 0;
    this.live.push(live ? 1 : 0);
    return this.live.length - 1;
  }

  addChange(edge: number, variable: number, value: number): void {
    this.changes.push(edge);
    this.changes.push(variable);
    this.changes.push(value);
  }
}

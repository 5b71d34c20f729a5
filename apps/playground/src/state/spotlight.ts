import { signal } from "@preact/signals";

export interface Spotlight {
  readonly addresses: readonly number[];
  /** Where the pointer or cursor is. That pane never scrolls for it. */
  readonly origin?: object;
}

/** The guest instructions whose lines are lit in every pane. */
export const spotlight = signal<Spotlight>({ addresses: [] });

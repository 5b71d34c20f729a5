import type { Format } from "shaderlift";

/** The tabs of the third pane. */
export const TOOLS = ["run", "debug", "ir", "graph", "info", "host"] as const;

export type Tool = (typeof TOOLS)[number];

/** What the panes show. */
export interface ViewChoice {
  readonly shader?: string;
  readonly format: Format;
  readonly tool: Tool;
}

/** Sizes in the graph, in pixels. The worker lays it out with them and the page draws with them. */
export const GRAPH = { character: 6.6, line: 16, padding: 10, title: 24 } as const;

/** In the order that Vulkan, OpenGL and the guests number them: one bit each for less, equal and greater. */
export const COMPARE_FUNCTIONS = [
  "never",
  "less",
  "equal",
  "less-equal",
  "greater",
  "not-equal",
  "greater-equal",
  "always",
] as const;

/** What an alpha test or a sampler asks of two numbers. */
export type CompareFunction = (typeof COMPARE_FUNCTIONS)[number];

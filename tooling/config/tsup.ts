import type { Options } from "tsup";

/** Build options for a published package. */
export function library(entry: string[] = ["src/index.ts"]): Options {
  return {
    entry,
    format: "esm",
    target: "es2023",
    clean: true,
    silent: true,
    // Bundling the enums turns case labels into literals, which makes a hot switch several times faster.
    noExternal: [/\/opcodes$/],
    esbuildOptions(options) {
      options.conditions = ["shaderlift-source"];
    },
  };
}

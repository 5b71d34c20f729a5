import type { Options } from "tsup";

/** Nothing here is inlined from source, for it times the packages as they are published. */
export default [
  {
    entry: ["src/interfaces.ts", "src/targets.ts", "src/interfaces-process.ts"],
    format: "esm",
    target: "node20",
    silent: true,
    skipNodeModulesBundle: true,
  },
  {
    entry: ["src/interfaces/suite.ts"],
    format: "iife",
    globalName: "suite",
    platform: "browser",
    target: "es2023",
    silent: true,
  },
] satisfies Options[];

import type { Options } from "tsup";
import { enclose } from "./enclose.ts";

const PLUGINS: Options["plugins"] = [{ name: "enclose", renderChunk: (code) => ({ code: enclose(code) }) }];

/** tsup would inline an optional dependency, and this one then cannot find its binary. */
const NATIVE = ["koffi"];

/** Build options for a Node program, with the workspace's packages and its other devDependencies inlined from source. */
export function application(entry: string[]): Options {
  return {
    entry,
    format: "esm",
    target: "node20",
    clean: true,
    silent: true,
    external: NATIVE,
    plugins: PLUGINS,
    // Inlined CommonJS packages ask for Node's modules with `require`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
    },
    esbuildOptions(options) {
      options.conditions = ["shaderlift-source"];
    },
  };
}

/** Build options for a published package. */
export function library(entry: Options["entry"] = ["src/index.ts"]): Options {
  return {
    entry,
    format: "esm",
    target: "es2023",
    clean: true,
    silent: true,
    external: NATIVE,
    plugins: PLUGINS,
    // Bundling the enums turns case labels into literals, which makes a hot switch several times faster.
    noExternal: [/\/opcodes$/],
    esbuildOptions(options) {
      options.conditions = ["shaderlift-source"];
    },
  };
}

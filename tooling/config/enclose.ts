// V8 takes a module's top-level names and imports to be mutable, so optimised code loads and checks one at each use.
// Inside a function it sees that they never change, and embeds them. That saves a compile about 7%.

const NAMED_IMPORT = /^import \{([^}]*)\} from (".*");$/gm;
const OTHER_LINK = /^(?:import [^(]|export \*).*";$/gm;
const EXPORTS = /^export \{([^}]*)\};$/m;

/** The pairs of names in a list such as `a, b as c`. */
function pairsOf(list: string): (readonly [string, string])[] {
  return [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, name, alias = name]) => [name, alias]);
}

/** Wraps a chunk from esbuild in a function. Its exports must never be assigned again, and it must not await. */
export function enclose(chunk: string): string {
  const exported = pairsOf(EXPORTS.exec(chunk)?.[1] ?? "");
  if (exported.length === 0) return chunk;
  const links: string[] = [];
  const copies: string[] = [];
  const body = chunk
    .replace(EXPORTS, "")
    .replace(NAMED_IMPORT, (_, list: string, source: string) => {
      const pairs = pairsOf(list);
      links.push(`import { ${pairs.map(([name, local]) => `${name} as in$${local}`).join(", ")} } from ${source};`);
      copies.push(...pairs.map(([, local]) => `const ${local} = in$${local};`));
      return "";
    })
    .replace(OTHER_LINK, (statement) => {
      links.push(statement);
      return "";
    });
  return [
    ...links,
    `const [${exported.map(([, name]) => `out$${name}`).join(", ")}] = (() => {`,
    ...copies,
    body.trim(),
    `return [${exported.map(([local]) => local).join(", ")}];`,
    "})();",
    `export { ${exported.map(([, name]) => `out$${name} as ${name}`).join(", ")} };\n`,
  ].join("\n");
}

/**
 * Makes a CommonJS module of such a chunk, which Node wraps in a function itself. esbuild's own CommonJS is not split,
 * and reaches every import through a getter.
 */
export function toCommonJs(chunk: string): string {
  const fields = (list: string, swap: boolean): string =>
    pairsOf(list)
      .map(([name, alias]) => (swap ? `${alias}: ${name}` : `${name}: ${alias}`))
      .join(", ");
  const script = chunk
    .replace(/^(#!.*\n)?/, '$1"use strict";\n')
    .replace(
      NAMED_IMPORT,
      (_, list: string, source: string) => `const { ${fields(list, false)} } = require(${source});`,
    )
    .replace(/^import (\w+) from (".*");$/gm, "const $1 = require($2);")
    .replace(/^import (".*");$/gm, "require($1);")
    .replace(/\bimport\(("\.\/.*?")\)/g, "(async () => require($1))()")
    .replaceAll("import.meta.url", 'require("node:url").pathToFileURL(__filename).href')
    .replace(/^export default /m, "module.exports.default = ")
    .replace(EXPORTS, (_, list: string) => `module.exports = { ${fields(list, true)} };`);
  const left = /^(?:import|export) .*/m.exec(script);
  if (left) throw new Error(`this has no CommonJS form yet: ${left[0]}`);
  return script;
}

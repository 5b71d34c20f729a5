// Parsing our own code takes longer than compiling a shader, and Node 20 has no compile cache. So V8's bytecode is kept
// beside that code, where only someone who could change the code itself can change it.
import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

const MIN_SOURCE_LENGTH = 4096;

/** A chunk is named by its content, and V8 rejects bytecode that it did not make under the same settings. */
const bytecodePath = (chunk: string): string => `${chunk}.${process.versions.v8}.bytecode`;

/** From now on, chunks are loaded with their bytecode. The function that this gives saves it for those that had none. */
export function useBytecode(): () => void {
  const missed = new Map<string, Script>();
  const loadPlainly = require.extensions[".js"];
  require.extensions[".js"] = (chunk, filename) => {
    const source = dirname(filename) === __dirname ? readFileSync(filename, "utf8") : "";
    // A script has no way to import an ES module.
    if (source.length < MIN_SOURCE_LENGTH || source.includes("import(")) return loadPlainly(chunk, filename);
    const path = bytecodePath(filename);
    const cachedData = read(path);
    const script = new Script(`(function (module, require, __filename) {${source}\n})`, { filename, cachedData });
    if (script.cachedDataRejected !== false) missed.set(path, script);
    return script.runInThisContext()(chunk, (name: string) => chunk.require(name), filename);
  };
  return () => {
    for (const [path, script] of missed) save(path, script);
  };
}

function read(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function save(path: string, script: Script): void {
  const draft = `${path}.${process.pid}`;
  try {
    accessSync(__dirname, constants.W_OK);
    // V8 trusts what follows the header, so the file must be whole even after a power cut.
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, path);
  } catch {
    // An installation that cannot be written to just starts more slowly.
    if (existsSync(draft)) rmSync(draft);
  }
}

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");

/** The machine's own Node and npm: the checkout's tools and pnpm's settings are left out. */
const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(p?npm_(package|lifecycle)|NODE_PATH$)/.test(name)),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(join(ROOT, "/")))
    .join(delimiter),
};

/** Gives what a command prints. If it fails, throws all that it said. */
export function run(cwd: string, command: string, ...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, env: ENVIRONMENT, encoding: "utf8" });
  if (error) throw error;
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Someone else's project, outside the checkout, with a copy of the examples. */
export class Project implements Disposable {
  readonly root = mkdtempSync(join(tmpdir(), "shaderlift-consumer-"));

  constructor() {
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
    const filter = (path: string) => !["node_modules", "package.json", "test"].includes(basename(path));
    cpSync(join(ROOT, "examples"), this.path("examples"), { recursive: true, filter });
  }

  path(name: string): string {
    return join(this.root, name);
  }

  words(name: string): Uint32Array {
    return new Uint32Array(new Uint8Array(readFileSync(this.path(name))).buffer);
  }

  write(name: string, text: string): void {
    writeFileSync(this.path(name), text);
  }

  run(command: string, ...args: string[]): string {
    return run(this.root, command, ...args);
  }

  install(...args: string[]): void {
    this.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);
  }

  /** Type-checks the files, and the declarations of what they import, and writes JavaScript beside them. */
  compile(files: readonly string[], types: readonly string[] = []): void {
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      target: "es2022",
      rewriteRelativeImportExtensions: true,
      typeRoots: [join(ROOT, "node_modules/@types")],
      types,
    };
    this.write("tsconfig.json", JSON.stringify({ compilerOptions, files }));
    this.run(join(ROOT, "node_modules/.bin/tsc"));
  }

  [Symbol.dispose](): void {
    rmSync(this.root, { recursive: true });
  }
}

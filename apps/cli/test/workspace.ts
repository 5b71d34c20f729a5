import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { PipelineState, Reflection } from "@shaderlift/ir";
import { onTestFinished } from "vitest";
import manifest from "../package.json" with { type: "json" };

/** The built bundle: `pnpm test` builds it first. */
export const BIN = fileURLToPath(new URL(`../${manifest.bin.shaderlift}`, import.meta.url));

export function example(name: string): Buffer {
  return readFileSync(new URL(`../../../examples/${name}`, import.meta.url));
}

export const CODE = example("collatz.bin");
export const JOB = JSON.parse(example("collatz.job.json").toString());

/** A DKSH file whose compute programs all run `code`. */
export function dksh(code: Uint8Array = CODE, programs = 1): Buffer {
  const control = Buffer.alloc(256 * Math.ceil(programs / 3));
  control.write("DKSH");
  control.set(new Uint8Array(Uint32Array.of(24, control.length, code.length, 24, programs).buffer), 4);
  for (let index = 0; index < programs; index++) {
    control.set(new Uint8Array(Uint32Array.of(5, 0, 8, 0, 0, 0, 32, 1, 1).buffer), 24 + 64 * index);
  }
  return Buffer.concat([control, code]);
}

interface Variant {
  readonly stage: string;
  readonly pipeline?: PipelineState;
  readonly reflection: Reflection;
}

/** A folder of files in which the command runs. It goes when the test ends. */
export class Workspace {
  readonly root = mkdtempSync(join(tmpdir(), "shaderlift-"));

  constructor(files: Record<string, Uint8Array | string> = {}) {
    onTestFinished(() => rmSync(this.root, { recursive: true }));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  /** Every file below a folder. */
  list(folder = "."): string[] {
    const names = readdirSync(this.path(folder), { recursive: true, encoding: "utf8" });
    return names.filter((name) => statSync(join(this.path(folder), name)).isFile()).sort();
  }

  /** What the manifest of `out` lists. */
  variants(): Variant[] {
    return Object.values<Variant[]>(JSON.parse(this.read("out/spirv.manifest.json").toString()).shaders).flat();
  }

  run(line: string, input?: Uint8Array): { status: number | null; stdout: string; stderr: string } {
    const args = [BIN, ...line.split(" ").filter(Boolean)];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: this.root, input, encoding: "utf8" });
    return { status, stdout, stderr };
  }
}

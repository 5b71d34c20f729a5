// The run-time half of a port: the game hands over machine code, and the manifest leads to the SPIR-V that
// `shaderlift compile` made of it ahead of time. The compiler does not ship; only a type is imported.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Reflection } from "@shaderlift/ir";

interface Variant {
  readonly stage: string;
  readonly outputs: readonly { readonly path: string }[];
  readonly sha256: string;
  readonly reflection: Reflection;
}

interface Manifest {
  readonly version: number;
  readonly shaders: Readonly<Record<string, readonly Variant[]>>;
}

const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

const [manifestPath, codePath] = process.argv.slice(2);
const manifest: Manifest = JSON.parse(readFileSync(manifestPath, "utf8"));
if (manifest.version !== 1) throw new Error(`version ${manifest.version} of the manifest is not read`);

// Among several variants, a port chooses by their dependencies, as ../shader-cache does.
const variant = manifest.shaders[sha256(readFileSync(codePath))]?.at(0);
if (!variant) throw new Error(`${codePath} was not compiled ahead of time`);

const [{ path }] = variant.outputs;
const spirv = readFileSync(join(dirname(manifestPath), path));
if (sha256(spirv) !== variant.sha256) throw new Error(`${path} is damaged`);

console.log(`${variant.stage} shader ${path}`);
for (const { set, index, resource } of variant.reflection.buffers) {
  console.log(`  set ${set}, binding ${index}: ${resource.binding} buffer from ${resource.source.kind}`);
}

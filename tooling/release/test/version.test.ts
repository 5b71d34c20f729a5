import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { readChangesets } from "@changesets/read";
import { getPackages } from "@manypkg/get-packages";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../src/version.ts";
import { publicPackages } from "../src/workspace.ts";

const ROOT = resolve(import.meta.dirname, "../../..");

/** A copy of the workspace's manifests, all at version 1.0.0, with at most one changeset. */
async function workspace(release?: string): Promise<string> {
  const root = mkdtempSync(join(tmpdir(), "shaderlift-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const copy = (path: string) => cpSync(join(ROOT, path), join(root, path));
  for (const path of ["package.json", "pnpm-workspace.yaml", ".changeset/config.json"]) copy(path);
  for (const { relativeDir, packageJson } of (await getPackages(ROOT)).packages) {
    const path = join(relativeDir, "package.json");
    copy(path);
    writeFileSync(join(root, path), JSON.stringify({ ...packageJson, version: "1.0.0" }));
  }
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  if (release) writeFileSync(join(root, ".changeset/change.md"), `---\n${release}\n---\n\nLifts more.\n`);
  return root;
}

async function released(root: string): Promise<Record<string, string>> {
  return Object.fromEntries((await version(root)).map(({ packageJson }) => [packageJson.name, packageJson.version]));
}

test("a change to gcn releases gcn and the command that bundles it, each with its changelog", async () => {
  const root = await workspace('"@shaderlift/gcn": minor');
  expect(await released(root)).toEqual({ "@shaderlift/gcn": "1.1.0", "@shaderlift/cli": "1.0.1" });
  expect(readFileSync(join(root, "packages/gcn/CHANGELOG.md"), "utf8")).toContain("Lifts more.");
  expect(readFileSync(join(root, "apps/cli/CHANGELOG.md"), "utf8")).toContain("changes to `@shaderlift/gcn`.");
});

test("a breaking change to gcn also releases what depends on it, and no other guest or emitter", async () => {
  expect(await released(await workspace('"@shaderlift/gcn": major'))).toEqual({
    "@shaderlift/gcn": "2.0.0",
    "@shaderlift/cli": "1.0.1",
    "@shaderlift/runner": "1.0.1",
    shaderlift: "1.0.1",
  });
});

test("with no changeset, nothing is released", async () => {
  expect(await released(await workspace())).toEqual({});
});

test("the pending changesets can be read, and name packages that are released", async () => {
  const names = (await readChangesets(ROOT)).flatMap(({ releases }) => releases.map(({ name }) => name));
  expect([...(await publicPackages(ROOT)).keys()]).toEqual(expect.arrayContaining(names));
});

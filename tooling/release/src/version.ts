import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { readChangesets } from "@changesets/read";
import { writeChangeset } from "@changesets/write";
import type { Package } from "@manypkg/get-packages";
import { publicPackages, withDependencies } from "./workspace.ts";

const CHANGESET = fileURLToPath(import.meta.resolve("@changesets/cli/bin.js"));

/** Applies the pending changesets to versions and changelogs. Gives the packages that have a new version. */
export async function version(root: string): Promise<Package[]> {
  const before = await publicPackages(root);
  const releases = (await readChangesets(root)).flatMap((changeset) => changeset.releases);
  const changed = new Set(releases.filter(({ type }) => type !== "none").map(({ name }) => name));
  if (changed.size === 0) return [];

  // A command's bundle holds its devDependencies, and Changesets releases nothing for a change to one of those.
  for (const [name, { packageJson }] of before) {
    if (!("bin" in packageJson)) continue;
    const bundled = withDependencies(Object.keys(packageJson.devDependencies ?? {}), before);
    const news = [...bundled].filter((each) => changed.has(each)).sort();
    if (news.length === 0) continue;
    const summary = `Bundles the changes to ${new Intl.ListFormat("en").format(news.map((each) => `\`${each}\``))}.`;
    await writeChangeset({ summary, releases: [{ name, type: "patch" }] }, root, { format: false });
  }

  execFileSync(process.execPath, [CHANGESET, "version"], { cwd: root, encoding: "utf8" });
  const after = [...(await publicPackages(root)).values()];
  return after.filter(({ packageJson }) => packageJson.version !== before.get(packageJson.name)?.packageJson.version);
}

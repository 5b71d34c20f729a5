import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Package } from "@manypkg/get-packages";

/** Builds the packages and packs them into `folder`, an absolute path. Gives each one's tarball, by name. */
export function pack(root: string, packages: readonly Package[], folder: string): Map<string, string> {
  const filters = packages.map(({ packageJson }) => `--filter=${packageJson.name}`);
  const pnpm = (...args: string[]) => execFileSync("pnpm", args, { cwd: root, encoding: "utf8" });
  pnpm("build", ...filters);
  // Everything is built, so `prepack`, which is there for installs from git, has nothing to add.
  pnpm(...filters, "pack", "--config.ignore-scripts=true", "--pack-destination", folder);
  return new Map(
    packages.map(({ packageJson: { name, version } }) => [
      name,
      join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`),
    ]),
  );
}

import { resolve } from "node:path";
import { Command } from "commander";
import { pack } from "./pack.ts";
import { version } from "./version.ts";
import { publicPackages } from "./workspace.ts";

await new Command("pnpm release")
  .description("Applies the pending changesets, then builds and packs each package that has a new version.")
  .argument("[folder]", "where the tarballs go", "out/release")
  .option("--tarballs", "change no version, and pack every package as it is")
  .action(async (folder: string, { tarballs }: { readonly tarballs?: boolean }) => {
    const root = resolve(import.meta.dirname, "../../..");
    const packages = tarballs ? [...(await publicPackages(root)).values()] : await version(root);
    if (packages.length === 0) console.error("There is no changeset to release. `pnpm changeset` writes one.");
    else console.log([...pack(root, packages, resolve(folder)).values()].join("\n"));
  })
  .parseAsync();

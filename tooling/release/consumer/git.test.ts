import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { validateSpirv } from "@shaderlift/testing";
import { test } from "vitest";
import { Project, ROOT, run } from "./project.ts";

test("the command, installed from the last commit by a git URL, compiles and runs a shader", () => {
  using project = new Project();
  const { packageManager } = JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8"));
  const url = `git+${pathToFileURL(ROOT).href}#${run(ROOT, "git", "rev-parse", "HEAD").trim()}&path:/apps/cli`;
  const allowBuilds = { [`@shaderlift/cli@${url}`]: true, koffi: false, webgpu: false };
  project.write("pnpm-workspace.yaml", JSON.stringify({ allowBuilds }));
  project.run("npx", "-y", packageManager, "add", url);
  project.run("node_modules/.bin/shaderlift", ..."compile examples/collatz.job.json --to spirv -o a.spv".split(" "));
  validateSpirv(project.words("a.spv"));
  // koffi is there only if the command's manifest gives its version: `catalog:` means nothing outside the workspace.
  project.run("node_modules/.bin/shaderlift", ..."run examples/collatz.job.json --on vulkan".split(" "));
});

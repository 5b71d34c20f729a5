import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, dksh, Workspace } from "./workspace.ts";

test("compiling one shader loads neither the runner nor its libraries", () => {
  const files = new Workspace({ "a.dksh": dksh() });
  // Coverage lists every script that a process loads.
  const env = { ...process.env, NODE_V8_COVERAGE: files.path("coverage") };
  spawnSync(process.execPath, [BIN, "compile", "a.dksh", "--to", "spirv", "-o", "a.spv"], { cwd: files.root, env });
  const { result } = JSON.parse(files.read(`coverage/${files.list("coverage")[0]}`).toString());
  const scripts = (result as { url: string }[]).filter(({ url }) => url.startsWith("file:"));
  // The bundler heads each inlined module with its path.
  const modules = scripts.flatMap(
    ({ url }) => readFileSync(new URL(url), "utf8").match(/^\/\/ \S+\.[cm]?[jt]s$/gm) ?? [],
  );
  expect(modules.join()).toContain("packages/spirv/");
  expect(
    modules.filter((path) =>
      /valibot|momoa|koffi|cli-progress|src\/batch|caches|signatures|packages\/(runner|interpreter)/.test(path),
    ),
  ).toEqual([]);
});

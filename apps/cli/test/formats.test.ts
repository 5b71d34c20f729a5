// Files as users have stored them. They are never rewritten: a new version of a format gets a folder of its own.
import { readdirSync, readFileSync } from "node:fs";
import { evaluateOrigin, type Reflection } from "@shaderlift/ir";
import { describe, expect, test } from "vitest";
import { Workspace } from "./workspace.ts";

const V1 = new URL("fixtures/v1/", import.meta.url);
const FILES = Object.fromEntries(readdirSync(V1).map((name) => [name, readFileSync(new URL(name, V1))]));

/** The path and type of every field in a JSON file. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${Array.isArray(value) ? "*" : key}`));
}

describe("version 1", () => {
  test("of a job runs, and meets its expectations", () => {
    expect(new Workspace(FILES).run("run collatz.job.json --on interpreter").status).toBe(0);
  });

  test("of IR text compiles, with the bindings that it was stored with", () => {
    const workspace = new Workspace(FILES);
    expect(workspace.run("compile collatz.ir --to spirv -o new.spv --reflection").status).toBe(0);
    const [made, stored] = ["new.spv.json", "collatz.spv.json"].map((name) =>
      JSON.parse(workspace.read(name).toString()),
    );
    expect(made.buffers).toMatchObject(stored.buffers);
  });

  test("of reflection leads to the job's memory", () => {
    const { version, buffers }: Reflection = JSON.parse(FILES["collatz.spv.json"].toString());
    const constants = Buffer.from(
      JSON.parse(FILES["collatz.job.json"].toString()).shaders.compute.constantBuffers[0],
      "base64",
    );
    const origins = buffers.flatMap(({ resource: { source } }) =>
      source.kind === "memory" ? [source.low, source.high, source.size] : [],
    );
    expect(version).toBe(1);
    expect(origins.map((origin) => evaluateOrigin(origin, { block: () => constants }))).toEqual([0, 1, 128]);
  });

  test("of a manifest is replaced by one that keeps its content hashes and all of its fields", () => {
    const stored = FILES["spirv.manifest.json"];
    const workspace = new Workspace({
      "in/collatz.job.json": FILES["collatz.job.json"],
      "in/collatz.bin": FILES["collatz.bin"],
      "out/spirv.manifest.json": stored,
    });
    expect(workspace.run("compile in --to spirv -o out").status).toBe(0);
    expect(workspace.list("out")).toContain("collatz.spv");
    const made = JSON.parse(workspace.read("out/spirv.manifest.json").toString());
    expect(made.version).toBe(1);
    expect(fieldsOf(made)).toEqual(expect.arrayContaining(fieldsOf(JSON.parse(stored.toString()))));
  });

  test("of a reproducer replays", () => {
    const { status, stderr } = new Workspace(FILES).run("replay collatz.reproducer.json");
    expect([status, stderr]).toEqual([0, "collatz.job.json: compiled\n"]);
  });
});

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { validateSpirv } from "@shaderlift/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pack } from "../src/pack.ts";
import { publicPackages, withDependencies } from "../src/workspace.ts";
import { Project, ROOT } from "./project.ts";

const packages = await publicPackages(ROOT);
const libraries = [...packages].filter(([, { packageJson }]) => "exports" in packageJson).map(([name]) => name);

const everything = new Project();
afterAll(() => everything[Symbol.dispose]());
const tarballs = pack(ROOT, [...packages.values()], everything.path("tarballs"));
const tarball = (name: string): string => tarballs.get(name) ?? name;

function tool(name: string, ...args: string[]): void {
  execFileSync(join(import.meta.dirname, "../node_modules/.bin", name), args, { encoding: "utf8" });
}

test.runIf(process.env.CI === "true")("consumers run on the oldest Node that is supported", () => {
  expect(everything.run("node", "--version")).toMatch(/^v20\./);
});

test.each([...packages.keys()])("publint accepts %s", (name) => tool("publint", "--strict", tarball(name)));

test.each(libraries)("attw accepts %s", (name) => tool("attw", "--profile", "esm-only", tarball(name)));

test("the command's tarball alone compiles a folder, and runs a job", () => {
  using project = new Project();
  project.install("--omit=optional", tarball("@shaderlift/cli"));
  const readme = readFileSync(join(ROOT, "apps/cli/README.md"), "utf8");
  project.run("npm", "exec", "--call", /```sh\n(.*?)```/s.exec(readme)?.[1] ?? "false");
  validateSpirv(project.words("collatz.spv"));
  project.run("node_modules/.bin/shaderlift", ..."compile examples --to spirv -o out".split(" "));
  expect(project.words("out/collatz.spv")).toEqual(project.words("collatz.spv"));
  project.run("node_modules/.bin/shaderlift", ..."run examples --on interpreter".split(" "));
});

test("one guest and one emitter compile a shader, with nothing of the others and nothing native", () => {
  using project = new Project();
  project.install(...[...withDependencies(["@shaderlift/gcn", "@shaderlift/spirv"], packages)].map(tarball));
  const installed = Object.keys(JSON.parse(readFileSync(project.path("package-lock.json"), "utf8")).packages);
  expect(installed.filter(Boolean).sort()).toEqual(
    ["@shaderlift/gcn", "@shaderlift/ir", "@shaderlift/spirv", "valibot"].map((name) => `node_modules/${name}`),
  );
  project.write(
    "main.ts",
    `import { assembleGcn, liftGcn, readGcn } from "@shaderlift/gcn";
    import { PROFILES } from "@shaderlift/ir";
    import { emitSpirv } from "@shaderlift/spirv";

    const code = assembleGcn("buffer_store_dword v0, v0, s[0:3], 0 idxen\\ns_endpgm");
    const program = liftGcn(readGcn(code, { stage: "compute" })[0], { userData: [0x1000, 4 << 16, 64, 0x27fac] });
    console.log(JSON.stringify([...emitSpirv(program, PROFILES.baseline).words]));
    // @ts-expect-error The types are real ones, not \`any\`.
    () => emitSpirv(code);`,
  );
  project.compile(["main.ts"]);
  validateSpirv(Uint32Array.from(JSON.parse(project.run("node", "main.js"))));
});

describe("with every tarball installed", () => {
  const readmes = ["README.md", ...libraries.map((name) => `${packages.get(name)?.relativeDir}/README.md`)];
  const script = (readme: string): string => readme.replaceAll("/", "-").replace(".md", "");

  beforeAll(() => {
    everything.install("--omit=optional", ...tarballs.values());
    for (const readme of readmes) {
      const code = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, readme), "utf8"))?.[1];
      everything.write(`${script(readme)}.ts`, code ?? "");
    }
    const examples = readdirSync(everything.path("examples"), { recursive: true, encoding: "utf8" });
    const sources = examples.filter((file) => file.endsWith(".ts")).map((file) => `examples/${file}`);
    everything.compile([...readmes.map((readme) => `${script(readme)}.ts`), ...sources], ["node"]);
  });

  test.each(readmes)("the example of %s runs", (readme) => {
    expect(everything.run("node", `${script(readme)}.js`)).not.toBe("");
  });

  test("importing prints nothing, starts nothing and changes no global", () => {
    const entries = [...packages].flatMap(([name, { packageJson }]) =>
      Object.keys(("exports" in packageJson && packageJson.exports) || {})
        .filter((entry) => !entry.endsWith("-process"))
        .map((entry) => name + entry.slice(1)),
    );
    everything.write(
      "imports.js",
      `const objects = [globalThis, Math, Object.prototype, Array.prototype, Uint8Array.prototype, process.env];
      const snapshot = () => JSON.stringify([objects.map(Object.getOwnPropertyNames), process.eventNames()]);
      const before = snapshot();
      for (const entry of ${JSON.stringify(entries)}) await import(entry);
      if (snapshot() !== before) console.log(before, snapshot());`,
    );
    expect(everything.run("node", "imports.js")).toBe("");
  });

  test("the shader cache compiles again only for a texture of another kind", () => {
    const output = everything.run("node", "examples/shader-cache/main.js");
    expect(output.match(/^\w+/gm)).toEqual(["compiled", "cached", "compiled", "cached"]);
    expect(output).toContain("1: 256 bytes at 0x2000\n  2: uint texture 3\n");
    expect(output).toContain("1: 256 bytes at 0x3000\n  2: float texture 1\n");
  });

  test("the port finds a shader that was compiled ahead of time", () => {
    everything.run("node_modules/.bin/shaderlift", ..."compile examples --to spirv -o out".split(" "));
    const output = everything.run("node", "examples/port/main.js", "out/spirv.manifest.json", "examples/collatz.bin");
    expect(output).toContain("compute shader collatz.spv\n");
    expect(output).toContain("storage buffer from memory\n");
  });

  test("the third-party emitter's code counts Collatz steps", () => {
    expect(everything.run("node", "examples/emitter/main.js")).toMatch(/^0 1 7 2 5 8 16 111$/m);
  });
});

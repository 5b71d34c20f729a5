import { vulkanDrivers } from "@shaderlift/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { CODE, dksh, example, JOB, Workspace } from "./workspace.ts";

const job = { "c.job.json": JSON.stringify(JOB), "collatz.bin": CODE };

describe("usage", () => {
  test("--version and --help succeed", () => {
    const files = new Workspace();
    expect(files.run("--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
    expect(files.run("compile --help")).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
  });

  test.each([
    "",
    "translate a.dksh",
    "compile a.dksh --to spirv",
    "compile a.dksh --to dxil -o out",
    "compile a.dksh --to spirv -o out --profile toaster",
    "compile a.dksh two.dksh --to spirv -o collatz.bin",
    "compile two.dksh --to spirv -o -",
    "disasm a.dksh two.dksh",
    "run c.job.json --on abacus",
    "run c.job.json --on interpreter --to spirv",
  ])("`%s` is wrong usage", (line) => {
    const files = new Workspace({ ...job, "a.dksh": dksh(), "two.dksh": dksh(CODE, 2) });
    const before = files.list();
    const { status, stdout, stderr } = files.run(line);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^(error|Usage): /);
    expect(files.list()).toEqual(before);
  });
});

describe("asm and disasm", () => {
  test("the example's binary is its source, assembled", () => {
    const files = new Workspace({ "c.sass": example("collatz.sass") });
    expect(files.run("asm c.sass -o c.bin").status).toBe(0);
    expect(files.read("c.bin")).toEqual(CODE);
  });

  test.each(["a.dksh", "c.job.json", "collatz.bin --isa maxwell"])("the disassembly of %s assembles back", (input) => {
    const files = new Workspace({ ...job, "a.dksh": dksh() });
    const { stdout } = files.run(`disasm ${input}`);
    expect(stdout).toContain("@P1 ISCADD R4, R4, R4, 0x1");
    files.run("asm - -o again.bin", Buffer.from(stdout));
    expect(files.read("again.bin")).toEqual(CODE);
  });

  test("a mistake gets its line and column, and nothing is written", () => {
    const files = new Workspace({ "a.sass": "NOP\n  MOVE R0, R1\n" });
    const stderr = expect.stringMatching(/^a\.sass: line 2, column 3: .+\n$/);
    expect(files.run("asm a.sass -o a.bin")).toMatchObject({ status: 1, stderr });
    expect(files.list()).toEqual(["a.sass"]);
  });
});

test("info describes a shader for people and for programs", () => {
  const files = new Workspace({ ...job, "a.dksh": dksh() });
  expect(files.run("info c.job.json").stdout).toMatch(
    /^maxwell compute shader.*storage, written: memory at .*c0\[0x310\]/s,
  );
  const reflection = { shader: { groupSize: [32, 1, 1] } };
  expect(JSON.parse(files.run("info a.dksh --json").stdout)).toMatchObject({
    input: "a.dksh",
    shaders: [{ isa: "maxwell", format: "dksh", stage: "compute", codeBytes: CODE.length, reflection }],
  });
});

describe("run", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("writes the memory that a job leaves", () => {
    const files = new Workspace(job);
    const outcome = files.run("run c.job.json --on interpreter --out out");
    expect(outcome).toEqual({ status: 0, stdout: "", stderr: "c.job.json: passed\n" });
    expect(JSON.parse(files.read("out/c.result.json").toString())).toEqual({
      memory: [{ address: "0x100000000", data: JOB.expect[0].data }],
      outputs: {},
      images: {},
    });
  });

  test.each(vulkanDrivers())("passes on $name", ({ manifest: driver }) => {
    vi.stubEnv("VK_ICD_FILENAMES", driver);
    expect(new Workspace(job).run("run c.job.json --on vulkan")).toMatchObject({ status: 0, stdout: "" });
  });

  test("with no driver, says so in one line", () => {
    const files = new Workspace(job);
    vi.stubEnv("VK_ICD_FILENAMES", files.path("none.json"));
    const stderr = expect.stringMatching(/^vulkan: (?!internal).+\n$/);
    expect(files.run("run c.job.json --on vulkan")).toMatchObject({ status: 1, stderr });
  });

  test("a broken job and a wrong value fail, and the others still run", () => {
    const wrong = { ...JOB, expect: [{ ...JOB.expect[0], data: JOB.memory[0].data }] };
    const files = new Workspace({ ...job, "a.job.json": "[]", "b.job.json": JSON.stringify(wrong) });
    const { status, stderr } = files.run("run . --on interpreter --out out");
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /^a\.job\.json: .+\nb\.job\.json: memory 0x100000000 word 0: .+\nc\.job\.json: passed\n1 passed, 2 failed/,
    );
    expect(files.list("out")).toEqual(["b.result.json", "c.result.json"]);
  });
});

test("bench sums over an input's shaders and goes on past a bad one", () => {
  const files = new Workspace({ "one.dksh": dksh(), "two.dksh": dksh(CODE, 2), "bad.dksh": "DKSH" });
  files.run("compile one.dksh --to spirv -o one.spv");
  const bytes = files.read("one.spv").length;
  const { status, stdout } = files.run("bench ./one.dksh bad.dksh two.dksh --to spirv --json");
  const rows = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(rows).toEqual([
    { input: "./one.dksh", instructions: expect.any(Number), micros: expect.any(Number), bytes },
    { input: "two.dksh", instructions: 2 * rows[0].instructions, micros: expect.any(Number), bytes: 2 * bytes },
  ]);
  expect(rows[0].instructions).toBeGreaterThanOrEqual(17);
});

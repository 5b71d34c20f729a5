import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Reflection } from "@shaderlift/ir";
import { assemble } from "shaderlift";
import { describe, expect, test } from "vitest";
import { usefulThreads } from "../src/batch/memory.ts";
import { struct, u32 } from "./caches.ts";
import { BIN, CODE, dksh, JOB, Workspace } from "./workspace.ts";

const UNKNOWN = Buffer.from(CODE).fill(0xff, 0x10, 0x18);

/** Shaders that differ in the size of their group. */
function game(count: number): Record<string, Buffer> {
  const shader = (at: number): Buffer => dksh().fill(u32(1 + (at % 32), 1 + (at >> 5)), 48, 56);
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`in${at % 2}/${at >> 1}.dksh`, shader(at)]));
}

const contents = (files: Workspace, folder: string) =>
  files.list(folder).map((name) => [name, files.read(`${folder}/${name}`).toString("base64")]);

test("the manifest leads from the hash of machine code to outputs and reflection", () => {
  const files = new Workspace({ "in/a.dksh": dksh(), "in/sub/b.dksh": dksh() });
  expect(files.run("compile in -o out").stderr).toBe("1 shader compiled, 1 duplicate, 0 refused\n");
  const sha256 = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");
  expect(JSON.parse(files.read("out/spirv.manifest.json").toString())).toMatchObject({
    version: 1,
    format: "spirv",
    shaders: {
      [sha256(CODE)]: [
        {
          stage: "compute",
          sha256: sha256(files.read("out/sub/b.spv")),
          outputs: [
            { path: "a.spv", input: "a.dksh" },
            { path: "sub/b.spv", input: "sub/b.dksh" },
          ],
          reflection: { shader: { groupSize: [32, 1, 1] } },
        },
      ],
    },
  });
});

test("outputs are the same for any order and any number of workers, and as when compiled alone", () => {
  const files = new Workspace({ ...game(20), "in0/many.dksh": dksh(CODE, 20), "in1/bad.dksh": dksh(UNKNOWN) });
  const first = files.run("compile in0 in1 -o one -j 1 --reflection");
  expect(files.run("compile in1 in0 -o three -j 3 --reflection")).toEqual(first);
  expect(contents(files, "three")).toEqual(contents(files, "one"));
  writeFileSync(files.path("alone.dksh"), dksh());
  files.run("compile alone.dksh -o alone.spv");
  expect(files.read("three/many.compute.20.spv")).toEqual(files.read("alone.spv"));
});

test.each([
  { shaders: 1199, cores: 16, held: 0, threads: 1 },
  { shaders: 1200, cores: 16, held: 0, threads: 2 },
  { shaders: 20_000, cores: 4, held: 0, threads: 4 },
  { shaders: 20_000, cores: 64, held: 0, threads: 8 },
  { shaders: 20_000, cores: 64, held: 50e6, threads: 6 },
  { shaders: 20_000, cores: 64, held: 1e9, threads: 4 },
])(
  "$shaders shaders on $cores cores, with $held bytes held, get $threads threads",
  ({ shaders, cores, held, threads }) => {
    expect(usefulThreads(shaders, held, cores)).toBe(threads);
  },
);

test("a batch large enough to change V8's settings says nothing of that", () => {
  const files = new Workspace({
    ...game(1000),
    ...Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`in0/same${at}.dksh`, dksh()])),
  });
  const { stderr, status } = files.run("compile in0 in1 -o out -j 4");
  expect(stderr.replace(/^((reading|compiling).*)?\n/gm, "")).toMatch(
    /^1000 shaders compiled, 200 duplicates, 0 refused\n$/,
  );
  expect(status).toBe(0);
});

test("a rerun compiles only what changed, went missing or was damaged", () => {
  const files = new Workspace({ ...game(10), "in0/c.job.json": JSON.stringify(JOB), "in0/collatz.bin": CODE });
  const summary = (more = ""): string => files.run(`compile in0 -o out ${more}`).stderr;
  expect(summary()).toBe("6 shaders compiled, 0 refused\n");
  expect(summary()).toBe("0 shaders compiled, 6 unchanged, 0 refused\n");
  rmSync(files.path("out/0.spv"));
  writeFileSync(files.path("out/1.spv"), files.read("out/1.spv").fill(0, 20, 24));
  writeFileSync(files.path("in0/2.dksh"), dksh());
  writeFileSync(files.path("in0/collatz.bin"), Buffer.concat([CODE, Buffer.alloc(32)]));
  expect(summary()).toBe("4 shaders compiled, 2 unchanged, 0 refused\n");
  for (const more of ["--force", "--reflection", "--profile baseline"]) expect(summary(more)).toMatch(/^6 shaders/);
});

test.each(["SIGKILL", "SIGINT"] as const)(
  "after %s, a rerun ends with the same files",
  { timeout: 60_000 },
  async (signal) => {
    const files = new Workspace(game(1000));
    files.run("compile in0 in1 -o whole -j 1");
    const child = spawn(process.execPath, [BIN, ..."compile in0 in1 -o cut -j 2".split(" ")], { cwd: files.root });
    const exit = once(child, "exit");
    while (!existsSync(files.path("cut/.spirv.journal")) && child.exitCode === null) await setTimeout(1);
    child.kill(signal);
    await exit;
    for (const name of files.list("cut").filter((file) => file !== ".spirv.journal")) {
      if (name.endsWith(".tmp")) expect(signal).toBe("SIGKILL");
      else expect(files.read(`cut/${name}`).equals(files.read(`whole/${name}`))).toBe(true);
    }
    writeFileSync(files.path(`cut/.shaderlift-${child.pid}-9-0.tmp`), "half");
    expect(files.run("compile in0 in1 -o cut").status).toBe(0);
    expect(contents(files, "cut")).toEqual(contents(files, "whole"));
  },
);

test.skipIf(process.platform !== "linux")("a write that fails part way leaves nothing", () => {
  const files = new Workspace(game(4));
  const args = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, BIN, "compile", "in0", "-o", "out"];
  const { status, stderr } = spawnSync("sh", args, { cwd: files.root, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("file too large") });
  expect(files.list("out").filter((name) => name !== ".spirv.journal")).toEqual([]);
});

describe("refusals", () => {
  const inputs = { "in/a.dksh": "DKSH", "in/b.dksh": dksh(UNKNOWN), "in/c.dksh": dksh(UNKNOWN), "in/d.dksh": dksh() };

  test("are summed up by cause, the most frequent first", () => {
    expect(new Workspace(inputs).run("compile in -o out").stderr).toMatch(
      /1 shader compiled, 3 refused\n +2 {2}.+\n +such as in\/b\.dksh: at 0x10 .+\n +1 {2}the DKSH .+\n +such as in\/a\.dksh.+\n$/,
    );
  });

  test("are listed as JSON", () => {
    expect(JSON.parse(new Workspace(inputs).run("compile in -o out --json").stdout)).toMatchObject({
      manifest: "out/spirv.manifest.json",
      outputs: [{ input: "in/d.dksh", output: "out/d.spv", status: "compiled" }],
      refusals: [{ input: "in/a.dksh", code: "malformed" }, { site: { address: 16 } }, { input: "in/c.dksh" }],
    });
  });

  test("a reproducer shows each cause again with no other file", () => {
    const job = { "in/j.job.json": JSON.stringify(JOB), "in/collatz.bin": Buffer.from(CODE).fill(0, 8) };
    const files = new Workspace({ ...inputs, ...job });
    const { stderr } = files.run("compile in -o out --reproducer bug.json");
    const replayed = new Workspace({ "bug.json": files.read("bug.json") }).run("replay bug.json");
    expect(replayed.status).toBe(1);
    expect(replayed.stderr).toMatch(/^b\.dksh: .*^a\.dksh: /ms);
    for (const line of replayed.stderr.trimEnd().split("\n")) expect(stderr).toContain(`in/${line}`);
  });
});

test("a reproducer of a job that compiles gives the same output", () => {
  const files = new Workspace({ "c.job.json": JSON.stringify(JOB), "collatz.bin": CODE });
  files.run("compile c.job.json -o c.spv --profile baseline --reproducer bug.json");
  const elsewhere = new Workspace({ "bug.json": files.read("bug.json") });
  expect(elsewhere.run("replay bug.json -o out").status).toBe(0);
  expect(elsewhere.read("out/case.c_job_json.spv")).toEqual(files.read("c.spv"));
});

test("the last IR dump is the lowered program", () => {
  const files = new Workspace({ "a.dksh": dksh() });
  files.run("compile a.dksh --to ir --profile baseline -o a.ir --dump-ir passes");
  const dumps = files.list("passes");
  expect(dumps[0]).toBe("00-lifted.ir");
  expect(dumps.length).toBeGreaterThan(1);
  expect(files.read(`passes/${dumps.at(-1)}`)).toEqual(files.read("a.ir"));
});

describe("NVN pairs and scanning", async () => {
  const program = await assemble("EXIT\nend: BRA end", "maxwell");
  const code = struct(0x100, { 0: u32(0x1234_5678), 128: program });
  const control = struct(0x800, {
    0: u32(0x9876_1234),
    32: u32(0x800),
    1784: u32(0x50 + program.length, 0, 0, code.length, 0x30, 8, 0, 5),
    1864: u32(7, 3, 1),
  });
  const groupSize = (files: Workspace, line: string): unknown =>
    JSON.parse(files.run(`info ${line} --json`).stdout).shaders[0].reflection.shader.groupSize;

  test.each([
    ["a.code", "a.control", ""],
    ["a_code.bin", "a_control.bin", ""],
    ["a.bin", "a.ctrl", ""],
    ["a.bin", "other", "--control other"],
  ])("%s goes with %s", (codeName, controlName, option) => {
    expect(groupSize(new Workspace({ [codeName]: code, [controlName]: control }), `${codeName} ${option}`)).toEqual([
      7, 3, 1,
    ]);
  });

  test("scan extracts what compiles, at any alignment, and passes over mere signatures", () => {
    const archive = Buffer.concat([Buffer.from("DKSH XNBx Shdr \x7fELF"), dksh(), Buffer.alloc(3), control, code]);
    const files = new Workspace({ "game.pak": archive });
    expect(JSON.parse(files.run("scan game.pak --extract found --json").stdout)).toMatchObject([
      { offset: 19, bytes: dksh().length, isa: "maxwell", format: "dksh", shaders: [{ stage: "compute" }] },
      { offset: archive.length - code.length, format: "nvn" },
    ]);
    expect(files.read("found/game.00000013.dksh")).toEqual(dksh());
    expect(groupSize(files, `found/${files.list("found")[1]}`)).toEqual([7, 3, 1]);
    expect(files.run("compile found -o out").stderr).toBe("2 shaders compiled, 0 refused\n");
  });

  test("scan finds a container across the end of the part that it has read", () => {
    const offset = 2 ** 25 - 2;
    const files = new Workspace({ big: struct(2 ** 25 + 2 ** 22, { [offset]: dksh() }) });
    expect(JSON.parse(files.run("scan big --json").stdout)).toMatchObject([{ offset }]);
  });
});

test("a program of a DKSH file ends where the next starts, so equal ones are compiled once", () => {
  const file = dksh(Buffer.concat([CODE, CODE]), 2).fill(u32(CODE.length), 92, 96);
  expect(new Workspace({ "a.dksh": file }).run("compile a.dksh -o out").stderr).toContain(
    "1 shader compiled, 1 duplicate",
  );
});

test.each(["maxwell", "gcn"])("%s code past the limit is refused", (isa) => {
  const files = new Workspace({ big: Buffer.alloc(2 ** 24 + 32) });
  expect(files.run(`compile big --isa ${isa} --stage compute -o a.spv`).stderr).toContain("more than 16 MiB of code");
});

test("workers tell shaders from other files by content alone", () => {
  const entries = Array.from({ length: 200 }, (_, at) => [`in/${at}.bin`, at % 7 < 3 ? dksh() : "some other data"]);
  const { stderr } = new Workspace(Object.fromEntries(entries)).run("compile in -o out -j 2");
  expect(stderr).toMatch(/^passed over 113 files .*\n1 shader compiled, 86 duplicates, 0 refused\n$/);
});

describe("shadPS4's dumps", () => {
  const reflectionOf = async (name: string, code: string, kind: string, companion: string): Promise<Reflection> => {
    const files = new Workspace({
      [`${name}.bin`]: await assemble(`${code}\ns_endpgm`, "gcn"),
      [`${name}.${kind}.bin`]: await assemble(companion, "gcn"),
    });
    return JSON.parse(files.run(`info ${name}.bin --json`).stdout).shaders[0].reflection;
  };

  test("a vertex shader calls the fetch shader beside it", async () => {
    const main = "s_swappc_b64 s[0:1], s[0:1]\nexp pos0 v4, v4, v4, v4 done";
    const fetch = "buffer_load_format_x v4, v0, s[4:7], 0 idxen\ns_setpc_b64 s[0:1]";
    const { buffers, inputs } = await reflectionOf("vs_0x00000000deadbeef_0", main, "fetch", fetch);
    expect(buffers.map(({ resource }) => resource.source)).toContainEqual(
      expect.objectContaining({ low: ["state", "user", 16] }),
    );
    expect(inputs.locations).toEqual([]);
  });

  test("a geometry shader takes the copy shader beside it, which tells how many vertices it emits", async () => {
    const copy = `buffer_load_dword v1, v0, s[0:3], 0 offen
      buffer_load_dword v2, v0, s[0:3], 0 offen offset:${6 * 64}
      exp pos0 v1, v2, v1, v2 done
      s_endpgm`;
    const main = "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)";
    const { shader, outputs, dependencies } = await reflectionOf("gs_0x00000000deadbeef_0", main, "copy", copy);
    expect(shader.geometry?.maxVertices).toBe(6);
    expect(outputs.builtins).toEqual(["position"]);
    expect(dependencies).toContainEqual({ query: "VGT_GS_MAX_VERT_OUT", answer: 6, assumed: true });
  });
});

test("slow work shows its progress", () => {
  // A clock that runs fast.
  const files = new Workspace({ ...game(40), "clock.cjs": "let now = 0; Date.now = () => (now += 3000);" });
  const args = ["--require", "./clock.cjs", BIN, "compile", "in0", "-o", "out"];
  const { stderr } = spawnSync(process.execPath, args, { cwd: files.root, encoding: "utf8" });
  expect(stderr).toMatch(/^compiling \d+ of 20\n.*^20 shaders compiled, 0 refused\n$/ms);
});

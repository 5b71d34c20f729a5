import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { commandsFor } from "../src/project/commands.ts";
import { parseHex } from "../src/project/hex.ts";
import { jobArrays, withWord } from "../src/project/job-data.ts";
import { fromFragment, type Shared, toFragment } from "../src/project/link.ts";
import { parseWord } from "../src/project/words.ts";

test("hex is bytes in order, or little-endian values", () => {
  expect([...parseHex("\uFEFF0102 FF,\r\n\t0x0A0B0c0d")]).toEqual([1, 2, 255, 13, 12, 11, 10]);
  expect(() => parseHex("00\n 123")).toThrow("line 2, column 2");
});

test("words are read in each notation, and nothing else is", () => {
  expect([
    parseWord("1", "float"),
    parseWord("4294967295", "int"),
    parseWord("10", "hex"),
    parseWord("0x10", "float"),
  ]).toEqual([0x3f80_0000, -1, 16, 16]);
  expect([parseWord("", "float"), parseWord("1.5", "int"), parseWord("123456789", "hex")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a job's numbers are found by their shape, and edited in place", () => {
  const job = JSON.stringify({
    shaders: { compute: { entry: "sixteenletterabc", userData: [1, 2] } },
    memory: [{ address: "0x10000000000000", data: "AQAAAA==" }],
  });
  const edited = withWord(withWord(job, "shaders.compute.userData", 1, -1), "memory.0.data", 0, 7);
  expect(jobArrays(edited).map(({ path, words }) => [path, ...words])).toEqual([
    ["shaders.compute.userData", 1, -1],
    ["memory.0.data", 7],
  ]);
  expect(JSON.parse(edited).shaders.compute.userData).toEqual([1, 4294967295]);
});

test("a file's name stays one word of a command", () => {
  const file = "-it's; a.dksh";
  const project = { id: "", title: file, files: { [file]: new Uint8Array() }, texts: {} };
  const shader = { id: `${file}#0`, file, isa: "maxwell", format: "dksh", stage: "vertex" } as const;
  expect(commandsFor(project, shader, "wgsl", { extends: "amd" })).toEqual([
    `shaderlift compile './-it'\\''s; a.dksh' --to wgsl --profile amd -o out`,
  ]);
});

describe("a link", () => {
  const shared: Shared = {
    project: { title: "é", files: { a: Uint8Array.of(0, 255) }, texts: { "a#0": "EXIT" }, isa: "maxwell" },
    host: { extends: "baseline", int64: true },
    view: { format: "wgsl", tool: "graph" },
  };

  test("gives back what went in", () => expect(fromFragment(toFragment(shared))).toEqual(shared));

  test("of version 1 still opens", () => {
    expect(fromFragment(readFileSync(new URL("fixtures/v1.link", import.meta.url), "utf8").trim())).toEqual({
      ...shared,
      project: {
        title: "first",
        files: { "a.bin": Uint8Array.of(0, 255) },
        texts: { "a.bin#0": "EXIT" },
        isa: "maxwell",
        stage: "compute",
      },
    });
  });

  test("is refused when it is cut short, or would be too long", () => {
    expect(() => fromFragment(toFragment(shared).slice(0, -9))).toThrow("damaged");
    const large = { ...shared.project, files: { a: new Uint8Array(2 ** 22) } };
    expect(() => toFragment({ ...shared, project: large })).toThrow("too large");
  });
});

import { join } from "node:path";
import { expect, test } from "vitest";
import type { Item } from "../src/items.ts";
import { runTasks } from "../src/pool.ts";
import { exceptionFor, failureLines, summaryLines } from "../src/report.ts";

function job(name: string, ...tags: string[]): Item {
  return { kind: "job", path: name, name, set: "set", tags };
}

test("a crash or a hang fails its own task alone", async () => {
  const tasks = ["pass", "crash", "fail", "hang", "pass"].map((check) => ({ check, item: job("a") }));
  const worker = new URL("./fixtures/worker.js", import.meta.url);
  expect(await runTasks(tasks, { worker, processes: 1, timeoutSeconds: 5, environment: { PROBLEM: "wrong" } })).toEqual(
    [undefined, expect.stringContaining("crashed"), "wrong", "no result after 5 s", undefined],
  );
});

test("an excepted job is neither a pass nor a failure, and only on its own checks", () => {
  const exceptions = [{ checks: ["old"], tags: ["fused"], names: ["d"], reason: "It rounds twice." }];
  const results: [string, Item, string | undefined][] = [
    ["old", job("a"), undefined],
    ["old", job("b", "fused"), "wrong"],
    ["old", job("d"), undefined],
    ["new", job("b", "fused"), "wrong"],
  ];
  const outcomes = results.map(([check, item, problem]) => ({
    check,
    item,
    problem,
    exception: exceptionFor(exceptions, check, item),
  }));
  expect(failureLines(outcomes)).toEqual(["FAIL new b: wrong"]);
  expect(summaryLines(outcomes)).toEqual([
    "set   old                new",
    "set   1/3 (2 excepted)   0/1",
    "",
    "Excepted on old (1 of 2 fail): It rounds twice.",
    "1 passed, 1 failed, 2 skipped",
  ]);
});

test("an exception's name matches from whichever folder the run starts, and only whole", () => {
  const exception = { checks: ["old"], names: ["guest/set/a.job.json"], reason: "It rounds twice." };
  const found = (root: string, name: string) =>
    exceptionFor([exception], "old", { ...job(name), path: join(root, name) });
  expect(found("corpus", "guest/set/a.job.json")).toBe(exception);
  expect(found("corpus/guest/set", "a.job.json")).toBe(exception);
  expect(found(".", "corpus/guest/set/a.job.json")).toBe(exception);
  expect(found("corpus/guest/other", "a.job.json")).toBeUndefined();
  expect(found("corpus/second-guest/set", "a.job.json")).toBeUndefined();
});

// Shows how the time and memory of a compile grow with the length of a shader.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { PROFILES } from "@shaderlift/ir";
import { Command, Option } from "commander";
import { SHAPES, shaderOf } from "./growth/shapes.ts";
import type { Cost, Task } from "./growth-process.ts";

const MEASURER = fileURLToPath(new URL("growth-process.js", import.meta.url));

const options = new Command("bench:growth")
  .addOption(new Option("--shape <names...>").choices(Object.keys(SHAPES)).default(Object.keys(SHAPES), "all"))
  .addOption(new Option("--profile <names...>").choices(Object.keys(PROFILES)).default(["desktop", "baseline"]))
  .option("--longest <instructions>", "the length of the longest shader", Number, 200_000)
  .parse()
  .opts<{ shape: string[]; profile: Task["profile"][]; longest: number }>();
const sizes = [100, 10, 1].map((divisor) => Math.ceil(options.longest / divisor));

function describe(task: Task): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MEASURER], { input: serialize(task) });
  if (status !== 0) {
    process.exitCode = 1;
    return /^\w*Error: .*/m.exec(String(stderr))?.[0] ?? "the process died";
  }
  const costs = JSON.parse(String(stdout)) as Cost[];
  const times = costs.map(({ milliseconds }, index) => {
    const growth = index > 0 ? ` (${(milliseconds / costs[index - 1].milliseconds).toFixed(1)}x)` : "";
    return `${milliseconds.toFixed(1)} ms${growth}`.padStart(20);
  });
  return times.join("") + costs.map(({ megabytes }) => `${megabytes.toFixed(0)} MB`.padStart(9)).join("");
}

console.log(`time, then added peak memory, for ${sizes.join(", ")} Maxwell instructions to SPIR-V`);
for (const name of options.shape) {
  const shaders = sizes.map((size) => shaderOf(SHAPES[name], size));
  for (const profile of options.profile) {
    console.log(name.padEnd(22) + profile.padEnd(10) + describe({ profile, shaders }));
  }
}

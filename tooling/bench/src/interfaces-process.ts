// Runs a measurement in a new process, on the samples that standard input holds.
import { readFileSync } from "node:fs";
import { TARGETS } from "shaderlift";
import { jobOf, runSuite, type Sample } from "./interfaces/suite.ts";
import { median } from "./median.ts";

/** The microseconds that each of the first hundred compiles of a job takes, and that one takes much later. */
async function warmingUp(sample: Sample): Promise<number[]> {
  const [job, emit] = await Promise.all([jobOf(sample), TARGETS.spirv.load()]);
  const times = Array.from({ length: 5000 }, () => {
    const start = performance.now();
    for (const shader of job.shaders) emit(shader.lift());
    return 1000 * (performance.now() - start);
  });
  return [times[0], times[9], times[99], median(times.slice(-100))];
}

const samples = JSON.parse(readFileSync(0, "utf8")) as Sample[];
console.log(JSON.stringify(await (process.argv[2] === "cold" ? warmingUp(samples[0]) : runSuite(samples))));

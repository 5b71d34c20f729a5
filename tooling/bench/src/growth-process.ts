// Measures one shape in a process of its own, whose peak memory is then that shape's.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { PROFILES } from "@shaderlift/ir";
import { liftMaxwell, type MaxwellShader } from "@shaderlift/maxwell";
import { emitSpirv } from "@shaderlift/spirv";

export interface Task {
  readonly profile: keyof typeof PROFILES;
  /** The same shape at several sizes, smallest first. */
  readonly shaders: readonly MaxwellShader[];
}

export interface Cost {
  readonly milliseconds: number;
  /** How far the peak resident size has risen since the process was warm. */
  readonly megabytes: number;
}

const WARM_UP_ROUNDS = 50;
const TIMED_ROUNDS = 4;

const { profile, shaders } = deserialize(readFileSync(0)) as Task;

/** Processor time, which other work on the machine disturbs least. */
function time(shader: MaxwellShader): number {
  const start = process.cpuUsage();
  emitSpirv(liftMaxwell(shader), PROFILES[profile]);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

for (let round = 0; round < WARM_UP_ROUNDS; round++) time(shaders[0]);
const warm = process.resourceUsage().maxRSS;
const costs = shaders.map((shader): Cost => {
  const first = time(shader);
  const megabytes = (process.resourceUsage().maxRSS - warm) / 1024;
  return { milliseconds: Math.min(first, ...Array.from({ length: TIMED_ROUNDS }, () => time(shader))), megabytes };
});
process.stdout.write(JSON.stringify(costs));

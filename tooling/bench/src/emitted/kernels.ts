// The kernels, and how each one's job grows until it fills a large GPU.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Job, loadJob } from "@shaderlift/runner";

interface Growth {
  /** How many times each region of memory is repeated. */
  readonly copies: number;
  readonly groups: readonly [number, number];
  /** The integer parameters, which follow the pointers. */
  readonly sizes?: readonly number[];
}

/** A kernel with fixed strides cannot take more groups along x or y. */
const GROWTH: Readonly<Record<string, Growth | undefined>> = {
  bc1: undefined,
  bignum: undefined,
  bilateral: { copies: 600, groups: [64, 64], sizes: [512, 512] },
  bitonic_sort: { copies: 1024, groups: [2048, 1] },
  fft: { copies: 512, groups: [1024, 1] },
  histogram: { copies: 1024, groups: [1024, 1], sizes: [1_024_000] },
  lighting: undefined,
  mandelbrot: undefined,
  matmul: { copies: 256, groups: [32, 32], sizes: [512] },
  montgomery: undefined,
  nbody: { copies: 32, groups: [64, 1], sizes: [4096] },
  path_tracer: undefined,
  radix_sort: { copies: 1024, groups: [2048, 1] },
  reduce: { copies: 512, groups: [512, 1], sizes: [768_000] },
  scan: { copies: 1024, groups: [2048, 1] },
  sha256: { copies: 512, groups: [1024, 1] },
  skinning: { copies: 512, groups: [1024, 1] },
  spill: undefined,
  stack_machine: undefined,
};

export const KERNEL_NAMES = Object.keys(GROWTH);

/** Where CUDA puts a kernel's parameters in constant bank 0. */
const PARAMETERS = 0x140;
const GROUP_COUNT = 0x14;

export interface Kernel {
  readonly name: string;
  /** The path of its CUDA source. */
  readonly source: string;
  /** It expects the regions that the small job does, with its tolerances, but no values yet. */
  readonly job: Job;
  /** A pointer to each of the job's regions, in order, then the sizes. */
  readonly parameters: Uint8Array;
}

/** The part of a job's JSON that growing changes. */
interface JobText {
  shaders: { compute: { constantBuffers: Record<string, string> } };
  dispatch: { groups: number[] };
  memory: { address: string; data?: string; size?: number }[];
  expect: { memory: string }[];
}

export async function loadKernel(folder: string, name: string): Promise<Kernel> {
  const text: JobText = JSON.parse(await readFile(join(folder, `prog_${name}.job.json`), "utf8"));
  const { constantBuffers } = text.shaders.compute;
  const bank = Buffer.from(constantBuffers[0], "base64");
  const { copies = 1, groups = text.dispatch.groups.slice(0, 2), sizes = [] } = GROWTH[name] ?? {};
  text.dispatch.groups = [...groups, 1];
  for (const [axis, count] of groups.entries()) bank.writeUInt32LE(count, GROUP_COUNT + 4 * axis);
  text.memory = text.memory.map(({ address, data, size = 0 }, index) => {
    const moved = `0x${index + 1}00000000`;
    bank.writeBigUInt64LE(BigInt(moved), PARAMETERS + 8 * index);
    for (const expectation of text.expect) if (expectation.memory === address) expectation.memory = moved;
    const bytes = data ? Buffer.from(data, "base64") : Buffer.alloc(size);
    return { address: moved, data: Buffer.alloc(bytes.length * copies, bytes).toString("base64") };
  });
  const afterPointers = PARAMETERS + 8 * text.memory.length;
  for (const [index, size] of sizes.entries()) bank.writeUInt32LE(size, afterPointers + 4 * index);
  constantBuffers[0] = bank.toString("base64");
  return {
    name,
    source: join(folder, `prog_${name}.cu`),
    job: await loadJob(JSON.stringify(text), (file) => readFile(join(folder, file))),
    parameters: bank.subarray(PARAMETERS, afterPointers + 4 * sizes.length),
  };
}

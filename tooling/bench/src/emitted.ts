// Times Maxwell kernels through our SPIR-V against their source run as CUDA. docs/performance.md has the method.
import { resolve } from "node:path";
import { checkResult, type Host, type Job, runJob } from "@shaderlift/runner";
import { type VulkanHost, vulkanHost } from "@shaderlift/runner/vulkan";
import { Command, Option } from "commander";
import { Cuda, type CudaRun, compileToPtx } from "./emitted/cuda.ts";
import { KERNEL_NAMES, loadKernel } from "./emitted/kernels.ts";
import { median } from "./median.ts";

const RUNS = 7;
/** A launch is repeated along z, which no kernel reads, until CUDA takes about this long. */
const TARGET_MICROS = 2000;
const MAX_LAYERS = 65_535;

await new Command("pnpm bench:emitted")
  .description("Times kernels through SPIR-V and as CUDA. It needs an NVIDIA GPU and nvcc.")
  .argument("<folder>", "holds prog_NAME.cu, prog_NAME.cubin and prog_NAME.job.json for each kernel")
  .addOption(new Option("--only <kernel...>", "only these").choices(KERNEL_NAMES))
  .action(compare)
  .parseAsync();

async function compare(folder: string, { only = KERNEL_NAMES }: { only?: readonly string[] }): Promise<void> {
  const kernels = await Promise.all(only.map((name) => loadKernel(resolve(process.env.INIT_CWD ?? "", folder), name)));
  const ptx = await Promise.all(kernels.map(compileToPtx));
  const cuda = new Cuda();
  const exact = await vulkanHost({ device: "NVIDIA" });
  const loose = await vulkanHost({ device: "NVIDIA", profile: { ...exact.profile, loose: true } });
  console.log(`${exact.name}\n\n| kernel | CUDA, ms | exact | loose |\n| --- | --- | --- | --- |`);
  const rows: number[][] = [];
  for (const [index, kernel] of kernels.entries()) {
    const native = cuda.run(kernel, ptx[index]);
    const job = expecting(kernel.job, native);
    const layers = layersFor(native);
    const micros = median(native.time(layers, RUNS));
    const ratios = [(await time(job, exact, layers)) / micros, (await time(job, loose, layers)) / micros];
    rows.push(ratios);
    printRow(kernel.name, [micros / 1000, ...ratios]);
    for (const failure of checkResult(job, await runJob(job, exact))) {
      console.error(`${kernel.name} differs from CUDA: ${failure}`);
      process.exitCode = 1;
    }
  }
  printRow("geometric mean", [undefined, ...[0, 1].map((mode) => geometricMean(rows.map((row) => row[mode])))]);
  await Promise.all([exact.close(), loose.close()]);
}

/** The job, with CUDA's results as its expected values. */
function expecting(job: Job, { memory }: CudaRun): Job {
  const dataAt = (address?: bigint): Uint8Array => memory[job.memory.findIndex((region) => region.address === address)];
  return { ...job, expect: job.expect.map((expectation) => ({ ...expectation, data: dataAt(expectation.memory) })) };
}

function layersFor(native: CudaRun): number {
  let layers = 1;
  while (layers < MAX_LAYERS && median(native.time(layers, 3)) < TARGET_MICROS)
    layers = Math.min(2 * layers, MAX_LAYERS);
  return layers;
}

async function time(job: Job, device: VulkanHost, layers: number): Promise<number> {
  let micros: readonly number[] = [];
  const timed: Host = {
    ...device,
    async run(workload) {
      if (workload.kind !== "compute") throw new Error("only a dispatch can be timed");
      micros = await device.time({ ...workload, groups: [workload.groups[0], workload.groups[1], layers] }, RUNS);
      return {};
    },
  };
  await runJob(job, timed);
  return median(micros);
}

function geometricMean(values: readonly number[]): number {
  return values.reduce((product, value) => product * value, 1) ** (1 / values.length);
}

function printRow(name: string, values: readonly (number | undefined)[]): void {
  console.log(`| ${[name, ...values.map((value) => value?.toFixed(2) ?? "")].join(" | ")} |`);
}

import type { Recording } from "@shaderlift/interpreter";
import { ShaderError } from "@shaderlift/ir";
import {
  checkResult,
  debugJob,
  formatAddress,
  formatHandle,
  type Invocation,
  interpreterHost,
  type Job,
  type JobResult,
  runJob,
} from "@shaderlift/runner";
import type { Project } from "../project/project.ts";
import { openGpu, runOnGpu, tryInMiniature } from "./gpu.ts";
import { attempt } from "./problems.ts";
import type { RunReport, RunRequest } from "./protocol.ts";
import { editedJob, profileOf } from "./workspace.ts";

/** Runs on the interpreter whatever WebGPU cannot. */
export async function run({ project, host, on, tried }: RunRequest): Promise<RunReport> {
  const job = await editedJob(project);
  const gpu = on === "webgpu" ? await attempt(openGpu) : undefined;
  let note = gpu?.problem?.reason;
  if (gpu?.value) {
    if (!tried) await tryInMiniature(job);
    const { value, problem } = await attempt(() => timed(job, () => runOnGpu(job, gpu.value)));
    if (value) return { ...value, on, device: gpu.value.name };
    note = problem.reason;
  }
  const interpreter = interpreterHost({ profile: profileOf(host) });
  return { ...(await timed(job, () => runJob(job, interpreter))), on: "interpreter", device: interpreter.name, note };
}

type Findings = Omit<RunReport, "on" | "device">;

async function timed(job: Job, work: () => Promise<JobResult>): Promise<Findings> {
  const start = performance.now();
  const result = await work();
  return { milliseconds: performance.now() - start, ...report(job, result) };
}

function report(job: Job, result: JobResult): Omit<Findings, "milliseconds"> {
  const { width, height } = job.draw ?? {};
  const outputs = Object.entries(result.outputs).map(([name, bytes]) => ({ name, bytes }));
  const picture =
    width && height ? { width, height, outputs: outputs.sort((a, b) => a.name.localeCompare(b.name)) } : undefined;
  return {
    picture,
    tables: [
      ...(picture ? [] : outputs),
      ...result.memory.regions.map(({ address, bytes }) => ({ name: `memory ${formatAddress(address)}`, bytes })),
      ...[...result.images].map(([handle, bytes]) => ({ name: `image ${formatHandle(handle)}`, bytes })),
    ],
    expectations: job.expect.length,
    failures: checkResult(job, result),
  };
}

export async function debug(project: Project, invocation: Invocation): Promise<Recording> {
  const recording = await debugJob(await editedJob(project), invocation);
  if (recording) return recording;
  const reason = "pixel" in invocation ? "nothing is drawn at this pixel" : "the job has no such invocation";
  throw new ShaderError("missing-state", reason);
}

import { applyPipelineState, linkStages, ShaderError } from "@shaderlift/ir";
import type { GuestRun } from "../guests/guest.ts";
import type { Job, JobShader } from "../job/load.ts";
import type { Draw } from "../job/schema.ts";
import { captureVertices } from "./capture.ts";
import { GuestMemory } from "./memory.ts";
import type { JobResult } from "./result.ts";
import { readAttributes, readIndices } from "./vertices.ts";
import type { DrawWorkload, Host, Outputs, StageWork } from "./workload.ts";

/** Lifts a job's shaders and runs them. `checkResult` compares the result with what the job expects. */
export async function runJob(job: Job, host: Host): Promise<JobResult> {
  const run: GuestRun = { memory: new GuestMemory(job.memory), images: new Map() };
  const stages = job.shaders.map((shader) => startStage(shader, run));
  const { memory } = run;
  let outputs: Outputs;
  if (job.dispatch)
    outputs = await host.run({ kind: "compute", stages: [stages[0]], memory, groups: job.dispatch.groups });
  else if (job.draw) outputs = await runDraw(job, job.draw, stages, memory, host);
  else throw new ShaderError("missing-state", "the job has neither dispatch nor draw, so it can only be compiled");
  for (const stage of stages) stage.finish?.();
  return { memory, outputs, images: new Map([...run.images].map(([handle, { levels }]) => [handle, levels[0]])) };
}

function startStage(shader: JobShader, run: GuestRun): StageWork {
  try {
    return { ...shader.start(run), program: shader.lift() };
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    throw new ShaderError(error.code, `${error.reason} (in ${shader.file})`, error.site);
  }
}

async function runDraw(
  { guest }: Job,
  draw: Draw,
  stages: StageWork[],
  memory: GuestMemory,
  host: Host,
): Promise<Outputs> {
  const { topology, patchVertices, vertexCount, instanceCount, width, height } = draw;
  const indices = readIndices(draw, memory);
  const workload: DrawWorkload = {
    kind: "draw",
    stages,
    memory,
    topology,
    patchVertices,
    vertexCount,
    instanceCount,
    indices,
    attributes: readAttributes(stages[0], vertexCount, indices),
  };
  if (width && height) {
    const target = { width, height, frontFace: guest.frontFace };
    return host.run({
      ...workload,
      stages: link(stages, topology === "points", guest.negativeY !== "first-row"),
      target,
    });
  }
  const capture = captureVertices(workload);
  await host.run({ ...capture.workload, stages: link(capture.workload.stages, true, false) });
  return capture.outputs;
}

function link(stages: readonly StageWork[], drawsPoints: boolean, flipY: boolean): StageWork[] {
  const programs = linkStages(
    stages.map(({ program }) => program),
    drawsPoints,
  );
  const last = programs.findLastIndex(({ info }) => info.stage !== "fragment");
  programs[last] = applyPipelineState(programs[last], { flipY });
  return stages.map((stage, at) => ({ ...stage, program: programs[at] }));
}

import { type Host, interpreterHost, type Job, type JobResult, runJob } from "@shaderlift/runner";

/** The side of the picture in a trial. */
const TRIAL_PIXELS = 8;

let opened: Promise<Host> | undefined;

/** A loop that never ends can hang a GPU, and the whole browser with it. The interpreter refuses one. */
export async function tryInMiniature(job: Job): Promise<void> {
  const draw = job.draw?.width ? { ...job.draw, width: TRIAL_PIXELS, height: TRIAL_PIXELS } : job.draw;
  const dispatch: Job["dispatch"] = job.dispatch && { ...job.dispatch, groups: [1, 1, 1] };
  await runJob({ ...job, draw, dispatch }, interpreterHost());
}

export function openGpu(): Promise<Host> {
  opened ??= import("@shaderlift/runner/webgpu").then(({ webGpuHost }) => webGpuHost());
  return opened;
}

/** After a failure the device may be lost, so the next run opens another. */
export async function runOnGpu(job: Job, host: Host): Promise<JobResult> {
  try {
    return await runJob(job, host);
  } catch (error) {
    opened = undefined;
    await host.close();
    throw error;
  }
}

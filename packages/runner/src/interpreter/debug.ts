import {
  type DrawInvocation,
  debugDispatch,
  debugDraw,
  type Recording,
  record,
  type Thread,
} from "@shaderlift/interpreter";
import { ShaderError, type Stage } from "@shaderlift/ir";
import { TracingBuilder } from "@shaderlift/ir/frontend";
import type { Job } from "../job/load.ts";
import { runJob } from "../run/run.ts";
import type { Workload } from "../run/workload.ts";
import { bindWorkload } from "./host.ts";

/** A thread of a dispatch, or a vertex or pixel of a draw. */
export type Invocation = Thread | DrawInvocation;

/** Records the guest registers of the wave that holds an invocation. Gives `undefined` if the job has no such one. */
export async function debugJob(job: Job, invocation: Invocation): Promise<Recording | undefined> {
  const stage: Stage = "group" in invocation ? "compute" : "vertex" in invocation ? "vertex" : "fragment";
  const shaders = job.shaders.map((shader) =>
    shader.stage === stage ? { ...shader, lift: () => shader.lift({ builder: TracingBuilder }) } : shader,
  );
  let recording: Recording | undefined;
  await runJob(
    { ...job, shaders },
    {
      name: "debugger",
      async run(workload) {
        recording = recordWave(workload, invocation);
        return {};
      },
      close() {},
    },
  );
  return recording;
}

function recordWave(workload: Workload, invocation: Invocation): Recording | undefined {
  const { stages } = bindWorkload(workload);
  if (workload.kind === "compute" && "group" in invocation) {
    const session = debugDispatch(stages[0].program, stages[0].bindings, workload.groups, invocation);
    return session && record(session);
  }
  if (workload.kind === "draw" && !("group" in invocation)) {
    const session = debugDraw({ ...workload, stages }, invocation);
    return session && record(session);
  }
  throw new ShaderError("malformed", "a dispatch has threads, and a draw has vertices and pixels");
}

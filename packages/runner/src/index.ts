export { type InterpreterOptions, interpreterHost } from "./interpreter/host.ts";
export { type Job, type JobShader, loadJob, type ReadFile } from "./job/load.ts";
export type { Dispatch, Draw, Expectation, Topology } from "./job/schema.ts";
export { type Allocation, type BoundBuffers, type BufferRange, bindBuffers } from "./run/buffers.ts";
export { checkResult } from "./run/check.ts";
export { GuestMemory } from "./run/memory.ts";
export { formatResult, type JobResult } from "./run/result.ts";
export { runJob } from "./run/run.ts";
export type * from "./run/workload.ts";

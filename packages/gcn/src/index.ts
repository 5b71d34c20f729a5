export { isGcn, type ReadOptions, readGcn } from "./containers/read.ts";
export { dumpStages } from "./containers/stages.ts";
export { assembleGcn, disassembleGcn, type GcnLine, type GcnListing } from "./isa/text/index.ts";
export { liftGcn } from "./lift/lift.ts";
export type { GcnFormat, GcnRegisters, GcnShader, HardwareStage, InputUsage, VertexInput } from "./shader.ts";
export { type GcnState, gcnGuestState, type TessellationLayout } from "./state.ts";

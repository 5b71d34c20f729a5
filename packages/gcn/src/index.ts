export { type GcnReadOptions, isGcn, readGcn } from "./containers/read.ts";
export { gcnDumpStage } from "./containers/stages.ts";
export { assembleGcn, disassembleGcn } from "./isa/text/index.ts";
export { liftGcn } from "./lift/lift.ts";
export type { GcnFormat, GcnRegisters, GcnShader, HardwareStage, InputUsage, VertexInput } from "./shader.ts";
export { type GcnState, gcnGuestState, type TessellationLayout } from "./state.ts";

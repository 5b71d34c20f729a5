export { type GcnReadOptions, isGcn, readGcn } from "./containers/read.ts";
export { gcnDumpStage } from "./containers/stages.ts";
export { assembleGcn, disassembleGcn } from "./isa/text/index.ts";
export { liftGcn } from "./lift/lift.ts";
export { ImageType as GcnImageType } from "./lift/memory/image-descriptor.ts";
export type { GcnFormat, GcnRegisters, GcnShader, HardwareStage, InputUsage, VertexInput } from "./shader.ts";
export { GCN_GDS_BYTES, type GcnState, gcnGuestState, type TessellationLayout } from "./state.ts";

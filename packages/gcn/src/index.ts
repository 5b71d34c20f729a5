export type { GcnFormat, GcnRegisters, GcnShader, HardwareStage, InputUsage, VertexInput } from "./shader.ts";
export { type GcnState, gcnGuestState } from "./state.ts";

export { maxwellGuestState } from "./blocks.ts";
export { maxwellDumpStage, startsWithHeader as hasMaxwellHeader } from "./containers/dump.ts";
export { isNvnCode } from "./containers/nvn.ts";
export { isMaxwell, type MaxwellReadOptions, readMaxwell } from "./containers/read.ts";
export { DRIVERS, type DriverAbi, type DriverName } from "./drivers.ts";
export {
  assembleMaxwell,
  disassembleMaxwell,
  type MaxwellListingOptions,
} from "./isa/text/index.ts";
export { liftMaxwell } from "./lift/lift.ts";
export type { ConstantBuffers, LaunchSettings, MaxwellFormat, MaxwellShader } from "./shader.ts";
export type { MaxwellState, TextureState, TextureType } from "./state.ts";

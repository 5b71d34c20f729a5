export { disassembleSpirv, type SpirvLine, spirvLines } from "./disassemble.ts";
export { emitSpirv, type SpirvModule, type SpirvOptions } from "./emit.ts";

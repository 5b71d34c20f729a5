export { emitSpirv, type SpirvModule, type SpirvOptions } from "./emit.ts";

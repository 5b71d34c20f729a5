export { assembleGcn } from "./assemble.ts";
export { disassembleGcn, disassembleInstruction, type GcnLine, type GcnListing } from "./disassemble.ts";

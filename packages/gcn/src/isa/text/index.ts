export { assembleGcn } from "./assemble.ts";
export { disassembleGcn, disassembleInstruction } from "./disassemble.ts";

export { assembleMaxwell } from "./assemble.ts";
export {
  disassembleInstruction,
  disassembleMaxwell,
  type MaxwellListingOptions,
} from "./disassemble.ts";

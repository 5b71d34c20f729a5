export { assembleMaxwell } from "./assemble.ts";
export {
  disassembleInstruction,
  disassembleMaxwell,
  type MaxwellLine,
  type MaxwellListing,
  type MaxwellListingOptions,
} from "./disassemble.ts";

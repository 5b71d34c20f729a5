export { emitGlasm, type GlasmOptions, type GlasmProgram } from "./emit.ts";
export { GLASM_PROFILE } from "./profile.ts";

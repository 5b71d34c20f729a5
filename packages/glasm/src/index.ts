export { emitGlasm, type GlasmModule, type GlasmOptions } from "./emit.ts";
export { GLASM_PROFILE } from "./profile.ts";
